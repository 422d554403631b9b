"""Numbers typed where sheets of the same layout, one for each month or branch, have a formula."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from core.formulas import Evaluator, Pattern, Workbook
from core.formulas.labels import row_label
from core.readers.grid import Position
from offboarding.findings.workbooks.overrides.override import Override, agreement, is_typed_number

SHARED = 0.7  # Of the larger sheet's formulas, in the same cells.
FEWEST_SHARED = 3
MOST_LAYOUTS = 20  # Compared with each sheet.

Layout = dict[Position, Pattern]


def against_twin_sheets(workbook: Workbook, evaluator: Evaluator) -> Iterator[Override]:
    for family in _families(workbook):
        having = Counter((position, pattern.form) for layout in family.values() for position, pattern in layout.items())
        usual = {
            position: pattern
            for layout in family.values()
            for position, pattern in layout.items()
            if 2 * having[position, pattern.form] > len(family)
        }
        for name in family:
            for position, pattern in usual.items():
                cell = workbook.cell(name, *position)
                if cell and is_typed_number(cell) and _same_labels(workbook, name, pattern.sheet, position):
                    moved = pattern.on_sheet(name)
                    expected = evaluator.value(moved, *position)
                    yield Override(name, cell, pattern, expected, agreement(cell, expected))


def _same_labels(workbook: Workbook, one: str, other: str, position: Position) -> bool:
    labels = {row_label(workbook.sheets[name], *position) for name in (one, other)}
    return len(labels) == 1


def _families(workbook: Workbook) -> list[dict[str, Layout]]:
    layouts: dict[str, Layout] = defaultdict(dict)
    for run in workbook.runs if len(workbook.sheets) > 1 else ():
        if run.pattern.references:
            layouts[run.range.sheet].update(dict.fromkeys(run.range.positions(), run.pattern))
    families: list[dict[str, Layout]] = []
    for name, layout in layouts.items():
        family = next(
            (family for family in families[-MOST_LAYOUTS:] if _alike(layout, next(iter(family.values())))), None
        )
        if family is None:
            families.append(family := {})
        family[name] = layout
    return [family for family in families if len(family) > 2]


def _alike(one: Layout, other: Layout) -> bool:
    needed = max(FEWEST_SHARED, SHARED * max(len(one), len(other)))
    if min(len(one), len(other)) < needed:
        return False
    return (
        sum(position in other and other[position].form == pattern.form for position, pattern in one.items()) >= needed
    )
