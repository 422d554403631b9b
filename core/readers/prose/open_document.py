"""OpenDocument texts and presentations (odt and odp)."""

from core.readers.inline import standing, struck
from core.readers.package import Element, Package, attribute, name_of
from core.readers.prose.open_text import OpenText
from core.readers.prose.outline import Outline, TableCell
from core.readers.prose.slides import set_slide_apart
from core.readers.types import PASSWORD_PROTECTED, BlockKind, Limits, Reading, UnreadableError


def open_package(reading: Reading, data: bytes, limits: Limits) -> Package:
    package = Package(data, limits)
    if package.xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise UnreadableError(PASSWORD_PROTECTED)
    package.describe(reading)
    return package


def read_open_document(reading: Reading, data: bytes, limits: Limits) -> None:
    package, outline = open_package(reading, data, limits), Outline(reading.blocks)
    content = package.xml("content.xml")
    words = OpenText(package, content)
    for body in content.iterfind("{*}body/{*}text"):
        _Walker(outline, words).walk(body, "paragraph")
    for number, page in enumerate(content.iterfind("{*}body/*/{*}page"), 1):
        outline.leave_headings()
        count, style = len(reading.blocks), words.styles.get(attribute(page, "style-name"), ())
        _Walker(outline, words, f"slide {number}").walk(page, "paragraph")
        if any(attribute(properties, "visibility") == "hidden" for properties in style):
            set_slide_apart(reading.blocks[count:], number)
    outline.leave_headings()
    margins: list[BlockKind] = ["header", "footer"]
    for kind in margins:
        for text in dict.fromkeys(map(words.paragraphs, package.xml("styles.xml").iter(f"{{*}}{kind}"))):
            outline.add(kind, text, kind)


class _Walker:
    def __init__(self, outline: Outline, words: OpenText, slide: str = "") -> None:
        self._outline, self._words, self._slide = outline, words, slide
        self._counts: dict[str, int] = {}

    def walk(self, container: Element, kind: BlockKind) -> None:
        for element in container:
            match name_of(element):
                case "p" | "h":
                    self._add_paragraph(element, kind)
                case "table":
                    self._add_table(element)
                case "deletion":
                    self._outline.add("paragraph", struck(self._words.paragraphs(element)), self._next("change"))
                case "frame" if equation := self._words.equation(element):
                    self._outline.add("paragraph", equation, self._next("paragraph"))
                case "notes":
                    self.walk(element, "note")
                case "list-item" if kind == "paragraph":
                    self.walk(element, "list item")
                case _:
                    self.walk(element, "heading" if attribute(element, "class") == "title" else kind)

    def _next(self, unit: str) -> str:
        self._counts[unit] = self._counts.get(unit, 0) + 1
        return self._slide or f"{unit} {self._counts[unit]}"

    def _add_paragraph(self, element: Element, kind: BlockKind) -> None:
        text = self._words.paragraph(element)
        if text.strip():
            kind = "heading" if name_of(element) == "h" else kind
            level = int(attribute(element, "outline-level", "1")) if kind == "heading" else 0
            self._outline.add(kind, text, self._next("paragraph"), level)
        self._add_asides(element, standing(text))

    def _add_asides(self, element: Element, about: str) -> None:
        kinds: dict[str, BlockKind] = {"note-body": "footnote", "annotation": "comment"}
        for aside in element.iter("{*}note-body", "{*}annotation", "{*}text-box", "{*}custom-shape"):
            kind, author = kinds.get(name_of(aside), "text box"), aside.findtext("{*}creator") or ""
            self._outline.add(kind, self._words.paragraphs(aside), self._next(kind), author=author, about=about[:200])

    def _add_table(self, table: Element) -> None:
        name = self._next("table")
        own = [row for row in table.iter("{*}table-row") if next(row.iterancestors("{*}table")) is table]
        rows = [[TableCell(self._words.paragraphs(cell)) for cell in row] for row in own]
        locators = [self._slide or f"{name}, row {number}" for number in range(1, len(rows) + 1)]
        self._outline.add_table(rows, locators, table.find("{*}table-header-rows") is not None)
        for child in (child for row in own for cell in row for child in cell):
            if name_of(child) == "table":
                self._add_table(child)
            else:
                self._add_asides(child, "")
