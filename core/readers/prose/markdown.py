"""Markdown, with its tables."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from core.readers.decoding import decode
from core.readers.locators import span_locator
from core.readers.package import iso_date
from core.readers.prose.html import visible_text
from core.readers.prose.outline import Outline, TableCell
from core.readers.types import Limits, Reading
from core.secrets import mask

_FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n)(?:.*\n){0,60}?)---\n")
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def read_markdown(reading: Reading, data: bytes, limits: Limits) -> None:
    text, outline = mask(decode(data)), Outline(reading.blocks)
    if front := _FRONT_MATTER.match(text):
        facts = {key.lower(): value.strip("\"' ") for key, value in re.findall(r"(?m)^(\w+): *(.+)$", front[1])}
        reading.title, reading.author = facts.get("title", ""), facts.get("author", "")
        reading.dated = iso_date(facts.get("date", ""))
        outline.add("header", front[1], span_locator("line", 2, front[0].count("\n") - 1))
        text = "\n" * front[0].count("\n") + text[front.end() :]
    add_markdown(outline, text)


def add_markdown(outline: Outline, text: str, place: str = "") -> None:
    for node in SyntaxTreeNode(_PARSER.parse(text)).children:
        _add(outline, node, place)


def _add(outline: Outline, node: SyntaxTreeNode, place: str, marker: str = "") -> None:
    locator = _locator(node, place)
    match node.type:
        case "heading":
            outline.add("heading", _inline(node), locator, level=int(node.tag[1]))
        case "paragraph":
            outline.add("list item" if marker else "paragraph", f"{marker} {_inline(node)}", locator)
        case "fence" | "code_block":
            outline.add("code", node.content.rstrip(), locator)
        case "html_block":
            outline.add("paragraph", visible_text(node.content), locator)
            outline.add("comment", "\n".join(re.findall(r"(?s)<!--(.*?)-->", node.content)), locator)
        case "table":
            rows = [row for part in node.children for row in part.children]
            cells = [[TableCell(_inline(cell)) for cell in row.children] for row in rows]
            outline.add_table(cells, [_locator(row, place) for row in rows], any(cell.text for cell in cells[0]))
        case _:
            marker = f"{node.info}{node.markup}" if node.type == "list_item" else ""
            for index, child in enumerate(node.children):
                _add(outline, child, place, "" if index else marker)


def _locator(node: SyntaxTreeNode, place: str) -> str:
    first, end = node.map or (0, 1)
    return span_locator("line", first + 1, end, place)


def _inline(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " " if node.type == "softbreak" else "\n"
    if node.type == "s":
        return f"~~{''.join(map(_inline, node.children))}~~"
    if node.type == "html_inline":
        # Anything else in angle brackets is more likely a blank to fill in, as in <month>.
        return " " if re.match(r"</?(br|[abiup]|em|strong|span|img|su[bp]|kbd|code)\b", node.content) else node.content
    text = "".join(map(_inline, node.children)) if node.children or node.is_nested else node.content
    address = str(node.attrs.get("href", "")) if node.type == "link" else ""
    return f"{text} ({address})" if re.search(r"(?i)^(?!http).*\.\w{2,5}$", address) and address != text else text
