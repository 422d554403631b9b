"""Web pages, and mail written in HTML. Nothing that they link to is fetched."""

import re

from lxml import etree

from core.readers.decoding import decode
from core.readers.equations import equation_text
from core.readers.inline import UNMARKED, Look, box, is_symbol_font, labelled, linked
from core.readers.list_numbers import spelt
from core.readers.package import Element
from core.readers.prose.outline import Outline, TableCell
from core.readers.types import BlockKind, Limits, Reading, too_deep

MAX_DEPTH = 300
_UNSEEN = {"script", "style", "head", "template", "svg", "title", "object", "iframe"}
_BLOCKS = {
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li",
    "main", "nav", "ol", "option", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_KINDS: dict[str, BlockKind] = {"li": "list item", "pre": "code", "nav": "header", "footer": "footer"}
_SHIFTS = {"sup": 1, "sub": -1}
_STRUCK_RULE = re.compile(r"\.([\w-]+)\s*\{[^{}]*line-through")
_FONT = re.compile(r"font-family:\s*[\"']?([^;,\"']+)")
_LIST_STYLES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}


def read_html(reading: Reading, data: bytes, limits: Limits) -> None:
    declared = re.search(rb"""(?i)charset=["']?([\w-]+)""", data[:4096])
    root = parse_html(decode(data, declared[1].decode() if declared else None))
    reading.title = " ".join((root.findtext(".//title") or "").split())
    reading.author = next((meta.get("content", "") for meta in root.iter("meta") if meta.get("name") == "author"), "")
    outline = Outline(reading.blocks)
    add_html(outline, root)
    if reading.title and not any(reading.title in block.text for block in reading.blocks):
        outline.leave_headings()
        outline.add("header", reading.title, "title")


