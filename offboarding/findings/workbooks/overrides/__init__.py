"""Numbers typed where a formula belongs. Three searches find them; this module words what they found."""

from collections import defaultdict
from collections.abc import Iterator

from core.formulas import Pattern, Range
from core.formulas.labels import is_period
from core.formulas.references import rectangles
from core.language.composing import counted
from core.readers.grid import Cell, Position, Sheet
from offboarding.findings import kinds
from offboarding.findings.types import Finding, Repair
from offboarding.findings.workbooks.audit import (
    MOST_EVIDENCE,
    MOST_REPAIRED,
    Audit,
    feeding,
    range_of,
    shown,
    shown_like,
)
from offboarding.findings.workbooks.overrides.lines import along_lines
from offboarding.findings.workbooks.overrides.override import Override, figure
from offboarding.findings.workbooks.overrides.totals import typed_totals
from offboarding.findings.workbooks.overrides.twins import against_twin_sheets

# Where two formulas could claim a cell, the one that comes closer to its value is believed.
_BELIEF = ("equal", "near", "trivial", "different", "unknown")
_HARMLESS = ("equal", "trivial")


def find(audit: Audit) -> Iterator[Finding]:
    """One finding for each formula whose result was changed, and one a sheet for cells that only froze theirs."""
    changed: dict[tuple[str, str], list[Override]] = defaultdict(list)
    frozen: dict[str, list[Override]] = defaultdict(list)
    for override in _overrides(audit):
        if override.pattern is None or override.agreement in _HARMLESS:
            frozen[override.sheet].append(override)
        else:
            # The same formula under the same heading is one rule, on however many sheets it stands.
            column = audit.workbook.sheets[override.sheet].heading(override.cell.row, override.cell.column)
            where = override.sheet if is_period(column) else column
            changed[where, override.pattern.form].append(override)
    for rule, group in changed.items():
        yield _changed(audit, audit.key(*rule), group)
    for group in frozen.values():
        yield _frozen(audit, group)


def _overrides(audit: Audit) -> list[Override]:
    found = list(against_twin_sheets(audit.workbook, audit.evaluator))
    for sheet in audit.reading.sheets:
        found += along_lines(audit.workbook, audit.evaluator, sheet)
        found += typed_totals(sheet)
    best: dict[Range, Override] = {}
    for override in sorted(found, key=lambda override: (override.pattern is None, _BELIEF.index(override.agreement))):
        if not _is_meant_to_be_there(audit.workbook.sheets[override.sheet], override.cell):
            best.setdefault(range_of(override.sheet, override.cell), override)
    return [best[place] for place in sorted(best) if not audit.is_a_setting(place)]


def _is_meant_to_be_there(sheet: Sheet, cell: Cell) -> bool:
    """A pivot table or an array formula put it there, or it is a year in a run of years."""
    row, column = cell.row, cell.column
    if any(area.top <= row <= area.bottom and area.left <= column <= area.right for area in sheet.computed):
        return True
    beside = (sheet.cells.get((row + down, column + across)) for down, across in ((-1, 0), (1, 0), (0, -1), (0, 1)))
    years = [each.number for each in beside if each and each.number and each.text.isdigit()]
    return (
        cell.text.isdigit()
        and 1900 < figure(cell) <= 2100
        and any(abs(year - figure(cell)) in (1, 2, 5) for year in years)
    )


def _areas(group: list[Override]) -> list[Range]:
    if len(group) <= MOST_EVIDENCE:
        return [range_of(override.sheet, override.cell) for override in group]
    positions: dict[str, list[Position]] = defaultdict(list)
    for override in group:
        positions[override.sheet].append((override.cell.row, override.cell.column))
    return [area for sheet, cells in positions.items() for area in rectangles(sheet, cells)]


def _adds_up(pattern: Pattern | None) -> bool:
    return pattern is not None and pattern.form.startswith("SUM(")


def _changed(audit: Audit, key: str, group: list[Override]) -> Finding:
    group.sort(key=lambda override: -abs(figure(override.cell) - (override.expected or 0)))
    worst, areas = group[0], _areas(group[:1]) + _areas(group[1:])
    here, value = range_of(worst.sheet, worst.cell), shown(worst.cell)
    place = f"{audit.describe([here])} in {audit.file}"
    if worst.expected is None:
        instead = "where the cells like it have a formula"
    else:
        instead = f"where the usual formula would give {shown_like(worst.expected, worst.cell)}"
    more = f" The same formula is typed over in {counted(len(group) - 1, 'other cell')}." if group[1:] else ""
    statement = f"{place} is a typed {value}, {instead}.{more}"
    reaches = audit.reaches(areas)
    # One typed cell among many formulas was a decision. A slightly different total is more often rounding.
    is_lone = worst.pattern is not None and worst.pattern.size >= 5 * len(group)
    is_rounding = worst.agreement == "near" and _adds_up(worst.pattern)
    stake = 0.35 if is_rounding else 0.85 if is_lone else 0.6
    return Finding(
        kind=kinds.TYPED_OVER_FORMULA,
        summary=statement + feeding(reaches),
        evidence=audit.evidence(areas, most=None),
        key=key,
        subject=f"The typed {value} in {audit.label(here) or here.locator}",
        value=value,
        question=f"{statement} Why was it overridden, and should it stay that way?",
        other_wordings=[
            f"Someone typed {value} over {place}, {instead}.{more} What was the reason?",
            f"What made you put {value} by hand into {place}, {instead}?{more}",
        ],
        need="override",
        stake=stake + 0.05 * bool(reaches),
        reaches=reaches,
        repair=Repair(
            words="With the formula put back",
            formulas=[
                (each.sheet, each.cell.row, each.cell.column, each.pattern.at(each.cell.row, each.cell.column))
                for each in group[:MOST_REPAIRED]
                if each.pattern
            ],
        ),
    )


def _frozen(audit: Audit, group: list[Override]) -> Finding:
    areas, first = _areas(group), group[0]
    place, value = audit.describe([range_of(first.sheet, first.cell)]), shown(first.cell)
    has_formula = any(override.pattern for override in group)
    instead = "a formula" if has_formula else "a sum of the figures above"
    if group[1:]:
        statement = (
            f"In {audit.file}, {len(group):,} figures are typed where {instead} belongs, such as {value} in {place}. "
            "They will not follow a change in their inputs."
        )
    else:
        statement = (
            f"{place} in {audit.file} is a typed {value} where {instead} belongs. "
            "It will not follow a change in its inputs."
        )
    reaches = audit.reaches(areas)
    return Finding(
        kind=kinds.TYPED_OVER_FORMULA,
        summary=statement + feeding(reaches),
        evidence=audit.evidence(areas, most=None),
        key=audit.key(first.sheet, "frozen"),
        subject=f"Typed figures in place of formulas on {first.sheet}",
        value=value,
        question=f"{statement} Is that on purpose?",
        other_wordings=[f"{statement} Could the formula be put back?"],
        need="override",
        stake=(0.35 if has_formula else 0.2) + 0.1 * bool(reaches),
        reaches=reaches,
    )
