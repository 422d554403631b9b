"""Somebody else's SQL over whole tables. It runs in a child process, which holds those tables and nothing more."""

import re
import subprocess
from collections.abc import Mapping
from typing import Any, NamedTuple

from core.errors import Problem
from core.isolation import reply_from_child
from core.readers.locators import column_letters
from core.tables.table import Column, Table

ROW_NUMBER = "row_no"
SQL_TYPES = {"figure": "DOUBLE", "date": "DATE", "text": "VARCHAR"}
SECONDS = 20
MEMORY_MB = 500
MOST_ROWS = 60
MOST_CELLS = 5_000_000


class Selected(NamedTuple):
    names: list[str]
    rows: list[list[Any]]
    has_more: bool


def sql_columns(table: Table) -> dict[str, Column]:
    """By their headings, made distinct."""
    named: dict[str, Column] = {}
    taken = {ROW_NUMBER}
    for number, column in table.columns.items():
        name = " ".join(re.sub(r'["\x00-\x1f]', " ", column.name).split())[:80] or f"column {column_letters(number)}"
        while name.casefold() in taken:
            name += f" {number}"
        taken.add(name.casefold())
        named[name] = column
    return named


def select(tables: Mapping[str, Table], sql: str) -> Selected:
    """Each table has a column for each heading, and `row_no`. Its total rows are left out. Raises Problem."""
    wide = {name: _wide(table, sql) for name, table in tables.items()}
    request = {"tables": wide, "sql": sql, "rows": MOST_ROWS, "memory_mb": MEMORY_MB, "seconds": SECONDS}
    try:
        reply = reply_from_child("core.tables.sql_engine", request, SECONDS)
    except subprocess.TimeoutExpired:
        raise Problem(f"The query took more than {SECONDS} seconds. Ask for less.") from None
    except subprocess.SubprocessError:
        raise Problem("The query was stopped, most likely for needing too much memory. Ask for less.") from None
    if "error" in reply:
        raise Problem(reply["error"])
    return Selected(reply["names"], reply["rows"][:MOST_ROWS], len(reply["rows"]) > MOST_ROWS)


def _wide(table: Table, sql: str) -> list[tuple[str, str, list[Any]]]:
    """Each column's name, type and values. Of a huge table, only the columns that the query names."""
    columns = sql_columns(table)
    if len(columns) * len(table.rows) > MOST_CELLS:
        columns = {name: column for name, column in columns.items() if name.casefold() in sql.casefold()}
    if not columns or len(columns) * len(table.rows) > MOST_CELLS:
        raise Problem("That table is too large to query whole. Name a few of its columns.")
    values: dict[str, dict[int, Any]] = {}
    for name, column in columns.items():
        cells = table.cells_of(column)
        values[name] = dict(zip(cells.rows, cells.texts if column.kind == "text" else cells.figures, strict=True))
    rows = sorted(set[int]().union(*values.values()) - table.totals)
    own = [(name, SQL_TYPES[column.kind], list(map(values[name].get, rows))) for name, column in columns.items()]
    return [(ROW_NUMBER, "INTEGER", rows), *own]
