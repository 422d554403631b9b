"""Ranges that stop before their list does."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.formulas import Range, Reference, Run
from core.formulas.labels import heading, is_period, row_label
from core.language.composing import counted
from core.readers.locators import column_letters
from core.readers.types import Cell
from offboarding.findings import kinds
from offboarding.findings.types import Finding, Repair
from offboarding.findings.workbooks.audit import MOST_OF_A_KIND, MOST_REPAIRED, Audit, feeding
from offboarding.findings.workbooks.odd_formulas import Oddity

SHORTEST = 3  # A shorter range is a choice of cells, not a list.
LOOK_BACK = 3
SPARE_STEPS = 50_000


class Shortfall(NamedTuple):
    run: Run
    read: Range
    missed: Range
    reference: Reference


def find(audit: Audit, oddities: list[Oddity]) -> Iterator[Finding]:
    """Formulas that stop at the same place are one finding."""
    reported = {oddity.run for oddity in oddities if oddity.is_enclosed}
    groups: dict[tuple[object, ...], list[Shortfall]] = defaultdict(list)
    for shortfall in _shortfalls(audit):
        if shortfall.run not in reported:
            read, missed = shortfall.read, shortfall.missed
            edge = ("row", read.bottom) if missed.top > read.bottom else ("column", read.right)
            groups[read.sheet, *edge].append(shortfall)
    for key, group in list(groups.items())[:MOST_OF_A_KIND]:
        yield _finding(audit, key, group)


def _shortfalls(audit: Audit) -> Iterator[Shortfall]:
    known: dict[tuple[Range, bool], Range | None] = {}
    # Each different range may cost a walk of its own length, and a workbook can have thousands of long ones.
    steps_left = SPARE_STEPS + sum(len(sheet.cells) for sheet in audit.reading.sheets)
    for run in audit.workbook.runs:
        reads = run.pattern.inputs(run.range.top, run.range.left)
        for reference, read, swept in zip(run.pattern.references, reads, run.inputs(), strict=True):
            vertical = read.height > 1
            if _length(read, vertical) < SHORTEST or _length(swept, vertical) != _length(read, vertical):
                continue  # A moving window or a running total.
            if not vertical and not _ends_own_row(run, reference):
                continue
            if vertical and read.sheet == run.range.sheet and read.bottom == run.range.top:
                continue  # A subtotal beside the last row of its section.
            if (read, vertical) not in known and steps_left > 0 and _has_more_after(audit, read, vertical):
                steps_left -= _length(read, vertical)
                known[read, vertical] = _rest_of_list(audit, read, vertical)
            missed = _up_to_the_total(audit, run, read) or known.get((read, vertical))
            if missed and not any(area.overlap(missed) for area in [run.range, *reads]):
                yield Shortfall(run, read, missed, reference)


def _up_to_the_total(audit: Audit, run: Run, read: Range) -> Range | None:
    """However untidy a column is, a sum at its foot is meant to take in the figures just above it."""
    here = run.range
    is_at_the_foot = here.height == 1 and read.width == 1 and (read.sheet, read.left) == (here.sheet, here.left)
    if not (is_at_the_foot and run.pattern.form.startswith("SUM(") and 1 < here.top - read.bottom <= read.height):
        return None
    between = read._replace(top=read.bottom + 1, bottom=here.top - 1)
    cells = [cell for cell in audit.workbook.cells_in(between) if cell.text]
    if not cells or any(
        not cell.number or _is_total(audit, read, cell) or _adds_up_to(audit, read, cell.number) for cell in cells
    ):
        return None
    missed = between._replace(top=cells[0].row, bottom=cells[-1].row)
    return None if _is_next_section(audit, read, missed, vertical=True) else missed


def _length(area: Range, vertical: bool) -> int:
    return area.height if vertical else area.width


def _has_more_after(audit: Audit, read: Range, vertical: bool) -> bool:
    following = (read.bottom + 1, read.left) if vertical else (read.top, read.right + 1)
    return audit.workbook.cell(read.sheet, *following) is not None


def _ends_own_row(run: Run, reference: Reference) -> bool:
    return reference.sheet == run.pattern.sheet and reference.last.row == run.pattern.row


def _rest_of_list(audit: Audit, read: Range, vertical: bool) -> Range | None:
    """The entries that follow a range, where it starts at the head of their list and covers most of it."""
    down, across = (1, 0) if vertical else (0, 1)
    cells = audit.workbook.sheets[read.sheet].cells
    row, column = (read.bottom, read.left) if vertical else (read.top, read.right)
    last = cells.get((row, column))
    if last is None or _is_total(audit, read, last) or not _starts_list(audit, read, last, vertical):
        return None
    count = 0
    while (cell := cells.get((row + down * (count + 1), column + across * (count + 1)))) and _continues(
        audit, read, last, cell
    ):
        count += 1
        if count >= _length(read, vertical):
            return None
    if not count:
        return None
    missed = Range(read.sheet, row + down, column + across, row + down * count, column + across * count)
    return None if _is_next_section(audit, read, missed, vertical) else missed


def _starts_list(audit: Audit, read: Range, last: Cell, vertical: bool) -> bool:
    sheet = audit.workbook.sheets[read.sheet]
    table = sheet.table_at(last.row, last.column)
    if vertical and table and table.headings and read.top <= table.first_data_row:
        return True
    before = sheet.cells.get((read.top - 1, read.left) if vertical else (read.top, read.left - 1))
    return before is None or before.kind != last.kind


def _continues(audit: Audit, read: Range, last: Cell, cell: Cell) -> bool:
    """Whether a cell is one more entry like the last that was read."""
    sheet = audit.workbook.sheets[read.sheet]
    if cell.kind != last.kind or cell.style.bold != last.style.bold or _is_total(audit, read, cell):
        return False
    pattern = audit.workbook.pattern_at(read.sheet, cell.row, cell.column)
    # Typed and computed entries may be mixed, but a formula of its own that reads the list is a summary of it.
    is_its_own = pattern and pattern is not audit.workbook.pattern_at(read.sheet, last.row, last.column)
    if pattern and is_its_own and any(area.overlap(read) for area in pattern.inputs(cell.row, cell.column)):
        return False
    if cell.row == last.row:
        return all((label := heading(sheet, one.row, one.column)) and is_period(label) for one in (last, cell))
    if "total" in row_label(sheet, cell.row, cell.column).casefold() or "total" in cell.text.casefold():
        return False
    if cell.row == last.row + 1 and cell.number and _adds_up_to(audit, read, cell.number):
        return False
    beside = range(max(1, read.left - LOOK_BACK), min(read.right, read.left + LOOK_BACK) + 2)
    filled = [column for column in beside if (last.row, column) in sheet.cells]
    return 2 * sum((cell.row, column) in sheet.cells for column in filled) > len(filled)


def _is_total(audit: Audit, read: Range, cell: Cell) -> bool:
    pattern = audit.workbook.pattern_at(read.sheet, cell.row, cell.column)
    return bool(pattern and any(area.size > 1 and area.overlap(read) for area in pattern.inputs(cell.row, cell.column)))


def _adds_up_to(audit: Audit, read: Range, number: float) -> bool:
    total = sum(cell.number or 0 for cell in audit.workbook.cells_in(read._replace(right=read.left)))
    return abs(total - number) <= 0.01 * abs(number)


def _is_next_section(audit: Audit, read: Range, missed: Range, vertical: bool) -> bool:
    """Whether some other formula's range takes up where this one stops, as the second quarter follows the first."""
    for run, part in audit.graph.readers(Range.cell(missed.sheet, missed.top, missed.left)):
        for area in run.pattern.inputs(part.top, part.left):
            starts_there = area.top == missed.top if vertical else area.left == missed.left
            if starts_there and _length(area, vertical) > 1 and area.overlap(missed):
                return True
    return False


