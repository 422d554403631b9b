"""Typed inputs that many formulas rest on, with nothing to say where they came from."""

import re
from collections import Counter
from collections.abc import Iterator

from core.formulas import Range
from core.formulas.labels import heading, row_label
from core.language.composing import counted
from core.readers.types import Cell, Sheet
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import Audit, feeding, shown
from offboarding.findings.workbooks.notes import NOTE_WORDS, notes_above, notes_beside
from offboarding.findings.workbooks.number_roles import CONVERSIONS

FEWEST_READERS = 5
MOST_INPUTS = 5
_SOURCE = re.compile(
    r"(?i)\b(source[sd]?|from|see|as per|according|basis|based on|agreed|approved|signed|set by|published|ref\w*)\b"
)


def find(audit: Audit) -> Iterator[Finding]:
    readers: Counter[Range] = Counter()
    for run in audit.workbook.runs:
        for area in run.inputs():
            if area.size == 1 and run.range.size > 1:
                readers[area] += run.range.size
    found = 0
    for area, count in readers.most_common():
        if count < FEWEST_READERS or found == MOST_INPUTS:
            return
        sheet = audit.workbook.sheets[area.sheet]
        cell = sheet.cells.get((area.top, area.left))
        if (
            cell
            and not cell.formula
            and not sheet.hidden
            and _needs_source(sheet, cell)
            and not audit.is_a_setting(area)
        ):
            found += 1
            yield _finding(audit, area, cell, count)


def _needs_source(sheet: Sheet, cell: Cell) -> bool:
    if not cell.number or cell.number == 1 or cell.number in CONVERSIONS or cell.comment:
        return False
    if 1990 <= cell.number <= 2100 or "total" in row_label(sheet, cell.row, cell.column).casefold():
        return False  # A year, or the base of some percentages.
    for note in notes_beside(sheet, cell.row, cell.column):
        if len(note.text.split()) >= NOTE_WORDS or _SOURCE.search(heading(sheet, note.row, note.column)):
            return False
    above = (note.text for note in notes_above(sheet, cell.row, cell.column))
    return not any(map(_SOURCE.search, [row_label(sheet, cell.row, cell.column), *above]))


def _finding(audit: Audit, area: Range, cell: Cell, readers: int) -> Finding:
    label, value = audit.label(area), shown(cell)
    statement = (
        f"{audit.describe([area])} in {audit.file} is set to {value} and used by {counted(readers, 'formula')}, "
        f"with no {'source' if label else 'label or source'} beside it."
    )
    reaches = audit.reaches([area])
    return Finding(
        kind=kinds.UNSOURCED_INPUT,
        summary=statement + feeding(reaches),
        evidence=audit.evidence([area]),
        key=audit.key(area.sheet, label or area.address),
        subject=f"The {value} for {label}" if label else f"The unlabelled {value} in {area.locator}",
        value=value,
        question=f"{statement} {'Where does that figure come from' if label else 'What is it'}?",
        other_wordings=[f"{statement} Who sets it, and from what?"],
        need="reason",
        stake=0.38 if label else 0.7,
        reaches=reaches,
    )
