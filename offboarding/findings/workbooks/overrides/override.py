"""A number typed where a formula belongs, and the tests that every way of finding one shares."""

from itertools import islice
from typing import Literal, NamedTuple

from core.formulas import Pattern, Range, Workbook
from core.readers.types import Cell

Agreement = Literal["equal", "near", "different", "trivial", "unknown"]

NEAR = 0.03  # Totals of rounded figures, and figures corrected since, stay about this close.
SAMPLE = 60  # Cells looked at in each input.


class Override(NamedTuple):
    sheet: str
    cell: Cell
    pattern: Pattern | None  # The formula that belongs there. None for a total with no formula nearby.
    expected: float | None  # What that would give.
    agreement: Agreement


class Inputs(NamedTuple):
    """What the moving references of a formula find around one cell."""

    figures: tuple[int, ...]
    words: tuple[int, ...]
    non_zero: int

    def are_like(self, other: "Inputs") -> bool:
        """No words where the other has figures: a copy here would not be calculating with headings."""
        return all(mine <= theirs for mine, theirs in zip(self.words, other.words, strict=True))

    def are_as_full_as(self, other: "Inputs") -> bool:
        mine, theirs = (map(sum, zip(side.figures, side.words, strict=True)) for side in (self, other))
        return all(here or not there for here, there in zip(mine, theirs, strict=True))


def is_typed_number(cell: Cell) -> bool:
    return cell.kind in ("number", "date") and not cell.formula


def figure(cell: Cell) -> float:
    return cell.value if isinstance(cell.value, int | float) else 0


def is_words(cell: Cell) -> bool:
    return cell.kind == "text" and any(map(str.isalpha, cell.text))


def inputs_at(workbook: Workbook, pattern: Pattern, row: int, column: int) -> Inputs | None:
    """None where a copy could not stand in this cell, since it would read itself or beyond the sheet's edge."""
    figures, words, non_zero = [], [], 0
    for area in pattern.inputs(row, column):
        if min(area.top, area.left) < 1 or (area.sheet == pattern.sheet and area.holds(row, column)):
            return None
        cells = list(islice(workbook.cells_in(area), SAMPLE))
        words.append(sum(map(is_words, cells)))
        figures.append(sum(cell.kind in ("number", "date", "empty") for cell in cells))
        non_zero += sum(bool(cell.number) or (cell.kind == "empty" and bool(cell.formula)) for cell in cells)
    return Inputs(tuple(figures), tuple(words), non_zero)


def feeds_own_inputs(workbook: Workbook, pattern: Pattern, row: int, column: int) -> bool:
    """Whether the formula's inputs are worked out from this very cell, which makes the cell the true input."""
    here = Range.cell(pattern.sheet, row, column)
    return any(
        read.overlap(here)
        for area in pattern.inputs(row, column)
        for cell in islice(workbook.cells_in(area), SAMPLE)
        if (source := workbook.pattern_at(area.sheet, cell.row, cell.column))
        for read in source.inputs(cell.row, cell.column)
    )


def agreement(cell: Cell, expected: float | None) -> Agreement:
    """Equal means equal to as many decimal places as were typed."""
    if expected is None:
        return "unknown"
    typed = figure(cell)
    if cell.kind == "date":
        return "equal" if typed == expected else "different"
    if typed == expected == 0:
        return "trivial"
    gap, places = abs(typed - expected), len(f"{typed:.9f}".rstrip("0").partition(".")[2])
    if gap <= min(0.51 * 10**-places, 0.05 * abs(expected)):
        return "equal"
    return "near" if gap <= NEAR * abs(expected) else "different"


def significant_digits(number: float) -> int:
    return len(f"{abs(number):.9e}".partition("e")[0].replace(".", "").strip("0"))
