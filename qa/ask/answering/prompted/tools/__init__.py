"""Read-only look-ups in a workspace. Each takes a member and typed arguments, and shows only what that member may see.

They know nothing of a model's loop. What they cannot do, they raise as a `Problem`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from core.access import Member
from qa.ask.answering.prompted.tools.cells import Recalculate, TraceCell, recalculate_cells, trace_cell
from qa.ask.answering.prompted.tools.files import ListFiles, ReadFile, Search, list_files, read_file, search_passages
from qa.ask.answering.prompted.tools.job_map import ReadJobMap, read_job_map
from qa.ask.answering.prompted.tools.shown import Arguments, Shown
from qa.ask.answering.prompted.tools.tables import QueryTables, query_tables


class LookUp(NamedTuple):
    arguments: type[Arguments]  # Its docstring describes the tool.
    run: Callable[[Member, Any], Shown]


TOOLS = {
    "search": LookUp(Search, search_passages),
    "read_file": LookUp(ReadFile, read_file),
    "list_files": LookUp(ListFiles, list_files),
    "read_job_map": LookUp(ReadJobMap, read_job_map),
    "query_tables": LookUp(QueryTables, query_tables),
    "trace_cell": LookUp(TraceCell, trace_cell),
    "recalculate": LookUp(Recalculate, recalculate_cells),
}
