"""Find the tables on a sheet from where its cells stand.

Blank rows cut the sheet into bands, and blank columns may cut a band into tables that stand side by side. A band
with no headings of its own carries on the table above it.
"""

from itertools import groupby, pairwise

from core.readers.grid import Cell, Sheet, Table
from core.readers.locators import Area
from core.readers.workbooks.headers import (
    Row,
    count_header_rows,
    count_title_rows,
    has_figures,
    headings_of,
    is_caption,
    starts_new_table,
)

BULK_ROWS = 200
MAX_GAP = 3


def find_tables(sheet: Sheet, headed: bool = False) -> list[Table]:
    """`headed` is for formats, such as CSV, whose first full row is by custom the headings."""
    finder = _Finder(sheet, headed)
    bands = _bands(sheet)
    for index, band in enumerate(bands):
        following = [row for later in bands[index + 1 : index + 4] for row in later[:8] if not is_caption(row)]
        strips = _side_by_side(band)
        for strip in strips:
            for rows in _stacked(strip):
                finder.add(rows, following, alone=len(strips) == 1)
    for table in finder.tables:
        if sheet.packed and table.area.bottom == bands[-1][-1][0].row:
            table.area = table.area._replace(bottom=sheet.packed.first + len(sheet.packed.rows) - 1)
        table.bulk = table.area.bottom - table.first_data_row >= BULK_ROWS
        table.label_column = _label_column(sheet, table)
    return finder.tables


class _Finder:
    def __init__(self, sheet: Sheet, headed: bool) -> None:
        self.tables: list[Table] = []
        self._headed = headed
        self._merges = {(area.top, area.left): area for area in sheet.merges}
        self._declared = {(area.top, area.left) for area in sheet.named_tables.values()}
        self._captions: list[Cell] = []
        self._may_grow = False

    def add(self, rows: list[Row], following: list[Row], alone: bool) -> None:
        """`following` is the start of the next bands, where the figures are if these rows are only their headings."""
        start = count_title_rows(rows, self._merges)
        if start == len(rows) and not (self._headed and not self.tables and len(rows) > 2):
            self._captions = [row[0] for row in rows[:3]]
            return
        if all(len(row) == 1 for row in rows):
            start = 0 if start == len(rows) else max(0, start - 1)
        body = rows[start:]
        above = self._table_above(body)
        first = body[0][0]
        expected = (self._headed and not self.tables) or (first.row, first.column) in self._declared
        only_words = len(body) <= 8 and not any(map(has_figures, body)) and any(map(has_figures, following[:1]))
        seen = body + following if only_words else body
        count = min(len(body), count_header_rows(seen, self._merges, expected, follows_table=above is not None))
        if above and not count:
            self._carry_on(above, rows, alone)
        else:
            captions = [row[0] for row in rows[:start] if is_caption(row)] or self._captions
            near = [cell.text for cell in captions[-3:] if first.row - cell.row <= 5 and len(cell.text) < 150]
            headings = headings_of(body[:count], self._merges)
            title = " ".join(" – ".join(near).split())
            self.tables.append(Table(area=_area(body), header_rows=count, title=title, headings=headings))
        self._captions, self._may_grow = [], alone

    def _table_above(self, rows: list[Row]) -> Table | None:
        """The table with headings that these rows could belong to."""
        values = {cell.column for row in rows[:20] for cell in row[1:] or row}
        for table in reversed(self.tables[-4:]):
            fitting = len(values.intersection(table.headings))
            near = 0 <= rows[0][0].row - table.area.bottom - 1 <= MAX_GAP + 3 * bool(self._captions)
            if near and fitting and fitting >= 0.6 * min(len(values), len(table.headings)):
                # A short list of labels and values under a wider table is a thing of its own.
                listed = len(values) == 1 and len(table.headings) > 2 and min(values) <= table.area.left + 1
                return None if listed and len(rows) > 1 else table
        return None

    def _carry_on(self, table: Table, rows: list[Row], alone: bool) -> None:
        new, old = _area(rows), table.area
        if alone and self._may_grow and table is self.tables[-1]:
            table.area = Area(old.top, min(old.left, new.left), new.bottom, max(old.right, new.right))
        else:
            self.tables.append(Table(area=new, title=table.title, headings=table.headings))


