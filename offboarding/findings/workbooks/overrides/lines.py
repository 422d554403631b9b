"""Typed numbers that carry on, or interrupt, the formulas in their row or column."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from core.formulas import Evaluator, Pattern, Reference, Run, Workbook
from core.readers.grid import Position
from core.readers.types import Cell, Sheet
from offboarding.findings.workbooks.overrides.override import (
    Override,
    agreement,
    feeds_own_inputs,
    figure,
    inputs_at,
    is_typed_number,
    is_words,
    significant_digits,
)

SHORT_GAP = 3  # So many typed cells between like formulas are a gap in them, however few the formulas.
TELLING_DIGITS = 4  # A number this long does not equal a formula's result by chance.
PLAUSIBLE = 0.25  # How far from a formula's result a figure beside it may be, and still be the same quantity.
FAIR_SHARE = 0.25
PATIENCE = 500  # Cells that a formula fails to explain, one after another, before only gaps are tried with it.


class Stretch(NamedTuple):
    """The cells that follow a formula along a line, in either direction, up to the next formula."""

    source: Cell
    run: Run
    cells: list[Cell]
    end: Run | None
    vertical: bool

    @property
    def pattern(self) -> Pattern:
        return self.run.pattern

    @property
    def is_enclosed(self) -> bool:
        return self.end is not None and self.end.pattern is self.pattern

    @property
    def run_length(self) -> int:
        return self.run.range.height if self.vertical else self.run.range.width


class Trial(NamedTuple):
    """The source's formula, tried in a typed cell that it could stand in."""

    override: Override
    has_all_inputs: bool
    non_zero_inputs: int

    @property
    def position(self) -> Position:
        return self.override.cell.row, self.override.cell.column

    @property
    def is_plausible(self) -> bool:
        typed, expected = self.override.cell.number or 0, self.override.expected or 0
        return self.non_zero_inputs > 1 and abs(typed - expected) < PLAUSIBLE * abs(expected)

    @property
    def agrees(self) -> bool:
        return self.override.agreement in ("equal", "near")


def along_lines(workbook: Workbook, evaluator: Evaluator, sheet: Sheet) -> Iterator[Override]:
    misses: Counter[tuple[Pattern, bool]] = Counter()
    sideways: dict[tuple[Run, bool], list[list[Trial]]] = defaultdict(list)
    for stretch in _stretches(workbook, sheet):
        is_gap = _is_gap(stretch)
        key = stretch.pattern, stretch.vertical
        if misses[key] > PATIENCE and not is_gap:
            continue
        trials, tried = _try(workbook, evaluator, stretch)
        found = _explained(trials, tried)
        if len(trials) == tried and is_gap:
            found += [trial for trial in trials if trial.has_all_inputs or stretch.is_enclosed]
        elif len(trials) == tried and _carries_on(stretch, trials):
            found += trials
        found = [trial for trial in found if not feeds_own_inputs(workbook, stretch.pattern, *trial.position)]
        misses[key] = 0 if found else misses[key] + tried
        if is_gap or not _reads_own_line(stretch):
            yield from (trial.override for trial in found)
        elif trials:
            sideways[stretch.run, stretch.vertical].append(found)
    # Tried beside each of a thousand rows, a formula will match some by chance. It has to match a fair share.
    for attempts in sideways.values():
        if sum(map(bool, attempts)) >= FAIR_SHARE * len(attempts):
            yield from (trial.override for found in attempts for trial in found)


def _stretches(workbook: Workbook, sheet: Sheet) -> Iterator[Stretch]:
    rows: dict[int, list[Cell]] = defaultdict(list)
    columns: dict[int, list[Cell]] = defaultdict(list)
    for cell in sheet.cells.values():
        rows[cell.row].append(cell)
        columns[cell.column].append(cell)
    for vertical, lines in ((True, columns), (False, rows)):
        for line in lines.values():
            # A formula that reads no cells, such as =12+30, is a typed figure with its working shown.
            formulas = [
                (index, run)
                for index, cell in enumerate(line)
                if cell.formula and (run := workbook.run_at(sheet.name, cell.row, cell.column))
                if run.pattern.references
            ]
            stops: list[tuple[int, Run | None]] = [(-1, None), *formulas, (len(line), None)]
            for (start, before), (stop, after) in pairwise(stops):
                between = line[start + 1 : stop]
                if not any(map(is_typed_number, between)):
                    continue
                if before:
                    yield from _near_and_far(Stretch(line[start], before, between, after, vertical))
                if after:
                    backwards = between[::-1]
                    yield from _near_and_far(Stretch(line[stop], after, backwards, before, vertical))


