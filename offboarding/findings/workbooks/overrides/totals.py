"""Totals that were added up elsewhere and typed in, with no formula nearby to show it."""

from collections import defaultdict
from collections.abc import Iterator

from core.readers.types import Cell, Sheet
from offboarding.findings.workbooks.overrides.override import Override, agreement, is_typed_number, significant_digits

TELLING_DIGITS = 3  # Across a row of totals, not counting the first of each: small sums match by chance.


def typed_totals(sheet: Sheet) -> Iterator[Override]:
    """Rows in which most figures are the sum of the figures above them."""
    sums_by_row: dict[int, list[Override]] = defaultdict(list)
    typed_by_row: dict[int, int] = defaultdict(int)
    columns: dict[int, list[Cell]] = defaultdict(list)
    for cell in sheet.cells.values():
        columns[cell.column].append(cell)
        typed_by_row[cell.row] += is_typed_number(cell)
    for column in columns.values():
        for override in _sums_in(sheet.name, column):
            sums_by_row[override.cell.row].append(override)
    for row, sums in sums_by_row.items():
        equal = [override for override in sums if override.agreement == "equal"]
        digits = sum(significant_digits(override.cell.number or 0) - 1 for override in equal)
        if 2 * len(sums) > typed_by_row[row] and digits >= TELLING_DIGITS:
            yield from sums


def _sums_in(sheet: str, column: list[Cell]) -> Iterator[Override]:
    total, addends, last_row = 0.0, 0, 0
    for cell in column:
        if cell.number is None or cell.row > last_row + 2:
            total, addends = 0.0, 0
        last_row = cell.row
        if cell.number is None:
            continue
        verdict = agreement(cell, total) if addends > 1 and abs(cell.number - total) < abs(total) / 20 else None
        if (verdict == "equal" or verdict == "near") and is_typed_number(cell):
            yield Override(sheet, cell, None, total, verdict)
        if verdict == "equal":
            total, addends = 0.0, 0
        else:
            total, addends = total + cell.number, addends + bool(cell.number)
