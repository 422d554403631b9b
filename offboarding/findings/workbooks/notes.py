"""Words on a sheet that explain a figure: its labels, a comment on it, or a note nearby."""

import re
from collections.abc import Iterator
from math import isclose

from core.formulas import Range
from core.language.quotes import Quote
from core.readers.quoting import quote_cell, quote_comment
from core.readers.types import Cell, Sheet
from offboarding.findings.workbooks.audit import Audit

NOTE_WORDS = 3  # Fewer are a label or a unit.
NOTE_REACH = 3  # Columns to the right.
_NUMBER = re.compile(r"(?<![\w.])\d[\d,]*(?:\.\d+)?")


def states(text: str, value: float) -> bool:
    """Whether words give this number, as it is or as a percentage: "VAT at 20%" states 0.2, 1.2 and 0.8."""
    value = abs(value)
    for match in _NUMBER.finditer(text):
        number = float(match[0].replace(",", ""))
        is_percentage = text[match.end() :].lstrip().startswith(("%", "per cent", "percent"))
        meanings = (number, number / 100, 1 + number / 100, 1 - number / 100) if is_percentage else (number,)
        if any(isclose(value, meaning) for meaning in meanings):
            return True
    return False


def notes_beside(sheet: Sheet, row: int, column: int) -> Iterator[Cell]:
    for right in range(column + 1, column + NOTE_REACH + 1):
        cell = sheet.cells.get((row, right))
        if cell and cell.kind == "text" and not cell.formula:
            yield cell


def notes_above(sheet: Sheet, row: int, column: int) -> Iterator[Cell]:
    """The headings of a cell's column, and the titles over its table and at the top of its sheet."""
    table = sheet.table_at(row, column)
    top, left = (table.area.top, table.area.left) if table else (row, 1)
    places = [(above, column) for above in range(top, table.first_data_row if table else top)]
    places += [(above, left) for above in (top - 1, top - 2, top - 3, 3, 2, 1) if above < row]
    for place in dict.fromkeys(places):
        cell = sheet.cells.get(place)
        if cell and cell.kind == "text":
            yield cell


def explanation(audit: Audit, area: Range, value: float) -> Quote | None:
    """Words about these cells that give the same number. The cell's own label counts: "Plus 20% tax"."""
    sheet = audit.workbook.sheets[area.sheet]
    row, column = area.top, area.left
    labels = (sheet.cells.get((row, left)) for left in range(column - 1, max(0, column - 30), -1))
    label = next((cell for cell in labels if cell and cell.kind == "text"), None) if area.height == 1 else None
    nearby = [
        *notes_above(sheet, row, column),
        *notes_beside(sheet, row, column),
        label,
        sheet.cells.get((row, column)),
    ]
    for cell in filter(None, nearby):
        if cell.comment and states(cell.comment, value):
            return quote_comment(audit.reading, sheet, cell)
        if cell.kind == "text" and not cell.formula and states(cell.text, value):
            return quote_cell(audit.reading, sheet, cell)
    return None
