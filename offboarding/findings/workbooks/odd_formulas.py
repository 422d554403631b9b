"""A formula unlike its neighbours."""

from collections import defaultdict
from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from core.formulas import Pattern, Range, Run, name_range
from core.formulas.labels import heading, is_period, row_label
from core.formulas.syntax import Number, walk
from core.language.composing import clipped, counted, listed
from offboarding.findings import kinds
from offboarding.findings.types import Finding, Repair
from offboarding.findings.workbooks.audit import MOST_OF_A_KIND, MOST_REPAIRED, Audit, feeding

OUTNUMBERED = 3  # Usual formulas in the line, for each odd one.


class Oddity(NamedTuple):
    run: Run
    usual: Pattern
    neighbour: Range  # A cell that has the usual formula.
    is_enclosed: bool


def oddities(audit: Audit) -> list[Oddity]:
    found = (_oddity(audit, run, True) or _oddity(audit, run, False) for run in audit.workbook.runs)
    return [oddity for oddity in found if oddity]


def find(audit: Audit, oddities: list[Oddity]) -> Iterator[Finding]:
    groups: dict[Pattern, list[Oddity]] = defaultdict(list)
    for oddity in oddities:
        groups[oddity.usual].append(oddity)
    for group in sorted(groups.values(), key=lambda group: len(group) / group[0].usual.size)[:MOST_OF_A_KIND]:
        yield _finding(audit, group)


def _oddity(audit: Audit, run: Run, vertical: bool) -> Oddity | None:
    area, workbook = run.range, audit.workbook
    length, breadth = (area.height, area.width) if vertical else (area.width, area.height)
    if breadth > 1:
        return None  # A whole row of some other calculation.
    before = (area.top - 1, area.left) if vertical else (area.top, area.left - 1)
    after = (area.bottom + 1, area.left) if vertical else (area.top, area.right + 1)
    first, second = workbook.run_at(area.sheet, *before), workbook.run_at(area.sheet, *after)
    if first is None or not first.pattern.references:
        return None
    is_enclosed = second is not None and second.pattern is first.pattern
    sides = [first, second] if second and is_enclosed else [first]
    if sum(side.range.height if vertical else side.range.width for side in sides) < OUTNUMBERED * length:
        return None
    own, usual = run.pattern.inputs(area.top, area.left), first.pattern.inputs(area.top, area.left)
    if any(read not in usual and _totals_line(read, area, first.range, vertical) for read in own):
        return None
    if not is_enclosed and (not vertical or not set(own) & set(usual)):
        return None  # The end of a line is often meant to be something else.
    if _says_the_same(audit, run, first.pattern):
        return None
    return Oddity(run, first.pattern, Range.cell(area.sheet, *before), is_enclosed)


def _totals_line(read: Range, here: Range, before: Range, vertical: bool) -> bool:
    """Whether an input makes the formula a total of its own line, which is meant to differ from the entries."""
    is_in_line = read.left == read.right == here.left if vertical else read.top == read.bottom == here.top
    return bool(read.overlap(before)) or (is_in_line and read.size > 1 and read.sheet == here.sheet)


def _says_the_same(audit: Audit, run: Run, usual: Pattern) -> bool:
    """Such as A1+B1 among SUM(A1:B1), or the same cells with a $ more or less."""
    row, column = run.range.top, run.range.left
    if run.pattern.at(row, column).replace("$", "") == usual.at(row, column).replace("$", ""):
        return True
    own, theirs = (_cells_read(pattern, row, column) for pattern in (run.pattern, usual))
    mine, expected = (audit.evaluator.value(pattern, row, column) for pattern in (run.pattern, usual))
    return own == theirs and mine is not None and expected is not None and isclose(mine, expected)


def _cells_read(pattern: Pattern, row: int, column: int) -> set[Range]:
    cells: set[Range] = set()
    for area in pattern.inputs(row, column):
        cells |= {Range.cell(area.sheet, *at) for at in area.positions()} if area.size <= 100 else {area}
    return cells


