"""Web pages, and mail written in HTML. Nothing that they link to is fetched."""

import re

from lxml import etree

from core.readers.decoding import decode
from core.readers.package import Element
from core.readers.prose.outline import Outline, TableCell
from core.readers.types import BlockKind, Limits, Reading

_UNSEEN = {"script", "style", "head", "template", "svg", "title", "object", "iframe"}
_BLOCKS = {
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li",
    "main", "nav", "ol", "option", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_KINDS: dict[str, BlockKind] = {"li": "list item", "pre": "code", "nav": "header", "footer": "footer"}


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
    return etree.Element("html") if root is None else root


def visible_text(html: str) -> str:
    return _text(parse_html(html))


def add_html(outline: Outline, root: Element, in_mail: bool = False) -> None:
    walker = _Walker(outline, in_mail)
    walker.walk(root, "paragraph")
    walker.flush("paragraph")


class _Walker:
    def __init__(self, outline: Outline, in_mail: bool) -> None:
        self._outline, self._in_mail = outline, in_mail
        self._pieces: list[str] = []
        self._marker = ""
        self._paragraphs = self._tables = 0

    def walk(self, element: Element, kind: BlockKind) -> None:
        tag = element.tag
        if tag in _UNSEEN:
            return
        if tag in _BLOCKS:
            self.flush(kind)
        if tag == "table" and _holds_data(element):
            self._add_table(element)
        elif re.fullmatch(r"h[1-6]", tag) or tag == "pre":
            self._pieces = ["".join(map(str, element.itertext())) if tag == "pre" else _text(element)]
            self.flush("code" if tag == "pre" else "heading", 0 if tag == "pre" else int(tag[1]))
        else:
            kind = "quoted" if kind == "quoted" or (self._in_mail and tag == "blockquote") else _KINDS.get(tag, kind)
            self._walk_inside(element, kind)

    def _walk_inside(self, element: Element, kind: BlockKind) -> None:
        self._pieces.append("\n" if element.tag == "br" else _spaced(element.text))
        if element.tag == "img" and len(element.get("alt", "").split()) > 2:
            self._pieces.append(f" {element.get('alt')} ")
        start = element.get("start", "1")
        number = int(start) if start.isdecimal() else 1
        for child in element:
            if child.tag == "li" and element.tag == "ol":
                self.flush(kind)
                self._marker, number = f"{number}. ", number + 1
            self.walk(child, kind)
            self._pieces.append(_spaced(child.tail))
        if element.tag in _BLOCKS:
            self.flush(kind)

    def flush(self, kind: BlockKind, level: int = 0) -> None:
        text, self._pieces = "".join(self._pieces), []
        for paragraph in [text] if kind == "code" else re.split(r"\n\s*\n", text):
            if paragraph.strip():
                self._paragraphs += 1
                self._outline.add(kind, self._marker + paragraph, f"paragraph {self._paragraphs}", level)
                self._marker = ""

    def _add_table(self, table: Element) -> None:
        self._tables += 1
        for caption in table.iter("caption"):
            self.walk(caption, "paragraph")
        rows = list(table.iter("tr"))
        locators = [f"table {self._tables}, row {number}" for number in range(1, len(rows) + 1)]
        headed = table.find("thead") is not None or all(cell.tag == "th" for cell in rows[0])
        self._outline.add_table(_table_cells(rows), locators, headed)


def _holds_data(table: Element) -> bool:
    """Whether a table is one, and does not just lay out the page."""
    nested = next(table.iterdescendants("table", "h1", "h2", "h3"), None) is not None
    rows = list(table.iter("tr"))
    return not nested and len(rows) > 1 and any(len(row) > 1 for row in rows)


def _table_cells(rows: list[Element]) -> list[list[TableCell]]:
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
                cell = TableCell(_text(element), bold, _span(element, "colspan"))
                hanging[column] = cell, number + _span(element, "rowspan") - 1
            cells.append(cell)
            column += cell.columns
        result.append(cells)
    return result


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return min(max(1, int(value)), 1000) if value.isdecimal() and len(value) < 9 else 1


def _spaced(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")


def _text(element: Element) -> str:
    if element.tag in _UNSEEN:
        return ""
    text = _spaced(element.text) + "".join(_text(child) + _spaced(child.tail) for child in element)
    return f" {text} " if element.tag in _BLOCKS or element.tag == "br" else text
