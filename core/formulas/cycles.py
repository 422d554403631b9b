"""Circular references. Runs that cannot be in a loop are peeled away first; only the rest are walked cell by cell."""

from collections import defaultdict
from collections.abc import Iterator

from core.formulas.references import Range
from core.formulas.workbook import Run, Workbook

Place = tuple[str, int, int]

# Keeps the search linear where many formulas each read a different long range of formulas.
STEPS_PER_FORMULA = 20
SPARE_STEPS = 200_000


def find_cycles(workbook: Workbook) -> list[list[Range]]:
    """Loops of cells, each cell reading the next. Copies of the same loop are given once."""
    budget = SPARE_STEPS + STEPS_PER_FORMULA * sum(pattern.size for pattern in workbook.patterns)
    suspects = _suspects(workbook, budget)
    search = _Search(workbook, suspects, budget)
    for run in workbook.runs:
        if run in suspects:
            for row, column in run.range.positions():
                search.start((run.range.sheet, row, column))
    return list(search.loops.values())


def _suspects(workbook: Workbook, budget: int) -> set[Run]:
    """The runs on a loop of runs, or between two. A running balance is one, though none of its cells is circular."""
    reads: dict[Run | Range, set[Run | Range]] = {}
    for run in workbook.runs:
        reads[run] = set(areas := run.inputs())
        for area in areas:
            if area not in reads:
                reads[area] = set(workbook.runs_in(area)) if budget > 0 else set()
                budget -= len(reads[area])
    read_by: dict[Run | Range, set[Run | Range]] = defaultdict(set)
    for node, inputs in reads.items():
        for source in inputs:
            read_by[source].add(node)
    loose = [node for node, inputs in reads.items() if not inputs or not read_by[node]]
    while loose:
        node = loose.pop()
        for edges, reverse in ((reads, read_by), (read_by, reads)):
            for other in edges.pop(node, ()):
                if other in reverse:
                    reverse[other].discard(node)
                    if not reverse[other]:
                        loose.append(other)
    return {node for node in reads if isinstance(node, Run)}


class _Search:
    def __init__(self, workbook: Workbook, suspects: set[Run], budget: int) -> None:
        self.workbook, self.suspects, self.budget = workbook, suspects, budget
        self.done: set[Place] = set()
        self.loops: dict[object, list[Range]] = {}

    def start(self, place: Place) -> None:
        path = {} if place in self.done else {place: self.inputs(place)}
        while path and self.budget > 0:
            self.budget -= 1
            here = next(reversed(path))
            following = next(path[here], None)
            if following is None:
                self.done.add(path.popitem()[0])
            elif following in path:
                self.record(list(path), following)
            elif following not in self.done:
                path[following] = self.inputs(following)

    def record(self, path: list[Place], start: Place) -> None:
        self.budget -= len(path)
        loop = path[path.index(start) :]
        patterns = frozenset(run.pattern for place in loop if (run := self.workbook.run_at(*place)))
        self.loops.setdefault(patterns, [Range.cell(*place) for place in loop])

    def inputs(self, place: Place) -> Iterator[Place]:
        run = self.workbook.run_at(*place)
        for area in run.pattern.inputs(place[1], place[2]) if run else ():
            for source in self.workbook.runs_in(area):
                self.budget -= 1
                if source in self.suspects and (part := source.range.overlap(area)):
                    yield from ((area.sheet, row, column) for row, column in part.positions())
