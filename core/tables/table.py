"""One table, held in DuckDB as a row for each cell, so that a sum may run down a column or across several."""

import re
import threading
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from core.readers.grid import Cell
from core.readers.workbooks.number_formats import display
from core.tables.query import Found, Operation, Query, Result

CELLS_RETURNED = 30
MOST_VALUES = 400
_LOCKED_DOWN: dict[str, Any] = {"threads": 1, "memory_limit": "600MB", "temp_directory": ""}
_AGGREGATES = {Operation.SUM: "sum", Operation.AVERAGE: "avg", Operation.LARGEST: "max", Operation.SMALLEST: "min"}
_AROUND_THE_DIGITS = re.compile(r"[-(\s]*([£$€¥₹]?)[-(\s]*[\d,.]+\s*(%?)\)?")


class Column(NamedTuple):
    number: int
    name: str
    kind: Literal["figure", "date", "text"]
    sample: Cell

    def shown(self, figure: float) -> str:
        """A computed figure, written as the column writes its own."""
        code = self.sample.style.number_format
        if self.kind == "date":
            return display(figure, "d mmmm yyyy")
        written = _AROUND_THE_DIGITS.fullmatch(self.sample.text)
        sign, percent = written.groups() if written else ("", "")
        figure = figure * 100 if percent else figure
        places = (
            0
            if figure == round(figure) and not (sign and "." in self.sample.text) and "." not in code
            else 2
            if sign or abs(figure) >= 100
            else 4
        )
        digits = f"{abs(figure):,.{places}f}"
        return f"{'-' * (figure < 0)}{sign}{digits.rstrip('0').rstrip('.') if places == 4 else digits}{percent}"


class Cells(NamedTuple):
    """One column's cells. A figure is NaN where the cell has none."""

    rows: Iterable[int]
    texts: list[str]
    figures: list[float]


