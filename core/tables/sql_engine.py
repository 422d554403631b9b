"""The process that `select` works in. It reads one request, and writes the rows or what was wrong."""

import json
import signal
import sys
from decimal import Decimal
from typing import Any

import duckdb
import numpy as np

from core.readers.child import cap_memory

LONGEST_TEXT = 300
LONGEST_LIST = 20
MOST_COLUMNS = 60
ROOM_FOR_THE_PROGRAM_MB = 1500
_READ_AS = {
    "INTEGER": "CAST(v AS INTEGER)",
    "VARCHAR": "nullif(CAST(v AS VARCHAR), '')",
    "DOUBLE": "CASE WHEN isfinite(v) THEN v END",
    "DATE": "CASE WHEN v BETWEEN 0 AND 2958465 THEN DATE '1899-12-30' + CAST(floor(v) AS INTEGER) END",
}


def serve() -> None:
    request = json.load(sys.stdin)
    if hasattr(signal, "alarm"):  # For when the parent, which keeps the time, has been killed.
        signal.alarm(int(request["seconds"]) + 5)
    # The engine's own limit does not count every allocation.
    cap_memory(request["memory_mb"] + ROOM_FOR_THE_PROGRAM_MB)
    engine = duckdb.connect(config={"threads": 1, "memory_limit": f"{request['memory_mb']}MB", "temp_directory": ""})
    for name, columns in request.pop("tables").items():
        _load(engine, name, columns)
    engine.execute("SET enable_external_access = false; SET python_enable_replacements = false")
    engine.execute("SET enable_progress_bar = false; SET lock_configuration = true")
    try:
        reply = _selected(engine, request["sql"], request["rows"])
    except duckdb.Error as error:
        reply = {"error": str(error)[:600]}
    json.dump(reply, sys.stdout)


def _load(engine: Any, table: str, columns: list[tuple[str, str, list[Any]]]) -> None:
    arrays, parts = {}, []
    for place, (name, kind, values) in enumerate(columns):
        is_text = kind == "VARCHAR"
        arrays[f"c{place}"] = np.array([v or "" for v in values], dtype=object) if is_text else np.array(values, float)
        parts.append(f'{_READ_AS[kind].replace("v", f"c{place}")} AS "{name}"')
    engine.register("arriving", arrays)
    engine.execute(f'CREATE TABLE "{table}" AS SELECT {", ".join(parts)} FROM arriving')
    engine.unregister("arriving")


def _selected(engine: Any, sql: str, most: int) -> dict[str, Any]:
    statements = engine.extract_statements(sql)
    if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
        return {"error": "Only one SELECT statement can be run."}
    result = engine.execute(statements[0])
    names = [column[0][:LONGEST_TEXT] for column in result.description]
    if len(names) > MOST_COLUMNS:
        return {"error": f"Select at most {MOST_COLUMNS} columns."}
    return {"names": names, "rows": [list(map(_plain, row)) for row in result.fetchmany(most + 1)]}


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_plain, value[:LONGEST_LIST]), *["…"] * (len(value) > LONGEST_LIST)]
    if isinstance(value, float | Decimal):
        return float(f"{value:.13g}")  # Without the noise of adding binary fractions.
    if value is None or isinstance(value, int):
        return value
    return text if len(text := str(value)) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
