"""Explaining the formula in a row by its labels and inputs."""

from collections.abc import Iterator
from functools import lru_cache

from core.documents.storage import reading_of
from core.errors import Problem
from core.formulas import Explanation, explain
from core.language.quotes import squeeze
from core.language.terms import terms
from core.models import Document, Passage
from core.readers.locators import parse_cells
from core.readers.rows import RowField, split_row
from core.readers.types import Cell, Reading, Sheet

LARGEST_OPENED = 5_000_000  # Bytes. Opening a larger workbook would keep the asker waiting.


def explanation_of(passage: Passage, field: RowField) -> Explanation | None:
    for reading, sheet, cell in _formula_cells(passage):
        if squeeze(cell.formula) == field.formula:
            return explain(reading, sheet, cell)
    return None


def explanations_in(passages: list[Passage], question: str) -> list[str]:
    """A sentence for each formula in these passages whose row or column the question mentions."""
    asked = set(terms(question))
    explained = (
        explanation_of(passage, field)
        for passage in passages
        for fields in [split_row(passage.text)]
        for field in fields
        if field.formula and asked & set(terms(f"{field.label} {fields[0].value}"))
    )
    return [explanation.sentence for explanation in explained if explanation]


def _formula_cells(passage: Passage) -> Iterator[tuple[Reading, Sheet, Cell]]:
    place = parse_cells(passage.locator)
    document = passage.document
    if not place or not document or document.size > LARGEST_OPENED:
        return
    try:
        reading = _reading(document, document.sha256)
    except Problem:
        return  # The formula can still be given as it is written.
    name, area = place
    if sheet := reading.sheet(name):
        cells = (sheet.cells.get((area.top, column)) for column in range(area.left, area.right + 1))
        yield from ((reading, sheet, cell) for cell in cells if cell and cell.formula)


@lru_cache(maxsize=1)
def _reading(document: Document, content: str) -> Reading:
    return reading_of(document)
