"""What a workbook's figures would be after a change. A spreadsheet engine works them out in a limited child process.

Only the formulas that the change reaches are calculated; every other cell keeps its stored value. A figure counts only
where the engine gives the stored value before the change.
"""

import re
import subprocess
from collections.abc import Iterable, Sequence
from math import isclose
from typing import Any, NamedTuple

from core.formulas.graph import Graph
from core.formulas.references import Range
from core.isolation import reply_from_child
from core.readers.types import Limits, Reading

Place = tuple[str, int, int]
MOST_CELLS = 300_000
SECONDS = 20


class Trial(NamedTuple):
    changes: Sequence[tuple[str, int, int, str]]  # Each a place and its new formula.
    watched: Sequence[Place]


def recalculate(reading: Reading, graph: Graph, trials: Sequence[Trial]) -> list[dict[Place, float]]:
    """For each trial by itself, the new values of the watched cells. Those that cannot be worked out are left out."""
    cells = {(sheet.name, *at): cell for sheet in reading.sheets for at, cell in sheet.cells.items()}
    if not trials or len(cells) > MOST_CELLS:
        return [{} for _ in trials]
    changed = [Range.cell(*change[:3]) for trial in trials for change in trial.changes]
    reached = {(run.range.sheet, *at) for run in graph.reach(changed) for at in run.range.positions()}
    reached |= {
        place for trial in trials for change in trial.changes if (place := change[:3]) in cells and cells[place].formula
    }
    request = {
        "memory_mb": Limits().memory_mb,
        "sheets": [sheet.name for sheet in reading.sheets],
        "tables": list(_tables(reading)),
        "values": [(*place, cell.value) for place, cell in cells.items() if cell.value is not None],
        "formulas": [(*place, _without_names(reading, cells[place].formula)) for place in reached & cells.keys()],
        "trials": [
            ([(*change[:3], _without_names(reading, change[3])) for change in trial.changes], trial.watched)
            for trial in trials
        ],
    }
    return [
        {
            place: after
            for place, (before, after) in zip(trial.watched, results, strict=False)
            if None not in (before, after) and isclose(before, cells[place].number or 0, rel_tol=1e-6, abs_tol=1e-9)
        }
        for trial, results in zip(trials, _in_a_child(request) or [[]] * len(trials), strict=True)
    ]


def _tables(reading: Reading) -> Iterable[tuple[Any, ...]]:
    for sheet in reading.sheets:
        for name, area in sheet.named_tables.items():
            headings = [sheet.cells.get((area.top, column)) for column in range(area.left, area.right + 1)]
            corners = (area.top, area.left, area.bottom, area.right)
            yield (
                name,
                sheet.name,
                corners,
                [cell.text if cell else "" for cell in headings],
                name.casefold() in sheet.totals_rows,
            )


def _without_names(reading: Reading, formula: str) -> str:
    for name in (name for name in reading.defined_names if name.name in formula):
        formula = re.sub(
            rf"(?<![\w.\"\[]){re.escape(name.name)}(?![\w.(!\"])", f"({name.refers_to})".replace("\\", ""), formula
        )
    return formula


def _in_a_child(request: dict[str, Any]) -> list[Any]:
    """Nothing where the engine fails or takes too long: the finding then stands without a cost."""
    try:
        return list(reply_from_child("core.formulas.engine", request, SECONDS))
    except subprocess.SubprocessError:
        return []
