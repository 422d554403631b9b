"""Markdown, with its tables."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from core.readers.decoding import decode
from core.readers.inline import UNMARKED, labelled, linked, struck
from core.readers.locators import span_locator
from core.readers.package import Element, iso_date
from core.readers.prose.html import look_inside, marked_text, parse_html
from core.readers.prose.outline import Outline, TableCell
from core.readers.types import Limits, Reading
from core.secrets import mask

_FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n)(?:.*\n){0,60}?)---\n")
_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
# Anything else in angle brackets is more likely a blank to fill in, as in <month>.
_TAG = re.compile(r"(?i)<(/?)(br|[abiups]|em|strong|span|img|su[bp]|kbd|code|del|ins|strike)(?=[\s/>])")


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
            outline.add("list item" if marker else "paragraph", labelled(marker, _inline(node)), locator, _depth(node))
            if spans := [each.content for each in node.walk() if each.type == "code_inline"]:
                outline.mark_closing_code(spans[-1])
        case "fence" | "code_block":
            outline.add("code", node.content.rstrip(), locator)
        case "html_block":
            outline.add("paragraph", marked_text(node.content), locator)
            outline.add("comment", "\n".join(re.findall(r"(?s)<!--(.*?)-->", node.content)), locator)
        case "table":
            rows = [row for part in node.children for row in part.children]
            cells = [[TableCell(_inline(cell)) for cell in row.children] for row in rows]
            outline.add_table(cells, [_locator(row, place) for row in rows], any(cell.text for cell in cells[0]))
        case "ordered_list":
            # Only the first number counts: a list written 1, 1, 1 is shown as 1, 2, 3.
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                _add(outline, item, place, f"{number}{item.markup}")
        case _:
            marker = (marker or node.markup) if node.type == "list_item" else ""
            for index, child in enumerate(node.children):
                _add(outline, child, place, "" if index else marker)


def _depth(paragraph: SyntaxTreeNode) -> int:
    """0 for an item of an outermost list. Each list and each item is a level to the parser."""
    return max(paragraph.level // 2 - 1, 0)


def _locator(node: SyntaxTreeNode, place: str) -> str:
    first, end = node.map or (0, 1)
    return span_locator("line", first + 1, end, place)


def _inline(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " " if node.type == "softbreak" else "\n"
    if not (node.children or node.is_nested):
        return node.content
    text = _joined(node.children)
    if node.type == "link" and any(child.type != "image" for child in node.children):
        return linked(text, str(node.attrs.get("href", "")))
    return struck(text) if node.type == "s" else text


def _joined(nodes: list[SyntaxTreeNode]) -> str:
    """The parser leaves HTML's tags unpaired, so those that are open are kept here, each with the text before it."""
    text = ""
    opened: list[tuple[str, Element, str]] = []
    for node in nodes:
        tag = _TAG.match(node.content) if node.type == "html_inline" else None
        if not tag:
            text += _inline(node)
        elif tag[2].lower() in ("br", "img", "p"):
            text += " "
        elif not tag[1]:
            opened.append((tag[2], next(parse_html(node.content).iter(tag[2].lower())), text))
            text = ""
        elif opened and opened[-1][0] == tag[2]:
            _, element, before = opened.pop()
            text = before + linked(look_inside(element, UNMARKED).written(text), element.get("href", ""))
    return "".join(before for _, _, before in opened) + text
