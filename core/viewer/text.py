"""Prose and code: the cited passage among its neighbours."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django.db.models import QuerySet
from django.utils.text import capfirst

from core.language.quotes import Span, unsqueezed
from core.models import Passage
from core.readers.locators import covers, parse_span
from core.readers.rows import SEPARATOR, split_row
from core.viewer.marking import Piece, pieces
from core.viewer.place import Place, whole_number

NEIGHBOURS = 40  # On each side.
STEP = "passage "
_ROWS = ("row", "column headings")
_CAPTIONS = {
    "comment": "Comment",
    "footnote": "Footnote",
    "note": "Speaker's note",
    "text box": "Text box",
    "chart": "Chart",
    "header": "Header",
    "footer": "Footer",
    "deleted": "Deleted, crossed out or hidden",
    "quoted": "Earlier message",
    "output": "Output",
    "name": "Defined name",
    "connection": "Data connection",
}


@dataclass
class Line:
    """A paragraph, a line of code or a table's row, in cells of pieces. Only a row has more than one cell."""

    cells: list[list[Piece]]
    number: int = 0
    is_heading: bool = False
    locator: str = ""


@dataclass
class Section:
    kind: str
    divider: str = ""  # The slide, page or notebook cell that starts here.
    caption: str = ""
    lines: list[Line] = field(default_factory=list)


def text_context(place: Place, passages: QuerySet[Passage]) -> dict[str, Any]:
    cited = place.passage or _passage_at(passages, place.locator)
    moved = whole_number(place.moved_to.removeprefix(STEP)) if place.moved_to.startswith(STEP) else None
    middle = moved if moved is not None else cited.ordinal if cited else 0
    before = list(passages.filter(ordinal__lt=middle).reverse()[: NEIGHBOURS + 1])[::-1]
    room = 2 * NEIGHBOURS - min(len(before), NEIGHBOURS)
    after = list(passages.filter(ordinal__gte=middle)[: room + 1])
    earlier = before.pop(0).ordinal - NEIGHBOURS + 1 if len(before) > NEIGHBOURS else None
    later = after.pop().ordinal + NEIGHBOURS if len(after) > room else None
    return {
        "sections": sections(before + after, cited, _cited_span(place, cited)),
        "about": cited or next(iter(after), None),
        "about_locator": place.locator if cited else "",
        "earlier": None if earlier is None else place.url(f"{STEP}{max(earlier, 0)}"),
        "later": None if later is None else place.url(f"{STEP}{later}"),
    }


def sections(passages: list[Passage], cited: Passage | None, span: Span) -> list[Section]:
    found, last_divider = [], ""
    for (kind, divider, _), group in groupby(passages, key=_section_key):
        section = Section(kind, divider if divider != last_divider else "", _CAPTIONS.get(kind, ""))
        members = [(passage, span if cited and passage.pk == cited.pk else (0, 0)) for passage in group]
        if kind == "code":
            section.lines = _code_lines(members)
        elif kind == "table":
            section.lines = _rows(members)
        else:
            section.lines = [
                Line([pieces(passage.text, marked)], locator=passage.locator) for passage, marked in members
            ]
        found.append(section)
        last_divider = divider
    return found


def _passage_at(passages: QuerySet[Passage], locator: str) -> Passage | None:
    places = passages.values_list("pk", "locator").iterator() if locator else iter(())
    found = next((number for number, covering in places if covers(covering, locator)), None)
    return passages.filter(pk=found).first() if found else None


def _cited_span(place: Place, cited: Passage | None) -> Span:
    if cited is None:
        return 0, 0
    if place.passage:
        return unsqueezed(cited.text, place.span)
    outer, inner = parse_span(cited.locator), parse_span(place.locator)
    if cited.kind != "code" or not outer or not inner:
        return 0, len(cited.text)
    lines = cited.text.split("\n")
    start, end = (sum(len(line) + 1 for line in lines[: number - outer[2]]) for number in (inner[2], inner[3] + 1))
    return start, end


def _section_key(passage: Passage) -> tuple[str, str, str]:
    step = passage.locator.split(",")[0]
    divider = capfirst(step) or "" if step.startswith(("slide ", "page ", "cell ", "macro ", "query ")) else ""
    return (
        ("table", divider, step if step.startswith("table") else "")
        if passage.kind in _ROWS
        else (passage.kind, divider, "")
    )


def _code_lines(members: list[tuple[Passage, Span]]) -> list[Line]:
    lines: list[Line] = []
    for passage, span in members:
        first = (parse_span(passage.locator) or ("", "", 1, 1))[2]
        # The blank lines between passages are in none of them.
        lines += [Line([[]], number) for number in range(lines[-1].number + 1 if lines else first, first)[:20]]
        offset = 0
        for number, text in enumerate(passage.text.split("\n"), first):
            lines.append(Line([pieces(text, span, offset)], number))
            offset += len(text) + 1
    return lines


def _rows(members: list[tuple[Passage, Span]]) -> list[Line]:
    """Rows are stored as labelled fields, with empty cells left out. Their labels put them back in columns."""
    rows: list[Line] = []
    headings: list[str] = []
    for passage, span in members:
        is_heading = passage.kind == "column headings"
        texts, offset = passage.text.split(SEPARATOR), 0
        headings = texts if is_heading else headings
        cells: list[list[Piece]] = []
        for text, part in zip(texts, split_row(passage.text), strict=True):
            skip = 0
            if not is_heading and part.label in headings[len(cells) :]:
                cells += [[] for _ in range(headings.index(part.label, len(cells)) - len(cells))]
                skip = len(part.label) + 2
            cells.append(pieces(text[skip:], span, offset + skip))
            offset += len(text) + len(SEPARATOR)
        rows.append(Line(cells, is_heading=is_heading))
    return rows