def _bands(sheet: Sheet) -> list[list[Row]]:
    bands: list[list[Row]] = []
    filled = (cell for cell in sheet.cells.values() if cell.text or cell.formula)
    for number, cells in groupby(filled, key=lambda cell: cell.row):
        if not bands or bands[-1][-1][0].row != number - 1:
            bands.append([])
        bands[-1].append(list(cells))
    return bands


def _side_by_side(band: list[Row]) -> list[list[Row]]:
    """Cut a band at blank columns, except those that only space out one table."""
    columns = sorted({cell.column for row in band for cell in row})
    gaps = [right for left, right in pairwise(columns) if right - left > 1]
    runs = list(pairwise([columns[0], *gaps[:40], columns[-1] + 1]))
    if len(runs) == 1 or len(band) == 1:
        return [band]
    cuts = [columns[0]]
    for first, end in runs[1:]:
        if _stand_apart(_between(band[:200], cuts[-1], first), _between(band[:200], first, end)):
            cuts.append(first)
    return [_between(band, first, end) for first, end in pairwise([*cuts, columns[-1] + 1])]


def _between(rows: list[Row], first: int, end: int) -> list[Row]:
    return [cells for row in rows if (cells := [cell for cell in row if first <= cell.column < end])]


def _stand_apart(left: list[Row], right: list[Row]) -> bool:
    left, right = [row for row in left if len(row) > 1], [row for row in right if len(row) > 1]
    if len(left) < 2 or len(right) < 2:
        return False
    edge = min(row[0].column for row in right)
    has_own_labels = all(row[0].column == edge and row[0].kind == "text" for row in right[1:])
    has_values = any(cell.kind != "text" for row in left for cell in row[1:])
    same_rows = (left[0][0].row, left[-1][0].row) == (right[0][0].row, right[-1][0].row)
    starts_later = right[0][0].row > left[0][0].row + 2 and all(cell.kind == "text" for cell in right[0])
    if starts_later and has_values:
        return True
    return has_own_labels and has_values and (not same_rows or left[0][0].text == right[0][0].text)


def _stacked(rows: list[Row]) -> list[list[Row]]:
    """Cut where a new table starts with no blank row above it."""
    cuts = [0]
    for index in range(2, len(rows) - 1):
        before = index - 1 - is_caption(rows[index - 1])
        if before > cuts[-1] and starts_new_table(rows[before], rows[index], rows[index + 1]):
            cuts.append(before + 1)
    return [rows[first:end] for first, end in pairwise([*cuts, len(rows)])]


def _area(rows: list[Row]) -> Area:
    left, right = min(row[0].column for row in rows), max(row[-1].column for row in rows)
    return Area(rows[0][0].row, left, rows[-1][0].row, right)


def _label_column(sheet: Sheet, table: Table) -> int | None:
    """The column that names the rows: the first of the leading ones whose words differ, or else the first."""
    rows = range(table.first_data_row, min(table.area.bottom, table.first_data_row + 50) + 1)
    leading = range(table.area.left, min(table.area.right, table.area.left + 3))
    columns = {column: [cell for row in rows if (cell := sheet.cells.get((row, column)))] for column in leading}
    fullest = max(map(len, columns.values()), default=0)
    full = {column: cells for column, cells in columns.items() if cells and len(cells) >= 0.6 * fullest}
    for column, cells in full.items():
        if len({cell.text for cell in cells if cell.kind in ("text", "date")}) >= 0.6 * len(cells):
            return column
    return next(iter(full), None)
