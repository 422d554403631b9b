"""The package as a PDF. People's text reaches Typst as data, and is never read as markup."""

import json
from dataclasses import asdict
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory

import typst

from offboarding.exports.blocks import blocks_of
from offboarding.exports.drawing import drawing_of
from offboarding.exports.front_matter import how_to_read, particulars
from offboarding.package.layout import Layout

TEMPLATE = Path(__file__).with_name("package.typ")


def write(layout: Layout) -> bytes:
    blocks, drawing = list(blocks_of(layout)), drawing_of(layout.revision.content.flows)
    package = {
        "title": layout.title,
        "particulars": particulars(layout),
        "how_to_read": how_to_read(layout),
        "blocks": list(map(asdict, blocks)),
        "anchors": {anchor: True for block in blocks for each in (block, *block.blocks) for anchor in each.anchors},
        "picture_width": drawing and drawing.centimetres,
    }
    with TemporaryDirectory() as folder:
        Path(folder, "package.json").write_text(json.dumps(package, default=str))
        for shot in filter(None, (statement.screenshot for statement in layout.statements.values())):
            copy(shot.path, Path(folder, f"{shot.passage}.jpg"))
        Path(folder, "flows.png").write_bytes(drawing.png if drawing else b"")
        return typst.compile(copy(TEMPLATE, folder), root=folder)
