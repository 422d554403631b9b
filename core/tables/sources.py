"""Tables from a reading: the blocks of cells on its sheets, and the runs of rows in its prose."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from math import nan

from core.readers import grid
from core.readers.grid import Cell, Sheet
from core.readers.locators import cell_locator, column_letters
from core.readers.rows import split_row
from core.readers.types import Block, Reading
from core.readers.workbooks.written_values import Habits, typed_cell
from core.tables.table import Cells, Column, Table

SECTION = 0  # The number of a column that we add: the lone words that a run of rows stands under.
MOST_COLUMNS = 300
_TOTAL = re.compile(r"(?i)\W*(?:grand |sub-? ?)?totals?\b|.*\b(?:sub-?)?totals?\W*$")

Rows = dict[int, dict[int, Cell]]


def tables_of(reading: Reading) -> list[Table]:
    """Nothing is loaded into the engine until a table is first queried."""
    on_sheets = (_of_sheet(sheet, table) for sheet in reading.sheets for table in sheet.tables)
    return [table for table in (*on_sheets, *_of_prose(reading.blocks)) if table]


def _of_sheet(sheet: Sheet, table: grid.Table) -> Table | None:
    area = table.area
    numbers = range(table.first_data_row, area.bottom + 1)
    across = range(area.left, min(area.right, area.left + MOST_COLUMNS) + 1)
    in_cells = numbers[: sheet.packed.first - numbers.start] if sheet.packed else numbers
    cells = (
        {at: cell for at in across if (cell := sheet.cells.get((row, at))) and cell.text and not cell.style.struck}
        for row in in_cells
    )
    rows = {number: row for number, row in zip(in_cells, cells, strict=True) if row}
    packed = sheet.packed if len(in_cells) < len(numbers) else None
    named = {"sheet": sheet.name, "title": table.title, "place": cell_locator(sheet.name, area)}
    return _table(rows, table.headings, numbers, table.label_column or area.left, packed, None, **named)


def _of_prose(blocks: list[Block]) -> Iterator[Table | None]:
    for (is_row, headings), run in groupby(blocks, lambda block: (block.kind == "row", block.headings)):
        if is_row and len(found := list(run)) > 1:
            rows, names = _in_columns(found)
            written = {number: block.text for number, block in enumerate(found, 1)}
            named = {"sheet": "", "title": headings[-1] if headings else "", "place": found[0].locator}
            yield _table(rows, names, range(1, len(found) + 1), 1, None, written, **named)


def _in_columns(blocks: list[Block]) -> tuple[Rows, dict[int, str]]:
    """A label that recurs is a column's heading. One that does not is the row's name, and figures align right."""
    fields = [split_row(block.text) for block in blocks]
    times = Counter(field.label for row in fields for field in row if field.label)
    headed = {label: number for number, label in enumerate((label for label in times if times[label] > 1), 2)}
    rows: Rows = {}
    for number, row in enumerate(fields, 1):
        cells = {headed[field.label]: typed_cell(number, 0, field.value) for field in row if field.label in headed}
        loose = [typed_cell(number, 0, text) for f in row if f.label not in headed for text in f[:2] if text]
        figures = [cell for cell in loose if cell.kind == "number"]
        cells |= {MOST_COLUMNS - place: cell for place, cell in enumerate(reversed(figures))}
        if words := " – ".join(cell.text for cell in loose if cell.kind != "number"):
            cells[1] = Cell(number, 1, "text", words, words)
        rows[number] = dict(sorted(cells.items()))
    return rows, {number: label for label, number in headed.items()}


def _table(
    rows: Rows, headings: dict[int, str], numbers: range, label: int, packed: grid.PackedRows | None,
    written: dict[int, str] | None, **named: str,
) -> Table | None:  # fmt: skip
    totals = {number for number, row in rows.items() if _adds_up_others(number, row)}
    _carry_labels_down(rows, totals)
    by_column: dict[int, dict[int, Cell]] = {}
    for number, row in rows.items():
        for column, cell in row.items():
            by_column.setdefault(column, {})[number] = cell
    columns = [_column(number, headings.get(number, ""), cells) for number, cells in sorted(by_column.items())]
    if not columns:
        return None
    label = label if label in by_column else columns[0].number
    cells_of = partial(_cells_of, by_column, packed)
    return Table(columns=columns, rows=numbers, totals=totals, label=label, cells_of=cells_of, written=written, **named)


def _adds_up_others(number: int, row: dict[int, Cell]) -> bool:
    """By its formula, or by its label. In a row that has many other words, that word belongs to a record."""
    is_labelled_only = sum(cell.kind == "text" and any(map(str.isalpha, cell.text)) for cell in row.values()) <= 2
    for column, cell in row.items():
        own = column_letters(column)
        down = cell.formula and re.search(
            rf"(?:SUM|SUBTOTAL|AVERAGE)\((?:\d+,)?\$?{own}\$?(\d+):\$?{own}", cell.formula
        )
        if (down and int(down[1]) != number) or (is_labelled_only and len(cell.text) < 50 and _TOTAL.match(cell.text)):
            return True
    return False


def _carry_labels_down(rows: Rows, totals: set[int]) -> None:
    """Lone words head the rows below them, and so does a first cell that the next rows leave blank."""
    width = max(map(len, rows.values()), default=0)
    first = min((column for row in rows.values() for column in row), default=0)
    section = above = opening = None
    for number, row in list(rows.items()):
        leading, others = next(iter(row.values()), None), list(row.values())[1:]
        if leading and leading.kind == "text" and not others and width > 1 and len(leading.text) < 60:
            section, above, opening = leading, None, opening or leading
            del rows[number]
            continue
        if first in row:
            above = row[first] if row[first].kind == "text" and any(c.kind == "text" for c in others) else None
        elif above and leading and leading.kind == "text" and number not in totals:
            row[first] = above
        if section:
            row[SECTION] = section
        if section and section is not opening and _TOTAL.match(section.text):
            totals.add(number)


def _column(number: int, name: str, cells: dict[int, Cell]) -> Column:
    worded = [cell for cell in cells.values() if cell.kind != "text" or any(map(str.isalnum, cell.text))]
    [(kind, _)] = Counter(cell.kind for cell in worded or cells.values()).most_common(1)
    alike = [cell for cell in cells.values() if cell.kind == kind]
    sample = next((cell for cell in alike if cell.value), alike[0])
    name = "Section" if number == SECTION else name
    return Column(number, name, "figure" if kind == "number" else "date" if kind == "date" else "text", sample)


def _cells_of(by_column: dict[int, dict[int, Cell]], packed: grid.PackedRows | None, column: Column) -> Cells:
    cells = by_column[column.number]
    rows, texts, figures = list(cells), [cell.text for cell in cells.values()], list(map(_figure, cells.values()))
    if packed and (at := column.number):
        habits = Habits(packed.decimal_comma, packed.day_first)
        more = {
            n: text
            for n, row in enumerate(packed.rows, packed.first)
            if at <= len(row) and (text := row[at - 1].strip())
        }
        known = {} if column.kind == "text" else {t: _figure(typed_cell(0, 0, t, habits)) for t in set(more.values())}
        rows, texts = [*rows, *more], [*texts, *more.values()]
        figures += [known.get(text, nan) for text in more.values()]
    return Cells(rows, texts, figures)


def _figure(cell: Cell) -> float:
    return float(cell.value) if cell.kind in ("number", "date") and isinstance(cell.value, int | float) else nan