def _near_and_far(stretch: Stretch) -> Iterator[Stretch]:
    """Down a column, the cells up to the next heading are also a stretch of their own."""
    near = list(takewhile(lambda cell: not is_words(cell), stretch.cells)) if stretch.vertical else []
    if 0 < len(near) < len(stretch.cells):
        yield stretch._replace(cells=near, end=None)
    yield stretch


def _try(workbook: Workbook, evaluator: Evaluator, stretch: Stretch) -> tuple[list[Trial], int]:
    """The trials in cells that the formula fits, and the number of cells tried."""
    pattern, trials, tried, misses = stretch.pattern, [], 0, 0
    typed = list(filter(is_typed_number, stretch.cells))
    usual = inputs_at(workbook, pattern, stretch.source.row, stretch.source.column) if typed else None
    for cell in typed:
        if usual is None or misses > PATIENCE:
            break
        tried, misses = tried + 1, misses + 1
        inputs = inputs_at(workbook, pattern, cell.row, cell.column)
        if inputs and inputs.are_like(usual):
            expected = evaluator.value(pattern, cell.row, cell.column)
            override = Override(pattern.sheet, cell, pattern, expected, agreement(cell, expected))
            trials.append(Trial(override, inputs.are_as_full_as(usual), inputs.non_zero))
            misses = 0 if trials[-1].agrees else misses
    return trials, tried


def _explained(trials: list[Trial], tried: int) -> list[Trial]:
    """The trials whose values show that the formula was once there, or was worked by hand."""
    # With one input, a "result" may be only the same figure written twice.
    agreeing = [trial for trial in trials if trial.agrees and trial.non_zero_inputs > 1]
    equal = [trial for trial in agreeing if trial.override.agreement == "equal"]
    if equal and 2 * len(agreeing) >= tried:
        return [trial for trial in trials if trial.agrees]
    # All but the first figure of a series, such as years that go up by one.
    is_series = len(trials) >= max(2, tried - 1) and all(trial.override.agreement == "equal" for trial in trials)
    if is_series and not _is_link(trials[0].override.pattern):
        return trials
    return [trial for trial in equal if significant_digits(figure(trial.override.cell)) >= TELLING_DIGITS]


def _is_gap(stretch: Stretch) -> bool:
    """Whether the place alone says that the formula belongs: amid its copies, or at either end of many."""
    if len(stretch.cells) > PATIENCE or any(map(is_words, stretch.cells)):
        return False
    length = stretch.run_length
    if _reads_own_line(stretch):
        # Between subtotals down a column lie their inputs. Only a running balance has gaps.
        return stretch.is_enclosed and length > SHORT_GAP >= len(stretch.cells)
    if stretch.is_enclosed:
        return len(stretch.cells) <= max(SHORT_GAP, length) and (length > 1 or not _is_link(stretch.pattern))
    is_adjoining = abs(stretch.cells[-1].row - stretch.source.row) == len(stretch.cells)
    return is_adjoining and 2 * len(stretch.cells) < length


def _carries_on(stretch: Stretch, trials: list[Trial]) -> bool:
    """Whether the typed cells finish a line of formulas with the figures it would give, or a few near them."""
    if _is_link(stretch.pattern) or _reads_own_line(stretch) or any(map(is_words, stretch.cells)):
        return False
    if not all(trial.has_all_inputs for trial in trials):
        return False
    if all(trial.override.agreement in ("equal", "trivial") for trial in trials):
        return True
    return len(trials) <= stretch.run_length and all(trial.is_plausible for trial in trials)


def _is_link(pattern: Pattern | None) -> bool:
    return pattern is not None and isinstance(pattern.tree, Reference)


def _reads_own_line(stretch: Stretch) -> bool:
    pattern = stretch.pattern
    for reference in pattern.references:
        first, last = reference.first, reference.last
        if reference.sheet != pattern.sheet:
            continue
        if stretch.vertical and first.column <= pattern.column <= last.column and not last.row_fixed:
            return True
        if not stretch.vertical and first.row <= pattern.row <= last.row and not last.column_fixed:
            return True
    return False
