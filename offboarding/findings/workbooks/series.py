"""A table with a row for each year, which somebody has to keep extending."""

from collections.abc import Iterator
from itertools import pairwise

from core.formulas import Range
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import Audit

SHORTEST_SERIES, LONGEST_SERIES = 6, 150


def find(audit: Audit) -> Iterator[Finding]:
    """One for a workbook: its first such table."""
    for sheet, table in ((each, table) for each in audit.reading.sheets for table in each.tables):
        rows = range(table.first_data_row, min(table.area.bottom, table.first_data_row + LONGEST_SERIES) + 1)
        cells = [cell for row in rows if (cell := sheet.cells.get((row, table.area.left))) and cell.text.isdecimal()]
        years = [int(cell.text[:5]) for cell in cells]
        if len(years) >= SHORTEST_SERIES and 1990 < years[-1] < 2100 and all(b - a == 1 for a, b in pairwise(years)):
            statement = f"The yearly figures on “{sheet.name}” in {audit.file} stop at {years[-1]}."
            yield Finding(
                kind=kinds.SERIES_END,
                summary=statement,
                evidence=audit.evidence([Range.cell(sheet.name, cells[-1].row, cells[-1].column)]),
                key=audit.key(sheet.name),
                subject=f"The years after {years[-1]} in {audit.file}",
                value=str(years[-1]),
                question=f"{statement} When is {years[-1] + 1} added, and who supplies its figures?",
                need="deadline",
                stake=0.45,
            )
            return
