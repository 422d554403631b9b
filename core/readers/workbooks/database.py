"""SQLite databases: each table as a sheet, and the schema as SQL. No view or trigger is run."""

import sqlite3
from contextlib import closing

from core.readers.decoding import clean, decode
from core.readers.grid import PLAIN, Cell, Sheet, Table
from core.readers.locators import Area
from core.readers.types import Code, Limits, Reading
from core.readers.workbooks.cells import number_cell, text_cell
from core.readers.workbooks.tables import BULK_ROWS


def read_database(reading: Reading, data: bytes, limits: Limits) -> None:
    with closing(sqlite3.connect(":memory:")) as database:
        # A database in memory cannot keep a write-ahead log, so the two bytes that ask for one are reset.
        database.deserialize(data[:18] + b"\x01\x01" + data[20:])
        database.text_factory = lambda text: text.decode() if text.isascii() else decode(text)
        database.executescript("PRAGMA trusted_schema = OFF; PRAGMA query_only = ON;")
        listing = "SELECT name, sql, type = 'table' AND rootpage > 0 FROM sqlite_master WHERE sql IS NOT NULL"
        entries = [entry for entry in database.execute(listing) if not entry[0].startswith("sqlite_")]
        for name in (name for name, _, is_table in entries if is_table):
            try:
                reading.sheets.append(_sheet(database, name))
            except sqlite3.DatabaseError:
                reading.missed(f"The table “{name}” is damaged, and could not be read.")
    if entries:
        schema = "\n\n".join(f"{sql};" for _, sql, _ in entries)
        reading.code.append(Code(language="sql", text=clean(schema), place="schema"))


def _sheet(database: sqlite3.Connection, name: str) -> Sheet:
    rows = database.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
    headings = {column: entry[0] for column, entry in enumerate(rows.description, 1)}
    sheet, row = Sheet(name=name), 1
    sheet.cells = {(1, column): Cell(1, column, "text", text, text) for column, text in headings.items()}
    for row, values in enumerate(rows, 2):
        for column, value in enumerate(values, 1):
            if cell := _cell(row, column, value):
                sheet.cells[row, column] = cell
    area = Area(1, 1, row, len(headings))
    sheet.tables = [Table(area=area, header_rows=1, headings=headings, label_column=1, bulk=row > BULK_ROWS + 1)]
    return sheet


def _cell(row: int, column: int, value: int | float | str | bytes | None) -> Cell | None:
    if isinstance(value, int):
        return Cell(row, column, "number", value, str(value))
    if isinstance(value, float):
        return number_cell(row, column, value, "", PLAIN)
    return text_cell(row, column, f"({len(value):,} bytes of data)" if isinstance(value, bytes) else value or "")