def _extended(shortfall: Shortfall) -> Iterator[tuple[str, int, int, str]]:
    """The formulas with their range run on to the end of the list. A range that has a name is left as it is."""
    run, read, missed, reference = shortfall
    for row, column in islice(run.range.positions(), MOST_REPAIRED):
        area = reference.at(read.sheet, row - run.pattern.row, column - run.pattern.column)
        whole = area._replace(bottom=missed.bottom) if missed.top > read.bottom else area._replace(right=missed.right)
        if area.address in (formula := run.pattern.at(row, column).replace("$", "")):
            yield run.range.sheet, row, column, formula.replace(area.address, whole.address)


def _span(missed: Range, vertical: bool) -> str:
    if vertical:
        unit, first, last = "row", str(missed.top), str(missed.bottom)
    else:
        unit, first, last = "column", column_letters(missed.left), column_letters(missed.right)
    return f"{unit} {first}" if first == last else f"{unit}s {first} to {last}"


def _finding(audit: Audit, key: tuple[object, ...], group: list[Shortfall]) -> Finding:
    run, read, missed, _ = group[0]
    areas = list(dict.fromkeys(shortfall.run.range for shortfall in group))
    left_out = _span(missed, missed.top > read.bottom)
    place = f"{audit.describe([run.range])} in {audit.file}"
    more = f" So do the formulas in {counted(len(areas) - 1, 'other place')}." if areas[1:] else ""
    statement = f"{place} reads {read.locator} and so leaves out {left_out} of the same list.{more}"
    reaches = audit.reaches(areas)
    return Finding(
        kind=kinds.SHORT_RANGE,
        summary=statement + feeding(reaches),
        evidence=audit.evidence([run.range, missed, *areas[1:]]),
        key=audit.key(run.range.sheet, read.sheet, read.top, read.left, key[1]),
        subject=f"The range that stops short in {audit.label(run.range) or run.range.locator}",
        value=read.locator,
        question=f"{statement} Is that on purpose, and if so why?",
        other_wordings=[f"Why does {place} stop at the end of {read.locator}, when the list goes on in {left_out}?"],
        need="reason",
        stake=0.8 if read.size >= 3 * missed.size else 0.55,
        reaches=reaches,
        repair=Repair(
            words=f"With {left_out}", formulas=[each for one in group for each in _extended(one)][:MOST_REPAIRED]
        ),
    )
