"""Word documents (docx), read from their XML so that nothing inside a control, field or tracked change is lost."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from core.readers import drawingml
from core.readers.package import Element, Package, attribute, name_of, relation_id
from core.readers.prose.outline import Outline, TableCell
from core.readers.prose.word_numbering import Numbering, Styles, setting
from core.readers.types import BlockKind, Limits, Reading

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SILENT = {"pPr", "rPr", "sdtPr", "sdtEndPr", "instrText", "delInstrText", "rt", "tcPr", "trPr", "tblPr"}
_NOTES: dict[str, BlockKind] = {"footnote": "footnote", "endnote": "footnote", "comment": "comment"}


@dataclass
class _Words:
    """What one paragraph holds."""

    current: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    # Text boxes, charts, and references to notes and comments.
    asides: list[Element] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.current).strip()

    def collect(self, element: Element, into: list[str]) -> "_Words":
        for child in _children(element):
            name = name_of(child)
            if name in ("t", "delText"):
                (into if name == "t" else self.deleted).append(child.text or "")
            elif name in _CHARACTERS:
                into.append(_CHARACTERS[name])
            elif name in ("del", "moveFrom"):
                self.collect(child, self.deleted)
                self.deleted.append(" ")
            elif name in ("txbxContent", "chart", "relIds", "textpath") or name.endswith("Reference"):
                self.asides += [child] if into is self.current else []
            elif name == "checkBox":
                into.append("☒ " if child.find("{*}checked") is not None or setting(child, "default") == "1" else "☐ ")
            elif name not in _SILENT:
                self.collect(child, into)
        return self


def read_word(reading: Reading, data: bytes, limits: Limits) -> None:
    package = Package(data, limits)
    package.describe(reading)
    _Document(reading, package).read()


class _Document:
    def __init__(self, reading: Reading, package: Package) -> None:
        self._reading, self._package, self._part = reading, package, package.main_part()
        self._outline = Outline(reading.blocks)
        self._relations = package.relations(self._part)
        self._styles = Styles(self._related("styles"))
        self._numbering = Numbering(self._related("numbering"), self._styles)
        self._notes = {
            (name, attribute(note, "id")): note
            for name in _NOTES
            for note in self._related(f"{name}s").iterfind(f"{{*}}{name}")
            if "eparator" not in attribute(note, "type")
        }
        self._counts: dict[str, int] = {}

    def read(self) -> None:
        self._add_body(self._package.xml(self._part))
        self._outline.leave_headings()
        for name, identifier in list(self._notes):
            self._add_note(name, identifier, "")
        margins: list[BlockKind] = ["header", "footer"]
        for kind in margins:
            texts = (_all_text(self._package.xml(part)) for part in self._package.related(self._part, kind))
            for text in dict.fromkeys(texts):
                self._outline.add(kind, text, kind)
        self._reading.attachments = self._package.embedded(self._part)

    def _related(self, kind: str) -> Element:
        return self._package.xml(next(iter(self._package.related(self._part, kind)), ""))

    def _next(self, unit: str) -> str:
        self._counts[unit] = self._counts.get(unit, 0) + 1
        return f"{unit} {self._counts[unit]}"

    def _add_body(self, container: Element) -> None:
        for element in _within(container, "p", "tbl"):
            if name_of(element) == "p":
                self._add_paragraph(element)
            else:
                self._add_table(element)

    def _add_paragraph(self, paragraph: Element) -> None:
        words = _words(paragraph)
        text = words.text
        locator = self._next("paragraph") if text or words.deleted else ""
        if text:
            label, level = self._numbering.next_label(paragraph), self._styles.heading_level(paragraph)
            if level is None and label is None and len(text) < 70 and text[-1] not in ".,;!?" and _is_bold(paragraph):
                level = 7
            listed = label is not None or self._styles.name(paragraph).startswith("list")
            kind: BlockKind = (
                "heading" if level is not None and len(text) < 300 else "list item" if listed else "paragraph"
            )
            self._outline.add(kind, f"{label or ''} {text}", locator, level or 0)
            if level == 0 and not self._reading.title:
                self._reading.title = " ".join(text.split())
        self._add_asides(words, locator)

    def _add_asides(self, words: _Words, locator: str) -> None:
        about = words.text[:200]
        self._outline.add("deleted", "".join(words.deleted), f"{locator}, deleted")
        for aside in words.asides:
            name = name_of(aside)
            relation = self._relations.get(relation_id(aside) or attribute(aside, "dm"))
            if name.endswith("Reference"):
                self._add_note(name.removesuffix("Reference"), attribute(aside, "id"), about)
            elif name == "chart" and relation:
                lines = drawingml.chart_lines(self._package.xml(relation.target))
                self._outline.add("chart", "\n".join(lines), self._next("chart"))
            elif name == "relIds" and relation:
                text = drawingml.shape_text(self._package.xml(relation.target))
                self._outline.add("text box", text, self._next("diagram"))
            elif text := _all_text(aside) or aside.get("string", ""):
                self._outline.add("text box", text, self._next("text box"))

    def _add_note(self, name: str, identifier: str, about: str) -> None:
        note = self._notes.pop((name, identifier), None)
        if note is not None and (text := _all_text(note)):
            self._outline.add(_NOTES[name], text, self._next(name), author=attribute(note, "author"), about=about)

    def _add_table(self, table: Element) -> None:
        rows = [list(_within(row, "tc")) for row in _within(table, "tr")]
        if all(len(row) <= 1 for row in rows):
            for cell in (cell for row in rows for cell in row):
                self._add_body(cell)
            return
        name = self._next("table")
        locators = [f"{name}, row {number}" for number in range(1, len(rows) + 1)]
        contents = [[[_words(p) for p in _within(cell, "p", stop="tbl")] for cell in row] for row in rows]
        self._outline.add_table(_table_cells(table, rows, contents), locators, _is_headed(table))
        for locator, row, content in zip(locators, rows, contents, strict=True):
            for words in (words for cell in content for words in cell):
                self._add_asides(words, locator)
            for nested in (nested for cell in row for nested in _within(cell, "tbl", stop="p")):
                self._add_table(nested)


def _table_cells(
    table: Element, rows: list[list[Element]], contents: list[list[list[_Words]]]
) -> list[list[TableCell]]:
    """The cells of each row, with those that are merged downwards repeated in each."""
    result = []
    above: dict[int, TableCell] = {}
    for row_element, row, content in zip(_within(table, "tr"), rows, contents, strict=True):
        column = int(setting(row_element, "trPr/gridBefore") or 0)
        cells = [TableCell("", columns=column)] if column else []
        for element, paragraphs in zip(row, content, strict=True):
            text = " ".join(words.text for words in paragraphs).strip()
            cell = TableCell(text, _is_bold(element), int(setting(element, "tcPr/gridSpan") or 1))
            if (
                not text
                and element.find("{*}tcPr/{*}vMerge") is not None
                and setting(element, "tcPr/vMerge") != "restart"
            ):
                cell = above.get(column, cell)
            cells.append(cell)
            above[column] = cell
            column += cell.columns
        result.append(cells)
    return result


def _is_headed(table: Element) -> bool:
    designed = setting(table, "tblPr/tblStyle") not in ("", "TableGrid", "TableNormal")
    first_row = attribute(table.find("{*}tblPr/{*}tblLook"), "firstRow") in ("1", "true")
    return table.find("{*}tr/{*}trPr/{*}tblHeader") is not None or (designed and first_row)


def _is_bold(element: Element) -> bool:
    runs = [run for run in element.iter("{*}r") if (run.findtext("{*}t") or "").strip()]
    marks = (run.find("{*}rPr/{*}b") for run in runs)
    return bool(runs) and all(mark is not None and attribute(mark, "val") not in ("0", "false") for mark in marks)


def _children(element: Element) -> Iterator[Element]:
    """An element's children. Where Word stores one thing in two forms, only the first."""
    for child in element:
        if name_of(child) != "AlternateContent":
            yield child
        elif len(child):
            yield from _children(child[0])


def _within(element: Element, *names: str, stop: str = "") -> Iterator[Element]:
    """The nearest elements with these names, through any controls and tracked insertions around them."""
    for child in _children(element):
        if name_of(child) in names:
            yield child
        elif name_of(child) != stop:
            yield from _within(child, *names, stop=stop)


def _words(paragraph: Element) -> _Words:
    words = _Words()
    return words.collect(paragraph, words.current)


def _all_text(container: Element) -> str:
    lines = []
    for words in map(_words, _within(container, "p")):
        lines += [words.text, *(_all_text(aside) or aside.get("string", "") for aside in words.asides)]
    return "\n".join(line for line in lines if line)
