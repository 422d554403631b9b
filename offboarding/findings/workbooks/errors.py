"""Cells that show an error, and formulas that point at cells since deleted."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from core.formulas import Range
from core.formulas.references import rectangles
from core.language.composing import counted
from core.readers.types import Cell, Sheet
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import MOST_OF_A_KIND, Audit, feeding, range_of

SAMPLE = 200
_CAUSES = {
    "#REF!": "points at cells that no longer exist",
    "#DIV/0!": "divides by zero or by an empty cell",
    "#N/A": "looks up something that is not there",
    "#NAME?": "uses a name or function that is not known",
    "#VALUE!": "calculates with something that is not a number",
}
# Blank rows of a form divide by zero and fail their lookups. The other errors mean that something broke.
_ROUTINE = ("#DIV/0!", "#N/A")


def find(audit: Audit) -> Iterator[Finding]:
    findings = (
        _finding(audit, sheet, error, broken)
        for sheet in audit.reading.sheets
        for error, broken in _errors(sheet).items()
        if not all(_inherits(audit, sheet, cell) for cell in broken[:SAMPLE])
    )
    return islice(findings, MOST_OF_A_KIND)


def _errors(sheet: Sheet) -> dict[str, list[Cell]]:
    errors = defaultdict(list)
    for cell in sheet.cells.values():
        if "#REF!" in cell.formula:
            errors["#REF!"].append(cell)
        elif cell.kind == "error" and "NA()" not in cell.formula:  # NA() leaves a gap in a chart on purpose.
            errors[cell.text].append(cell)
    return errors


def _inherits(audit: Audit, sheet: Sheet, cell: Cell) -> bool:
    """Whether the error only passes on one of its inputs', which is reported where it starts."""
    pattern = audit.workbook.pattern_at(sheet.name, cell.row, cell.column)
    inputs = pattern.inputs(cell.row, cell.column) if pattern and "#REF!" not in cell.formula else []
    sources = (source for area in inputs for source in islice(audit.workbook.cells_in(area), 10 * SAMPLE))
    return any(source.kind == "error" and source is not cell for source in sources)


def _finding(audit: Audit, sheet: Sheet, error: str, broken: list[Cell]) -> Finding:
    origin = next(cell for cell in broken if not _inherits(audit, sheet, cell))
    here = range_of(sheet.name, origin)
    others: list[Range] = rectangles(sheet.name, [(cell.row, cell.column) for cell in broken if cell is not origin])
    cause = _CAUSES.get(error) if origin.formula else None
    state = f"shows {error}" if origin.kind == "error" else f"has {error} in its formula"
    statement = f"{audit.describe([here])} in {audit.file} {state}{f': it {cause}' if cause else ''}."
    statement += f" The same error is in {counted(len(broken) - 1, 'other cell')} on that sheet." if others else ""
    reaches = audit.reaches([here, *others])
    return Finding(
        kind=kinds.ERROR_VALUE,
        summary=statement + feeding(reaches),
        evidence=audit.evidence([here, *others]),
        key=audit.key(sheet.name, error),
        subject=f"The {error} error on {sheet.name}",
        value=error,
        question=f"{statement} What should it show, and how do you work around it?",
        other_wordings=[f"{statement} Does anyone rely on that figure?"],
        need="risk",
        stake=(0.35 if error in _ROUTINE and len(broken) > 3 else 0.6) + 0.15 * bool(reaches),
        reaches=reaches,
    )
