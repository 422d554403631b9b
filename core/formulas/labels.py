"""Names for cells and ranges, from the headings above them and the labels beside them."""

import re

from core.formulas.references import Range
from core.language.calendar_names import MONTH_NUMBERS
from core.readers.types import Sheet

MAX_LABEL = 60
_LOOK_UP, _LOOK_LEFT = 40, 30
_PERIOD = re.compile(rf"(?i)[\d\W]*(?:{'|'.join(MONTH_NUMBERS)}|q|h|fy|week|wk|year|month)?[\d\W]*")


def heading(sheet: Sheet, row: int, column: int) -> str:
    """The words above a cell."""
    if words := sheet.heading(row, column):
        return shorten(words)
    table = sheet.table_at(row, column)
    top = max(row - _LOOK_UP, table.area.top if table else 1)
    return _first_words(sheet, [(above, column) for above in range(row - 1, top - 1, -1)])


def row_label(sheet: Sheet, row: int, column: int) -> str:
    """The words to the left of a cell."""
    if words := sheet.row_label(row, column):
        return shorten(words)
    return _first_words(sheet, [(row, left) for left in range(column - 1, max(column - _LOOK_LEFT, 0), -1)])


def name_cell(sheet: Sheet, row: int, column: int) -> str:
    """What a person would call the cell, such as "Sell price for Q-17" or "Total cost". Empty if it has no labels."""
    above, beside = heading(sheet, row, column), row_label(sheet, row, column)
    if not above or not beside or above == beside:
        return beside or above
    if is_period(above):
        return f"{beside} for {above}"
    if beside.casefold() in ("total", "totals", "subtotal", "average"):
        return above if above.casefold().startswith(beside.casefold()) else f"{beside} of {above}"
    if _is_only_figure(sheet, row, column) and len(beside.split()) > 1:
        return beside
    return f"{above} for {beside}"


def name_range(sheet: Sheet, area: Range) -> str:
    """A column's heading, a row's label, or the title of the table that a block of cells is in."""
    if area.size == 1:
        return name_cell(sheet, area.top, area.left)
    # A whole column starts above its table.
    tables = (sheet.table_at(row, area.left) for row in range(area.top, min(area.bottom, area.top + _LOOK_UP) + 1))
    table = next((table for table in tables if table and table.headings), None)
    row = max(area.top, table.first_data_row) if table else area.top
    if area.width == 1:
        return heading(sheet, row, area.left)
    if area.height == 1:
        return row_label(sheet, area.top, area.left)
    return shorten(table.title) if table else ""


def is_period(label: str) -> bool:
    """Whether a label is a year, month, quarter or the like, which says when a figure is but not what."""
    return bool(_PERIOD.fullmatch(label))


def shorten(words: str, most: int = MAX_LABEL) -> str:
    words = " ".join(words.split()).strip(":.… ")
    return words if len(words) <= most else words[:most].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _first_words(sheet: Sheet, positions: list[tuple[int, int]]) -> str:
    for position in positions:
        cell = sheet.cells.get(position)
        if cell and cell.kind == "text" and sum(map(str.isalpha, cell.text)) > 1:
            return shorten(cell.text)
    return ""


def _is_only_figure(sheet: Sheet, row: int, column: int) -> bool:
    """In a list of labels and values, the heading ("Amount", "Value") adds nothing to the label."""
    beside = (sheet.cells.get((row, column + step)) for step in (-2, -1, 1, 2))
    return not any(cell and (cell.kind in ("number", "date") or cell.formula) for cell in beside)
