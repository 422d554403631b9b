"""Word documents (docx), read from their XML so that nothing inside a control, field or tracked change is lost."""

from collections.abc import Iterator
from functools import cache

from core.readers import drawingml
from core.readers.inline import labelled, struck
from core.readers.package import Element, Package, attribute, name_of, relation_id
from core.readers.prose.outline import Outline, TableCell
from core.readers.prose.word_numbering import Numbering, Styles, setting
from core.readers.prose.word_runs import Words, children
from core.readers.types import BlockKind, Limits, Reading

_UNCOUNTED = ("{*}rPr/{*}del", "{*}rPr/{*}moveFrom", "{*}rPr/{*}vanish", "{*}sectPr")
_NOTES: dict[str, BlockKind] = {"footnote": "footnote", "endnote": "footnote", "comment": "comment"}


def read_word(reading: Reading, data: bytes, limits: Limits) -> None:
    package = Package(data, limits)
    package.describe(reading)
    _Document(reading, package).read()


class _Document:
    def __init__(self, reading: Reading, package: Package) -> None:
        self._reading, self._package, self._part = reading, package, package.main_part()
        self._outline = Outline(reading.blocks)
        self._relations_of = cache(package.relations)
        self._relations = self._relations_of(self._part)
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
            texts = (self._all_text(self._package.xml(part), part) for part in self._package.related(self._part, kind))
            for text in dict.fromkeys(texts):
                self._outline.add(kind, text, kind)
        self._reading.attachments = self._package.embedded(self._part)

    def _part_for(self, kind: str) -> str:
        return next(iter(self._package.related(self._part, kind)), "")

    def _related(self, kind: str) -> Element:
        return self._package.xml(self._part_for(kind))

    def _all_text(self, container: Element, part: str) -> str:
        lines = []
        for paragraph in _within(container, "p"):
            words = Words(paragraph, self._styles, self._relations_of(part))
            lines += [words.marked, *(self._all_text(aside, part) or aside.get("string", "") for aside in words.asides)]
        return "\n".join(line.strip() for line in lines if line.strip())

    def _words(self, paragraph: Element) -> Words:
        """A paragraph of the body with its number. An empty one uses up a number too, unless it was deleted."""
        words = Words(paragraph, self._styles, self._relations)
        if words.text or not any(paragraph.find(f"{{*}}pPr/{gone}") is not None for gone in _UNCOUNTED):
            words.label = self._numbering.next_label(paragraph)
        return words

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
        words = self._words(paragraph)
        text, label, level = words.text, words.label, self._styles.heading_level(paragraph)
        if level is None and label is None and 0 < len(text) < 70 and text[-1] not in ".,;!?" and _is_bold(paragraph):
            level = 7
        listed = label is not None or self._styles.name(paragraph).startswith("list")
        kind: BlockKind = "heading" if level is not None and len(text) < 300 else "list item" if listed else "paragraph"
        depth = int(self._styles.inherited(paragraph, "pPr/numPr/ilvl") or 0)
        if words.marked.strip():
            self._outline.add(
                kind,
                labelled(label or "", words.marked),
                self._next("paragraph"),
                (depth if kind == "list item" else level) or 0,
            )
        if level == 0 and not self._reading.title:
            self._reading.title = " ".join(text.split())
        self._add_asides(words)

    def _add_asides(self, words: Words) -> None:
        about = words.text[:200]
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
            elif text := self._all_text(aside, self._part) or aside.get("string", ""):
                self._outline.add("text box", text, self._next("text box"))

    def _add_note(self, name: str, identifier: str, about: str) -> None:
        note = self._notes.pop((name, identifier), None)
        if note is not None and (text := self._all_text(note, self._part_for(f"{name}s"))):
            self._outline.add(_NOTES[name], text, self._next(name), author=attribute(note, "author"), about=about)

    def _add_table(self, table: Element) -> None:
        rows = [list(_within(row, "tc")) for row in _within(table, "tr")]
        if all(len(row) <= 1 for row in rows):
            for cell in (cell for row in rows for cell in row):
                self._add_body(cell)
            return
        name = self._next("table")
        locators = [f"{name}, row {number}" for number in range(1, len(rows) + 1)]
        contents = [[[self._words(p) for p in _within(cell, "p", stop="tbl")] for cell in row] for row in rows]
        self._outline.add_table(_table_cells(table, rows, contents), locators, _is_headed(table))
        for row, content in zip(rows, contents, strict=True):
            for words in (words for cell in content for words in cell):
                self._add_asides(words)
            for nested in (nested for cell in row for nested in _within(cell, "tbl", stop="p")):
                self._add_table(nested)


def _table_cells(table: Element, rows: list[list[Element]], contents: list[list[list[Words]]]) -> list[list[TableCell]]:
    """The cells of each row, with those that are merged downwards repeated in each."""
    result = []
    above: dict[int, TableCell] = {}
    for row_element, row, content in zip(_within(table, "tr"), rows, contents, strict=True):
        column = int(setting(row_element, "trPr/gridBefore") or 0)
        cells = [TableCell("", columns=column)] if column else []
        for element, paragraphs in zip(row, content, strict=True):
            text = " ".join(labelled(each.label or "", each.marked) or each.label or "" for each in paragraphs).strip()
            text = text if row_element.find("{*}trPr/{*}del") is None else struck(text)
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


def _within(element: Element, *names: str, stop: str = "") -> Iterator[Element]:
    """The nearest elements with these names, through any controls and tracked insertions around them."""
    for child in children(element):
        if name_of(child) in names:
            yield child
        elif name_of(child) != stop:
            yield from _within(child, *names, stop=stop)
