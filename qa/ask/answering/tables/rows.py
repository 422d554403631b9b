"""Citing the rows of a table."""

from collections.abc import Iterable

from django.db.models import Q

from core.access import Member, visible_passages
from core.documents.reading import packed_rows_keep
from core.evidence import Evidence, cite
from core.models import Passage
from core.readers.locators import covers, parse_cells
from qa.ask.answering.tables.shelf import Shelved

Place = tuple[int, int]  # A row and a column.


def rows_cited(
    member: Member, shelved: Shelved, places: Iterable[Place], sheet: str = ""
) -> list[tuple[Passage, Evidence]]:
    """The passage that shows each cell, with its whole row as the quote. The cells may be on another sheet."""
    table, places = shelved.table, list(places)
    passages = visible_passages(member).filter(document=shelved.document).defer("embedding").order_by("ordinal")
    if not (grid := shelved.reading.sheet(sheet or table.sheet)):
        by_text = {each.text: each for each in passages.filter(text__in=[table.written[row] for row, _ in places])}
        found = [(by_text.get(table.written[row]), "") for row, _ in places]
    else:
        packed_rows_keep(shelved.document, grid, [row for row, _ in places])
        in_those_rows = Q.create([("locator__endswith", str(row)) for row, _ in places], Q.OR)
        near = list(passages.filter(in_those_rows).exclude(kind__in=["comment", "rule"]))
        found = [_showing(near, grid.locator(*place)) for place in places]
    return [(passage, quote) for passage, locator in found if passage and (quote := cite(passage, None, locator))]


def _showing(passages: list[Passage], locator: str) -> tuple[Passage | None, str]:
    """A label that was carried down from above has no cell of its own in the row."""
    if exact := next((each for each in passages if covers(each.locator, locator)), None):
        return exact, locator
    sheet, area = parse_cells(locator) or ("", None)
    places = ((each, parse_cells(each.locator)) for each in passages)
    return next((each for each, at in places if at and area and (at[0], at[1].top) == (sheet, area.top)), None), ""
