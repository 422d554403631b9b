"""The package as a Word document."""

from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

from docx.shared import Cm, Pt

from offboarding.exports.blocks import Block, Run, blocks_of, contents_of
from offboarding.exports.drawing import drawing_of
from offboarding.exports.front_matter import how_to_read, particulars
from offboarding.exports.word_parts import (
    ACCENT,
    INDENT,
    MUTED,
    WARNING,
    bookmark,
    element,
    printable,
    ruled_table,
    run,
    styled_document,
)
from offboarding.package.layout import Layout

STYLES = {
    "context": "Context",
    "step": "Step",
    "command": "Command",
    "source": "Source",
    "item": "Entry Title",
    "lead": "Entry Title",
    "note": "Note",
}
COLOURS = {"label": MUTED, "mark": MUTED, "warning": WARNING, "cite": ACCENT}
SCREENSHOT_SIZE = Cm(11.5)
NEW_PAGE = ("section-abstract", "sources")


def write(layout: Layout) -> bytes:
    document = styled_document(layout.title)
    _cover(document, layout)
    for kind, blocks in groupby(blocks_of(layout), lambda block: block.kind):
        if kind == "row":
            _table(document, list(blocks))
        elif kind == "picture":
            _picture(document, layout)
        else:
            for block in blocks:
                _block(document, block)
    document.save(saved := BytesIO())
    return saved.getvalue()


def _cover(document: Any, layout: Layout) -> None:
    document.add_paragraph(printable(layout.title), "Title")
    document.add_paragraph(particulars(layout), "Subtitle")
    document.add_paragraph(printable(how_to_read(layout))).paragraph_format.space_after = Pt(16)
    for level, text, anchor in contents_of(layout):
        line = document.add_paragraph(style="Contents")
        line.paragraph_format.left_indent, line.paragraph_format.space_before = (
            INDENT * (level - 1),
            Pt(5 * (level == 1)),
        )
        run(line, text, colour=ACCENT if level == 1 else "", link_to=anchor).bold = level == 1


def _picture(document: Any, layout: Layout) -> None:
    if drawing := drawing_of(layout.revision.content.flows):
        shape = document.add_picture(BytesIO(drawing.png), width=Cm(drawing.centimetres))
        shape._inline.docPr.set("descr", "Which file feeds which. The text below says the same.")


def _screenshot(paragraph: Any, path: Path, description: str) -> None:
    shape = paragraph.add_run().add_picture(str(path), width=SCREENSHOT_SIZE)
    if shape.height > SCREENSHOT_SIZE:
        shape.width, shape.height = SCREENSHOT_SIZE * shape.width // shape.height, SCREENSHOT_SIZE
    shape._inline.docPr.set("descr", description)


def _table(document: Any, rows: list[Block]) -> None:
    table = ruled_table(document, [Cm(4.4), Cm(12.2)])
    for block in rows:
        row = table.add_row()
        if len(block.blocks) < 4:
            row._tr.get_or_add_trPr().append(element("w:cantSplit"))
        title, body = row.cells
        _fill(title.paragraphs[0], block)
        for inner in block.blocks:
            _block(body, inner)
        if len(body.paragraphs) > 1:
            body._tc.remove(body.paragraphs[0]._p)
        title.paragraphs[0].paragraph_format.space_before = body.paragraphs[0].paragraph_format.space_before = Pt(4)


def _block(parent: Any, block: Block) -> None:
    if not (block.runs or block.anchors):
        return
    if block.screenshot:
        _screenshot(parent.add_paragraph(), block.screenshot.path, block.text)
        return
    style = f"Heading {block.number}" if block.kind == "heading" else STYLES.get(block.kind, "Normal")
    paragraph = parent.add_paragraph(style=style)
    paragraph.paragraph_format.page_break_before = any(anchor in NEW_PAGE for anchor in block.anchors) or None
    if block.kind in ("step", "source"):
        run(
            paragraph, f"{block.number}.\t" if block.kind == "step" else f"[{block.number}]\t", colour=ACCENT
        ).bold = True
    _fill(paragraph, block)
    for inner in block.blocks:
        _block(parent, inner)


def _fill(paragraph: Any, block: Block) -> None:
    for anchor in block.anchors:
        bookmark(paragraph, anchor)
    for each in block.runs:
        _run(paragraph, each)


def _run(paragraph: Any, words: Run) -> None:
    is_small, colour = words.look in ("mark", "warning", "cite"), COLOURS.get(words.look, ACCENT if words.link else "")
    text = "\N{NO-BREAK SPACE}" * (words.look == "cite") + words.text
    run(paragraph, text, colour=colour, size=8 * is_small, link_to=words.link).bold = words.look == "strong" or None
