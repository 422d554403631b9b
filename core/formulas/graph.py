"""Which formulas depend on which cells. The graph joins runs and ranges, never single cells."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

import numpy as np

from core.formulas.references import LAST_COLUMN, LAST_ROW, Range, Reference
from core.formulas.workbook import Run, Workbook

# How many ranges one walk follows. Its callers want to name a few results, not to list them all.
MAX_STEPS = 400


class Graph:
    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self._readers: dict[str, list[tuple[Run, Reference]]] = defaultdict(list)
        edges: dict[str, list[tuple[int, ...]]] = defaultdict(list)
        for run in workbook.runs:
            for reference, area in zip(run.pattern.references, run.inputs(), strict=True):
                self._readers[area.sheet].append((run, reference))
                edges[area.sheet].append(area[1:])
        self._edges = {sheet: np.array(areas, dtype=np.int32).T.copy() for sheet, areas in edges.items()}

    def readers(self, area: Range) -> Iterator[tuple[Run, Range]]:
        """The runs that read some of this range directly, each with the part of it that does."""
        if area.sheet not in self._edges:
            return
        tops, lefts, bottoms, rights = self._edges[area.sheet]
        touching = (tops <= area.bottom) & (bottoms >= area.top) & (lefts <= area.right) & (rights >= area.left)
        for index in np.flatnonzero(touching):
            run, reference = self._readers[area.sheet][index]
            yield run, _part_reading(run, reference, area)

    def reach(self, areas: Iterable[Range]) -> dict[Run, Range]:
        """The runs that these ranges feed, directly or not, nearest first."""
        reached: dict[Run, Range] = {}
        waiting = deque(areas)
        for _ in range(MAX_STEPS):
            if not waiting or len(reached) > MAX_STEPS:
                break
            for run, part in self.readers(waiting.popleft()):
                known = reached.get(run)
                if known and known.joined(part) == known:
                    continue
                # A run reached twice, as a running total is, is taken whole rather than cell by cell.
                reached[run] = run.range if known else part
                waiting.append(reached[run])
                if len(reached) > MAX_STEPS:
                    break
        return reached

    def results(self, areas: Iterable[Range]) -> list[Range]:
        """The formulas that these ranges end up in: first those that nothing else reads, and single totals."""
        reached = self.reach(areas)

        def rank(run: Run) -> tuple[bool, bool, bool]:
            is_read = any(reader is not run for reader, _ in self.readers(reached[run]))
            return self.workbook.sheets[run.range.sheet].hidden, is_read, run.range.size > 1

        furthest_first = reversed(reached)
        return [reached[run] for run in sorted(furthest_first, key=rank)]


def _part_reading(run: Run, reference: Reference, area: Range) -> Range:
    first, last, pattern = reference.first, reference.last, run.pattern
    rows = (first.row, first.row_fixed), (last.row, last.row_fixed)
    columns = (first.column, first.column_fixed), (last.column, last.column_fixed)
    up, down = _moves_touching(rows, area.top, area.bottom, LAST_ROW)
    back, on = _moves_touching(columns, area.left, area.right, LAST_COLUMN)
    part = Range(pattern.sheet, pattern.row + up, pattern.column + back, pattern.row + down, pattern.column + on)
    return run.range.overlap(part) or run.range


def _moves_touching(ends: Iterable[tuple[int, bool]], low: int, high: int, most: int) -> tuple[int, int]:
    """The least and the most that a span can be copied along one axis and still touch low..high."""
    # Where the ends meet, as in $A$1:A1, the fixed one is the start.
    (start, start_fixed), (end, end_fixed) = sorted(ends, key=lambda end: (end[0], not end[1]))
    return (-most if end_fixed else low - end), (most if start_fixed else high - start)