def _numbers(pattern: Pattern) -> dict[float, str]:
    nodes = walk(pattern.tree) if pattern.tree else ()
    return {node.value: node.text for node, _ in nodes if isinstance(node, Number)}


def _difference(audit: Audit, oddity: Oddity) -> tuple[str, str]:
    """What the odd formula does differently, and the number at issue if there is one."""
    here, pattern = oddity.run.range, oddity.run.pattern
    own, usual = pattern.inputs(here.top, here.left), oddity.usual.inputs(here.top, here.left)
    dropped = [_input_name(audit, here, area) for area in usual if area not in own]
    added = [_input_name(audit, here, area) for area in own if area not in usual]
    mine, theirs = _numbers(pattern), _numbers(oddity.usual)
    new = [text for value, text in mine.items() if value not in theirs]
    gone = [text for value, text in theirs.items() if value not in mine and (new or not dropped) and value != 1]
    value = new[0] if new else ""
    if added and dropped:
        # Cells that stand in for each other tend to share their labels, so only addresses tell them apart.
        added = [_address(here, area) for area in own if area not in usual]
        dropped = [_address(here, area) for area in usual if area not in own]
    if (added or new) and (dropped or gone):
        return f"uses {listed([*added, *new], 3)} in place of {listed([*dropped, *gone], 3)}", value
    if added or new:
        return f"brings in {listed([*added, *new], 3)}", value
    return (f"leaves out {listed([*dropped, *gone], 3)}" if dropped or gone else "is worked out differently"), value


def _address(here: Range, area: Range) -> str:
    if min(area.top, area.left) < 1:
        return "#REF!"
    return area.address if area.sheet == here.sheet else area.locator


def _input_name(audit: Audit, here: Range, area: Range) -> str:
    sheet = audit.workbook.sheets[area.sheet]
    label = name_range(sheet, area)
    if area.size == 1 and area.sheet == here.sheet and area.top == here.top:
        label = heading(sheet, area.top, area.left)
    elif area.size == 1 and area.sheet == here.sheet and area.left == here.left:
        label = row_label(sheet, area.top, area.left)
    return _address(here, area) if is_period(label) else f"“{label}”"


def _finding(audit: Audit, group: list[Oddity]) -> Finding:
    first, areas = group[0], [oddity.run.range for oddity in group]
    here = first.run.range
    difference, value = _difference(audit, first)
    own, usual = (clipped(pattern.at(here.top, here.left), most=90) for pattern in (first.run.pattern, first.usual))
    place = f"{audit.describe([here])} in {audit.file}"
    more = f" The usual formula is also changed in {counted(len(group) - 1, 'other place')}." if group[1:] else ""
    statement = f"{place} {difference}, unlike the formulas around it"
    reaches = audit.reaches(areas)
    stake = 0.5 + 0.15 * first.is_enclosed + 0.15 * (first.usual.size >= 8 * len(group)) + 0.05 * bool(reaches)
    return Finding(
        kind=kinds.ODD_FORMULA,
        summary=f"{statement}: it is {own} where they would have {usual}.{more}{feeding(reaches)}",
        evidence=audit.evidence([here, first.neighbour, *areas[1:]]),
        key=audit.key(here.sheet, first.usual.form),
        subject=f"The different formula in {audit.label(here) or here.locator}",
        value=value or here.locator,
        question=f"{statement} ({own}).{more} Why is this one different?",
        other_wordings=[
            f"The formula for {place} is {own}, so it {difference}. Was that deliberate, and if so why?",
            f"Why does {place} have a formula of its own, which {difference}?",
        ],
        need="override",
        stake=stake,
        reaches=reaches,
        repair=Repair(
            words="With the usual formula",
            formulas=[(here.sheet, *at, first.usual.at(*at)) for area in areas for at in area.positions()][
                :MOST_REPAIRED
            ],
        ),
    )
