"""Finding the table in a spreadsheet that a person has filled in, rearranged and saved their own way."""

import re
from collections import defaultdict

from pydantic import BaseModel

from core.errors import Problem
from core.readers.grid import Cell, Sheet
from core.readers.types import Reading
from qa.ledger.stamps import FIELDS, STAMP, holds
from qa.sheets.columns import COLUMNS, unguard, wording

MOST_ROWS = 20_000
HEADER_WITHIN = 50
_REFERENCE = re.compile(rf"(?P<key>\S+)/(?P<stamp>{STAMP.pattern})")


class SheetRow(BaseModel):
    """`cells` holds what is filled in, by field. A blank cell never erases anything."""

    place: str
    key: str = ""
    stamp: str = ""
    cells: dict[str, str]


def _plain(heading: str) -> str:
    return wording(re.sub(r"[(（].*", "", heading)).replace(" ", "")


_FIELD_OF = {_plain(name): column.field for column in COLUMNS for name in (column.heading, *column.other_headings)}


def sheet_rows(reading: Reading) -> list[SheetRow]:
    """The rows under the headings, on every visible sheet that has them."""
    if reading.status == "refused":
        raise Problem(f"{reading.name} could not be read. {' '.join(reading.notes)}")
    if not reading.sheets:
        raise Problem(f"{reading.name} is not a spreadsheet. Send back the exported table as xlsx or csv.")
    sheets = [sheet for sheet in reading.sheets if not sheet.hidden]
    tables = [(sheet, rows) for sheet in sheets if (rows := _rows_of(sheet, named=len(sheets) > 1)) is not None]
    if not tables:
        raise Problem(f"{reading.name} has no row of headings with “Question” and “Answer”. Start from an export.")
    found = [row for _, rows in tables for row in rows]
    if len(found) > MOST_ROWS:
        raise Problem(f"{reading.name} has {len(found):,} rows, and at most {MOST_ROWS:,} can be imported at once.")
    return found


def _rows_of(sheet: Sheet, *, named: bool) -> list[SheetRow] | None:
    lines: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), cell in sheet.cells.items():
        if text := _typed(cell):
            lines[row][column] = text
    header = next((row for row in list(lines)[:HEADER_WITHIN] if _is_header(lines[row])), None)
    if header is None:
        return None
    fields = _fields(lines[header])
    if twice := {field for field in fields.values() if list(fields.values()).count(field) > 1}:
        heading = next(column.heading for column in COLUMNS if column.field in twice)
        raise Problem(f"Row {header} has two columns headed “{heading}”. Rename or remove one of them.")
    return [
        _row(f"{sheet.name}, row {row}" if named else f"Row {row}", line, fields)
        for row, line in lines.items()
        if row > header and any(wording(line.get(column, "")) for column in fields) and not _is_header(line)
    ]


def _fields(line: dict[int, str]) -> dict[int, str]:
    return {column: field for column, text in line.items() if len(text) < 80 and (field := _FIELD_OF.get(_plain(text)))}


def _is_header(line: dict[int, str]) -> bool:
    fields = set(_fields(line).values())
    return "answer" in fields and not fields.isdisjoint({"text", "reference"})


def _row(place: str, line: dict[int, str], fields: dict[int, str]) -> SheetRow:
    cells = {field: line[column] for column, field in fields.items() if column in line}
    reference = _REFERENCE.fullmatch(cells.pop("reference", "").lower())
    key, stamp = reference.groups() if reference else ("", "")
    # An apostrophe is taken out only where the export may have put it in.
    cells = {
        field: text if field in FIELDS and holds(stamp, field, text) else unguard(text) for field, text in cells.items()
    }
    return SheetRow(place=place, key=key, stamp=stamp, cells=cells)


def _typed(cell: Cell) -> str:
    """A spreadsheet takes "- see the wiki" for a formula, and shows an error. The words are what was meant."""
    if cell.formula and cell.kind in ("error", "empty"):
        return re.sub(r"^=(?=[-+])", "", cell.formula)
    return cell.text.strip()