def parse_html(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The parser drops whatever follows the end tags, which browsers show.
    root: Element | None = etree.fromstring(re.sub(r"(?i)</(html|body)>", "", text).encode() or b" ", parser)
    if any("depth" in error.message for error in parser.error_log) or (root is not None and _is_too_deep(root)):
        raise too_deep("HTML", MAX_DEPTH)
    if root is None:
        return etree.Element("html")
    _apply_struck_classes(root)
    return root


def _is_too_deep(root: Element) -> bool:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    return bool(level)


def _apply_struck_classes(root: Element) -> None:
    """Google Docs and Excel cross words out through a style sheet."""
    if names := {name for sheet in root.iter("style") for name in _STRUCK_RULE.findall(sheet.text or "")}:
        for element in root.iter():
            if names.intersection(element.get("class", "").split()):
                element.set("style", f"{element.get('style', '')};text-decoration:line-through")


def marked_text(html: str) -> str:
    return _text(parse_html(html), UNMARKED)


def look_inside(element: Element, look: Look) -> Look:
    style = element.get("style", "").lower()
    if element.tag in ("s", "strike", "del") or "line-through" in style:
        look = look._replace(struck=True)
    aligned = re.search(r"vertical-align:\s*(su[bp])", style)
    if shift := _SHIFTS.get(aligned[1] if aligned else element.tag):
        look = look._replace(shift=shift)
    if font := named[1] if (named := _FONT.search(style)) else element.get("face", "").partition(",")[0]:
        look = look._replace(font=font if is_symbol_font(font) else "")
    return look


def add_html(outline: Outline, root: Element, in_mail: bool = False) -> None:
    walker = _Walker(outline, in_mail)
    walker.walk(root, "paragraph", UNMARKED)
    walker.flush("paragraph")


class _Walker:
    def __init__(self, outline: Outline, in_mail: bool) -> None:
        self._outline, self._in_mail = outline, in_mail
        self._pieces: list[str] = []
        self._marker = ""
        self._paragraphs = self._tables = 0

    def walk(self, element: Element, kind: BlockKind, outside: Look) -> None:
        tag, look = element.tag, look_inside(element, outside)
        if tag in _UNSEEN:
            return
        if tag in _BLOCKS:
            self.flush(kind)
        if tag == "table" and _holds_data(element, self._outline.open_columns):
            self._add_table(element, look)
        elif re.fullmatch(r"h[1-6]", tag) or tag == "pre":
            self._pieces = ["".join(map(str, element.itertext())) if tag == "pre" else _text(element, outside)]
            self.flush("code" if tag == "pre" else "heading", 0 if tag == "pre" else int(tag[1]))
        elif (shown := _shown_by(element)) is not None:
            self._pieces.append(Look(look.struck).written(shown))
        else:
            kind = "quoted" if kind == "quoted" or (self._in_mail and tag == "blockquote") else _KINDS.get(tag, kind)
            self._walk_inside(element, kind, look)

    def _walk_inside(self, element: Element, kind: BlockKind, look: Look) -> None:
        pieces, start = self._pieces, len(self._pieces)
        self._pieces.append("\n" if element.tag == "br" else look.written(_spaced(element.text)))
        if element.tag == "img" and len(element.get("alt", "").split()) > 2:
            self._pieces.append(f" {element.get('alt')} ")
        labels = _item_labels(element) if element.tag == "ol" else {}
        for child in element:
            if child in labels:
                self.flush(kind)
                self._marker = labels[child]
            self.walk(child, kind, look)
            self._pieces.append(look.written(_spaced(child.tail)))
        if element.tag == "a" and kind != "header" and pieces is self._pieces:
            pieces[start:] = [linked("".join(pieces[start:]), element.get("href", ""))]
        if element.tag in _BLOCKS:
            self.flush(kind)
            self._marker = "" if element.tag == "li" else self._marker

    def flush(self, kind: BlockKind, level: int = 0) -> None:
        text, self._pieces = "".join(self._pieces), []
        for paragraph in [text] if kind == "code" else re.split(r"\n\s*\n", text):
            if paragraph.strip():
                self._paragraphs += 1
                self._outline.add(kind, labelled(self._marker, paragraph), f"paragraph {self._paragraphs}", level)
                self._marker = ""

    def _add_table(self, table: Element, look: Look) -> None:
        self._tables += 1
        for caption in table.iter("caption"):
            self.walk(caption, "paragraph", look)
        rows = list(table.iter("tr"))
        locators = [f"table {self._tables}, row {number}" for number in range(1, len(rows) + 1)]
        headed = table.find("thead") is not None or all(cell.tag == "th" for cell in rows[0])
        self._outline.add_table(_table_cells(rows, look), locators, headed)


def _item_labels(ordered: Element) -> dict[Element, str]:
    items, step = ordered.findall("li"), 1 if ordered.get("reversed") is None else -1
    styled = (first for name, first in _LIST_STYLES.items() if name in ordered.get("style", ""))
    first = ordered.get("type") or next(styled, "1")
    labels, number = {}, _whole(ordered.get("start"), 1 if step > 0 else len(items))
    for item in items:
        number = _whole(item.get("value"), number)
        labels[item] = f"{spelt(number, first)}."
        number += step
    return labels


def _shown_by(element: Element) -> str | None:
    """What a form's control or an equation shows. None for any other element."""
    if element.tag == "math":
        return equation_text(element)
    if element.tag == "select":
        options = list(element.iter("option"))
        chosen = [option for option in options if option.get("selected") is not None] or options[:1]
        return f" {', '.join(_spaced(option.text).strip() for option in chosen)} "
    if element.tag != "input":
        return None
    kind = element.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return f" {box(element.get('checked') is not None)}"
    return f" {element.get('value', '')} " if kind in ("text", "number", "date", "email", "tel", "url") else ""


def _holds_data(table: Element, open_columns: int) -> bool:
    """Whether a table is one, and does not just lay out the page. A single row may end the table before it."""
    nested = next(table.iterdescendants("table", "h1", "h2", "h3"), None) is not None
    rows = list(table.iter("tr"))
    return not nested and any(len(row) > 1 for row in rows) and (len(rows) > 1 or len(rows[0]) == open_columns)


def _table_cells(rows: list[Element], look: Look) -> list[list[TableCell]]:
    """The cells of each row, with those that span rows repeated in each."""
    result = []
    hanging: dict[int, tuple[TableCell, int]] = {}
    for number, row in enumerate(rows):
        cells, column, own = [], 0, list(row.iter("td", "th"))[::-1]
        while own or hanging.get(column, (None, -1))[1] >= number:
            cell, last_row = hanging.get(column, (TableCell(""), -1))
            if last_row < number:
                element = own.pop()
                bold = element.tag == "th" or (not (element.text or "").strip() and element.find(".//b") is not None)
                cell = TableCell(_text(element, look_inside(row, look)), bold, _span(element, "colspan"))
                hanging[column] = cell, number + _span(element, "rowspan") - 1
            cells.append(cell)
            column += cell.columns
        result.append(cells)
    return result


def _span(cell: Element, name: str) -> int:
    return min(max(1, _whole(cell.get(name), 1)), 1000)


def _whole(value: str | None, usual: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 9 else usual


def _spaced(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")


def _text(element: Element, outside: Look) -> str:
    look = look_inside(element, outside)
    if element.tag in _UNSEEN:
        return ""
    if (shown := _shown_by(element)) is not None:
        return Look(look.struck).written(shown)
    labels = _item_labels(element) if element.tag == "ol" else {}
    text = look.written(_spaced(element.text))
    for child in element:
        text += labelled(labels.get(child, ""), _text(child, look)) + look.written(_spaced(child.tail))
    text = linked(text, element.get("href", "")) if element.tag == "a" else text
    return f" {text} " if element.tag in _BLOCKS or element.tag == "br" else text