class Table:
    """`totals` are the rows that add up others. They can be looked up, and are left out of whatever is computed."""

    def __init__(
        self, *, sheet: str, title: str, place: str, columns: list[Column], rows: range, totals: set[int],
        label: int, cells_of: Callable[[Column], Cells], written: dict[int, str] | None = None,
    ) -> None:  # fmt: skip
        self.sheet, self.title, self.place, self.rows, self.totals = sheet, title, place, rows, totals
        self.columns = {column.number: column for column in columns}
        self.label = label  # The column that names the rows.
        self.written = written or {}  # Of a document's table, each row's text.
        self.cells_of, self._lock = cells_of, threading.Lock()

    def values_like(self, beginnings: Iterable[str]) -> list[tuple[int, str, int]]:
        """Each column's values with a word that begins so, and how many rows hold each. The fullest matches first."""
        words = [rf"(?:^|[^a-z0-9]){re.escape(each)}" + r"\b" * each[-1].isdigit() for each in beginnings if each]
        if not words:
            return []
        return self._rows(
            "SELECT col, text, times FROM vocabulary WHERE regexp_matches(plain, $any) "
            "ORDER BY len(regexp_extract_all(plain, $any)) DESC, len(text), col, text LIMIT $most",
            {"any": "|".join(words), "most": MOST_VALUES},
        )

    def values_of(self, column: int) -> list[str]:
        """The commonest first."""
        sql = "SELECT text FROM vocabulary WHERE col = ? ORDER BY times DESC, text LIMIT ?"
        return [text for (text,) in self._rows(sql, [column, MOST_VALUES])]

    def holds(self, column: int, text: str) -> bool:
        return bool(self._rows("SELECT 1 FROM cells WHERE col = ? AND text = ? LIMIT 1", [column, text]))

    def span(self, column: int) -> tuple[float | None, float | None]:
        [(least, most)] = self._rows("SELECT min(figure), max(figure) FROM cells WHERE col = ?", [column])
        return least, most

    def run(self, query: Query) -> Result:
        chosen, values = self._chosen(query)
        cells = f"SELECT row, col, text, figure {chosen}"
        if query.by is not None:
            return self._by_group(query, chosen, values)
        figure = "NULL" if query.operation == Operation.VALUE else "count(DISTINCT row)"
        if query.operation in _AGGREGATES:
            figure = f"{_AGGREGATES[query.operation]}(figure)"
        elif query.operation == Operation.COUNT and query.columns:
            figure = "count(DISTINCT text)"
        [(result, rows)] = self._rows(f"SELECT {figure}, count(DISTINCT row) {chosen}", values)
        order = {Operation.LARGEST: "figure DESC, row LIMIT 1", Operation.SMALLEST: "figure, row LIMIT 1"}
        first = order.get(query.operation, f"row, col LIMIT {CELLS_RETURNED}")
        return Result(result, rows, [Found(*each) for each in self._rows(f"{cells} ORDER BY {first}", values)])

    def row(self, number: int) -> dict[int, str]:
        return dict(self._rows("SELECT col, text FROM cells WHERE row = ? ORDER BY col", [number]))

    def _chosen(self, query: Query) -> tuple[str, list[Any]]:
        """Every value goes in as a parameter."""
        columns = query.columns or (query.conditions[0].column if query.conditions else self.label,)
        tests, values = [f"col IN ({', '.join('?' * len(columns))})"], list[Any](columns)
        if query.operation in _AGGREGATES and query.columns:
            tests.append("figure IS NOT NULL")
        if query.operation != Operation.VALUE and self.totals:
            tests.append("NOT list_contains(?, row)")
            values.append(sorted(self.totals))
        for condition in query.conditions:
            test = "list_contains(?, text)" if condition.values else "figure BETWEEN ? AND ?"
            tests.append(f"row IN (SELECT row FROM cells WHERE col = ? AND {test})")
            ends = [
                -np.inf if condition.low is None else condition.low,
                np.inf if condition.high is None else condition.high,
            ]
            values += [condition.column, *([list(condition.values)] if condition.values else ends)]
        return f"FROM cells WHERE {' AND '.join(tests)}", values

    def _by_group(self, query: Query, chosen: str, values: list[Any]) -> Result:
        amount, order = (
            "sum(c.figure)" if query.columns else "count(*)",
            "DESC" * (query.operation == Operation.LARGEST),
        )
        groups = self._rows(
            f"SELECT g.text, {amount}, count(*), list(c.row ORDER BY c.row)[:{CELLS_RETURNED}] "
            f"FROM (SELECT row, figure {chosen}) c JOIN cells g ON g.row = c.row AND g.col = ? "
            f"GROUP BY g.text ORDER BY 2 {order}, 1 LIMIT 1",
            [*values, query.by],
        )
        if not groups:
            return Result(None, 0, [])
        [(name, figure, count, rows)] = groups
        return Result(figure, count, [Found(row, query.by or 0, name, None) for row in rows], name)

    def _rows(self, sql: str, values: Any) -> list[Any]:
        with self._lock:
            return list(self._engine.execute(sql, values).fetchall())

    @cached_property
    def _engine(self) -> Any:
        import duckdb

        engine = duckdb.connect(config=_LOCKED_DOWN)
        engine.execute("CREATE TABLE cells (row INTEGER, col INTEGER, text VARCHAR, figure DOUBLE)")
        for batch in _batches(self.columns.values(), len(self.rows)):
            parts = {column.number: self.cells_of(column) for column in batch}
            arrays = {
                "row": np.fromiter((row for part in parts.values() for row in part.rows), dtype=np.int32),
                "col": np.repeat(list(parts), [len(part.texts) for part in parts.values()]),
                "text": np.array([text for part in parts.values() for text in part.texts], dtype=object),
                "figure": np.array([figure for part in parts.values() for figure in part.figures], dtype=float),
            }
            engine.register("arriving", arrays)
            engine.execute("INSERT INTO cells SELECT * FROM arriving")
            engine.unregister("arriving")
        engine.execute(
            "CREATE TABLE vocabulary AS SELECT col, text, count(*) AS times, "
            r"strip_accents(lower(regexp_replace(text, '([a-z]{2})([A-Z][a-z])', '\1 \2', 'g'))) AS plain "
            "FROM cells WHERE len(text) <= 200 GROUP BY col, text; "
            "SET enable_external_access = false; SET lock_configuration = true"
        )
        return engine


def _batches(columns: Iterable[Column], rows: int) -> list[list[Column]]:
    """A long table goes in a column at a time, which keeps memory flat."""
    return [[column] for column in columns] if rows > 5000 else [list(columns)]
