"""The package as Markdown. People's text is escaped, so that it can never become a link, an image or a heading."""

import re
from textwrap import indent

from django.utils.text import slugify

from core.language.quotes import squeeze
from offboarding.exports.blocks import Block, Run, blocks_of, contents_of
from offboarding.exports.front_matter import how_to_read, particulars
from offboarding.package.layout import Layout

SPECIAL = re.compile(
    r"[\\`*\[\]<>~|]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )"
)
LOOKS = {"strong": "**{}**", "mark": "*({})*", "warning": "*({})*"}
LISTED, UNDER_A_STEP = ("step", "row", "item", "source"), ("command", "note", "screenshot")


def plain(text: str) -> str:
    return SPECIAL.sub(lambda match: f"\\{match[0]}", squeeze(text))


def write(layout: Layout) -> bytes:
    lines = (f"{'  ' * (level - 1)}- [{plain(text)}](#{_anchor(text)})" for level, text, _ in contents_of(layout))
    front = [f"# {plain(layout.title)}", plain(f"{particulars(layout)} {how_to_read(layout)}"), "\n".join(lines)]
    shots = filter(None, (statement.screenshot for statement in layout.statements.values()))
    pictures = [f"[screen-{shot.passage}]: {shot.data_address}" for shot in shots]
    return ("\n\n".join([*front, _joined(list(blocks_of(layout))), *pictures]) + "\n").encode()


def _anchor(heading: str) -> str:
    return "-".join(filter(None, (slugify(word) for word in heading.split())))


def _joined(blocks: list[Block]) -> str:
    """The items of a list have no blank line between them."""
    written, before = [], ""
    for block in (block for block in blocks if block.kind != "picture" and (block.runs or block.blocks)):
        text = _block(block)
        is_in_a_list = before in LISTED and block.kind in (*LISTED, *UNDER_A_STEP)
        written += [
            "\n" if is_in_a_list else "\n\n",
            indent(text, "    ") if is_in_a_list and block.kind in UNDER_A_STEP else text,
        ]
        before = before if block.kind in UNDER_A_STEP else block.kind
    return "".join(written[1:])


def _block(block: Block) -> str:
    if block.screenshot:
        return f"![{block.text}][screen-{block.screenshot.passage}]"
    if block.kind == "command":
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall(r"`*", block.text)))
        return f"{fence}\n{block.text}\n{fence}"
    line = " ".join("".join(map(_run, block.runs)).split())
    if block.kind in ("row", "item"):
        if [each.kind for each in block.blocks] == ["text"] and len(block.runs) == 1:
            return f"- {line}{'' if block.text.endswith('?') else ':'} {_block(block.blocks[0])}"
        return f"- {line}\n\n{indent(_joined(block.blocks), '    ')}\n" if block.blocks else f"- {line}"
    marks = {
        "heading": "#" * (block.number + 1),
        "step": f"{block.number}.",
        "source": f"{block.number}.",
        "context": ">",
        "note": "-",
    }
    return f"{marks.get(block.kind, '')} {line}".strip()


def _run(run: Run) -> str:
    if run.look == "cite":
        return f" {run.text}"
    before, after = " " * run.text[:1].isspace(), " " * run.text[-1:].isspace()
    return f"{before}{LOOKS.get(run.look, '{}').format(plain(run.text))}{after}" if run.text.strip() else before
