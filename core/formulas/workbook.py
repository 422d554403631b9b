"""A workbook's formulas, gathered into runs: rectangles of cells that are copies of one formula.

Everything built on this works run by run, so a column of 100,000 like formulas costs about as much as one.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from core.formulas.names import Names
from core.formulas.references import Range, Reference, rectangles
from core.formulas.relative import relative_form, shift
from core.formulas.syntax import Call, Name, Node, parse, walk
from core.readers.grid import Position
from core.readers.types import Cell, Reading, Sheet

# These ask where a range is, not what it holds.
_PLACE_FUNCTIONS = frozenset({"ROW", "ROWS", "COLUMN", "COLUMNS", "CELL", "SHEET", "ISFORMULA", "FORMULATEXT"})
_NAME_DEPTH = 3


@dataclass(eq=False, slots=True)
class Pattern:
    """One formula and all its copies on a sheet. The tree and references are those of the copy at (row, column)."""

    sheet: str
    row: int
    column: int
    formula: str
    form: str  # The relative form, which all copies share.
    tree: Node | None
    references: tuple[Reference, ...]  # Within this workbook, names included, each with its sheet filled in.
    size: int = 0

    def at(self, row: int, column: int) -> str:
        """The formula as a copy in this cell would read."""
        return shift(self.formula, row - self.row, column - self.column)

    def on_sheet(self, sheet: str) -> "Pattern":
        """The same formula, pasted into the same cells of another sheet."""
        references = tuple(ref._replace(sheet=sheet) if ref.sheet == self.sheet else ref for ref in self.references)
        return replace(self, sheet=sheet, references=references)

    def inputs(self, row: int, column: int) -> list[Range]:
        """What a copy in this cell reads."""
        return [ref.at(ref.sheet, row - self.row, column - self.column) for ref in self.references]


@dataclass(eq=False, slots=True)
class Run:
    range: Range
    pattern: Pattern

    def inputs(self) -> list[Range]:
        """For each of the pattern's references, all the cells that any formula of the run reads through it."""
        firsts = self.pattern.inputs(self.range.top, self.range.left)
        if self.range.size == 1:
            return firsts
        lasts = self.pattern.inputs(self.range.bottom, self.range.right)
        return [first.joined(last) for first, last in zip(firsts, lasts, strict=True)]


class Workbook:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.names = Names(reading)
        self.sheets = {sheet.name: sheet for sheet in reading.sheets}
        self.patterns: list[Pattern] = []
        self.runs: list[Run] = []
        self._spellings = {name.casefold(): name for name in self.sheets}
        self._runs_by_cell: dict[str, dict[Position, Run]] = {}
        for sheet in reading.sheets:
            self._gather(sheet)

    def cell(self, sheet: str, row: int, column: int) -> Cell | None:
        return self.sheets[sheet].cells.get((row, column))

    def run_at(self, sheet: str, row: int, column: int) -> Run | None:
        return self._runs_by_cell[sheet].get((row, column))

    def pattern_at(self, sheet: str, row: int, column: int) -> Pattern | None:
        run = self._runs_by_cell[sheet].get((row, column))
        return run.pattern if run else None

    def sheet_of(self, reference: Reference, home: str) -> str | None:
        """The name of the sheet that a reference means, or None where it is not one sheet of this workbook."""
        return None if reference.book else self._spellings.get((reference.sheet or home).casefold())

    def cells_in(self, area: Range) -> Iterator[Cell]:
        """The cells that hold something, column by column. The cost follows their number, not the range's size."""
        if area.size == 1:
            if cell := self.cell(area.sheet, area.top, area.left):
                yield cell
            return
        cells = self.sheets[area.sheet].cells
        for column, rows in _columns_within(self._filled_rows[area.sheet], area):
            for index in range(bisect_left(rows, area.top), bisect_left(rows, area.bottom + 1)):
                yield cells[rows[index], column]

    def runs_in(self, area: Range) -> Iterator[Run]:
        """Each run that overlaps the range, once."""
        for column, runs in _columns_within(self._runs_by_column[area.sheet], area):
            for index in range(bisect_left(runs, area.top, key=lambda run: run.range.bottom), len(runs)):
                run = runs[index]
                if run.range.top > area.bottom:
                    break
                if column == max(run.range.left, area.left):
                    yield run

    def _gather(self, sheet: Sheet) -> None:
        copies: dict[str, list[Position]] = defaultdict(list)
        for position, cell in sheet.cells.items():
            if cell.formula:
                copies[relative_form(cell.formula, *position)].append(position)
        runs = []
        for form, positions in copies.items():
            row, column = positions[0]
            formula = sheet.cells[row, column].formula
            tree = parse(formula)
            references = tuple(dict.fromkeys(self._references(tree, sheet.name, row, 0)))
            pattern = Pattern(sheet.name, row, column, formula, form, tree, references, len(positions))
            self.patterns.append(pattern)
            runs += [Run(area, pattern) for area in rectangles(sheet.name, positions)]
        self.runs += sorted(runs, key=lambda run: run.range)
        self._runs_by_cell[sheet.name] = {position: run for run in runs for position in run.range.positions()}

    def _references(self, tree: Node | None, sheet: str, row: int, depth: int) -> Iterator[Reference]:
        for node, parents in walk(tree) if tree else ():
            if parents and isinstance(parents[-1], Call) and parents[-1].name in _PLACE_FUNCTIONS:
                continue
            if isinstance(node, Reference) and not node.book:
                yield from (node._replace(sheet=name) for name in self._sheets_between(node.sheet or sheet))
            elif isinstance(node, Name) and depth < _NAME_DEPTH:
                yield from self._references(self.names.resolve(node.text, sheet, row), sheet, row, depth + 1)

    def _sheets_between(self, span: str) -> list[str]:
        """One sheet, or those of a span such as Jan:Dec."""
        ends = [self._spellings.get(end.casefold(), "") for end in span.split(":")]
        if len(ends) == 1 or not all(ends):
            return ends if all(ends) else []
        order = list(self.sheets)
        return order[order.index(ends[0]) : order.index(ends[-1]) + 1]

    @cached_property
    def _filled_rows(self) -> dict[str, dict[int, list[int]]]:
        index: dict[str, dict[int, list[int]]] = {name: defaultdict(list) for name in self.sheets}
        for name, sheet in self.sheets.items():
            for row, column in sorted(sheet.cells):
                index[name][column].append(row)
        return index

    @cached_property
    def _runs_by_column(self) -> dict[str, dict[int, list[Run]]]:
        index: dict[str, dict[int, list[Run]]] = {name: defaultdict(list) for name in self.sheets}
        for run in self.runs:
            for column in range(run.range.left, run.range.right + 1):
                index[run.range.sheet][column].append(run)
        return index


def _columns_within(index: dict[int, list], area: Range) -> list[tuple[int, list]]:
    columns = range(area.left, area.right + 1) if area.width < len(index) else sorted(index)
    return [(column, index[column]) for column in columns if column in index and area.left <= column <= area.right]
