"""PowerPoint presentations (pptx): each slide's shapes from the top down, then its notes and comments.

python-pptx gives no comments or diagrams, and cannot open a slide show, a strict file or one that lacks a slide.
"""

from core.readers import drawingml
from core.readers.inline import deleted_locator
from core.readers.package import Element, Package, attribute, name_of, relation_id
from core.readers.prose.outline import Outline, TableCell
from core.readers.types import Block, Limits, Reading

_FURNITURE = {"sldNum", "sldImg", "hdr"}
_FOOTERS = {"ftr", "dt"}
_TITLES = {"title", "ctrTitle"}


def read_slides(reading: Reading, data: bytes, limits: Limits) -> None:
    package = Package(data, limits)
    package.describe(reading)
    presentation, outline = package.main_part(), Outline(reading.blocks)
    relations = package.relations(presentation)
    lists = package.related(presentation, "commentAuthors") + package.related(presentation, "authors")
    authors = {author.get("id", ""): author.get("name", "") for part in lists for author in package.xml(part)}
    entries = package.xml(presentation).iterfind("{*}sldIdLst/{*}sldId")
    for number, entry in enumerate(entries, 1):
        relation = relations.get(relation_id(entry))
        if relation is None or relation.target not in package:
            reading.missed(f"Slide {number} is missing from the file.")
            continue
        outline.leave_headings()
        count = len(reading.blocks)
        slide = _Slide(package, relation.target, outline, f"slide {number}")
        slide.add_shapes()
        slide.add_notes(authors)
        if slide.is_hidden:
            set_slide_apart(reading.blocks[count:], number)
            continue
        reading.attachments += package.embedded(relation.target)
        if len(reading.blocks) == count and package.related(relation.target, "image"):
            reading.missed(f"Slide {number} has only pictures, and no text could be read from it.")


def set_slide_apart(blocks: list[Block], number: int) -> None:
    """A hidden slide was taken out of the talk, so its words are kept as deleted ones are."""
    for block in blocks:
        block.kind, block.locator = "deleted", deleted_locator(f"slide {number} (hidden)")


class _Slide:
    def __init__(self, package: Package, part: str, outline: Outline, locator: str) -> None:
        self._package, self._part, self._outline, self._locator = package, part, outline, locator
        self._root, self._relations = package.xml(part), package.relations(part)
        self.is_hidden = self._root.get("show") in ("0", "false")

    def add_shapes(self) -> None:
        for tree in self._root.iter("{*}spTree"):
            self._add_group(tree)

    def add_notes(self, authors: dict[str, str]) -> None:
        for part in self._package.related(self._part, "notesSlide"):
            for shape in self._package.xml(part).iter("{*}sp"):
                if _role(shape) not in _FURNITURE | _FOOTERS:
                    text = drawingml.shape_text(shape, self._package.relations(part))
                    self._outline.add("note", text, f"{self._locator}, notes")
        for part in self._package.related(self._part, "comments"):
            for comment in self._package.xml(part).iter("{*}cm"):
                text = comment.findtext("{*}text") or drawingml.shape_text(comment)
                author = authors.get(comment.get("authorId", ""), "")
                self._outline.add("comment", text, f"{self._locator}, comment", author=author)

    def _add_group(self, group: Element) -> None:
        for shape in sorted(group, key=_position):
            match name_of(shape):
                case "grpSp":
                    self._add_group(shape)
                case "AlternateContent" if len(shape):
                    self._add_group(shape[0])
                case "sp":
                    self._add_text(shape)
                case "graphicFrame":
                    self._add_frame(shape)
                case "pic" if " " in (description := attribute(shape.find(".//{*}cNvPr"), "descr")):
                    self._outline.add("text box", description, self._locator)

    def _add_text(self, shape: Element) -> None:
        role = _role(shape)
        if role in _TITLES:
            self._outline.add("heading", drawingml.shape_text(shape), self._locator, level=1)
        elif role in _FOOTERS:
            self._outline.add("footer", drawingml.shape_text(shape), self._locator)
        elif role not in _FURNITURE:
            texts = drawingml.paragraph_texts(shape, self._relations)
            for text in texts:
                self._outline.add("list item" if len(texts) > 1 else "paragraph", text, self._locator)

    def _add_frame(self, frame: Element) -> None:
        for table in frame.iter("{*}tbl"):
            rows = _table_cells(table, self._relations)
            headed = attribute(table.find("{*}tblPr"), "firstRow") in ("1", "true")
            self._outline.add_table(rows, [self._locator] * len(rows), headed)
        for reference in frame.iter("{*}chart", "{*}relIds"):
            if relation := self._relations.get(relation_id(reference) or attribute(reference, "dm")):
                root = self._package.xml(relation.target)
                if name_of(reference) == "chart":
                    self._outline.add("chart", "\n".join(drawingml.chart_lines(root)), self._locator)
                else:
                    self._outline.add("text box", drawingml.shape_text(root), self._locator)


def _table_cells(table: Element, relations: drawingml.Relations) -> list[list[TableCell]]:
    rows = []
    above: dict[int, TableCell] = {}
    for row in table.iterfind("{*}tr"):
        cells = []
        for column, element in enumerate(row.iterfind("{*}tc")):
            if element.get("hMerge") in ("1", "true"):
                continue
            cell = TableCell(drawingml.shape_text(element, relations), columns=int(element.get("gridSpan", 1)))
            above[column] = above.get(column, cell) if element.get("vMerge") in ("1", "true") else cell
            cells.append(above[column])
        rows.append(cells)
    return rows


def _role(shape: Element) -> str:
    return attribute(shape.find("{*}nvSpPr/{*}nvPr/{*}ph"), "type")


def _position(shape: Element) -> tuple[bool, float, float]:
    """The title comes first. A shape that takes its place from the layout has none of its own, and comes next."""
    offset = shape.find(".//{*}off")
    top, left = (attribute(offset, axis, "0") for axis in "yx")
    placed = top.lstrip("-").isdigit() and left.lstrip("-").isdigit()
    return _role(shape) not in _TITLES, int(top) // 100_000 if placed else 0, int(left) if placed else 0
