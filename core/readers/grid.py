"""Sheets and their cells. Rows and columns count from 1.

Cells are named tuples, not pydantic models, so that half a million of them fit in memory.
"""

from bisect import bisect_right
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from core.readers.locators import Area, cell_locator

CellKind = Literal["number", "date", "text", "boolean", "error", "empty"]
Visibility = Literal["visible", "hidden", "very hidden"]
Position = tuple[int, int]

EPOCH = datetime(1899, 12, 30)


class Style(NamedTuple):
    """Colours are "#RRGGBB", or empty for no fill and for black text. `symbols` is a font such as Wingdings."""

    fill: str = ""
    colour: str = ""
    bold: bool = False
    number_format: str = "General"
    struck: bool = False
    symbols: str = ""


PLAIN = Style()


class Cell(NamedTuple):
    """One cell. A date's value is its serial number in the 1900 system, and a formula starts with "=".

    A cell is `empty` when it has only a comment, or a formula with no stored value.
    """

    row: int
    column: int
    kind: CellKind
    value: int | float | str | bool | None
    text: str
    formula: str = ""
    style: Style = PLAIN
    comment: str = ""

    @property
    def number(self) -> float | None:
        return self.value if self.kind == "number" and isinstance(self.value, int | float) else None

    @property
    def moment(self) -> datetime | None:
        if self.kind != "date" or not isinstance(self.value, int | float):
            return None
        return EPOCH + timedelta(seconds=round(self.value * 86400))


class Table(BaseModel):
    """A block of cells. Its area includes the header rows, but not the title above them."""

    area: Area
    header_rows: int = 0
    title: str = ""
    headings: dict[int, str] = {}
    label_column: int | None = None
    bulk: bool = False

    @property
    def first_data_row(self) -> int:
        return self.area.top + self.header_rows


class Drawing(BaseModel):
    """Words that float over a sheet or are printed around it, a rule for some cells, or words crossed out in one."""

    kind: Literal["text box", "chart", "header", "footer", "rule", "deleted"]
    text: str
    anchor: Position | None = None
    references: list[str] = []


class PackedRows(BaseModel):
    """The rest of a very long CSV, as it was written. Making cells of it would cost a minute and most of a gigabyte."""

    first: int
    rows: list[list[str]] = Field(repr=False)
    decimal_comma: bool
    day_first: bool | None


class Sheet(BaseModel):
    """`cells` is keyed by (row, column), in reading order, and leaves out cells that hold nothing."""

    name: str
    visibility: Visibility = "visible"
    cells: dict[Position, Cell] = Field(default_factory=dict, repr=False)
    hidden_rows: set[int] = set()
    hidden_columns: set[int] = set()
    column_widths: dict[int, float] = {}
    merges: list[Area] = []
    # Coloured cells with nothing in them, such as the swatches of a legend.
    swatches: list[tuple[int, int, str]] = []
    drawings: list[Drawing] = []
    tables: list[Table] = []
    # Tables that the author declared, by the names that structured references use.
    named_tables: dict[str, Area] = {}
    totals_rows: set[str] = set()  # Of those, the ones whose last row adds up the rest.
    # Cells with no formula of their own that a pivot table or an array formula fills.
    computed: list[Area] = []
    packed: PackedRows | None = None  # Its tables' areas include these rows, and `cells` does not.

    @property
    def hidden(self) -> bool:
        return self.visibility != "visible"

    def locator(self, row: int, column: int) -> str:
        return cell_locator(self.name, Area(row, column, row, column))

    def table_at(self, row: int, column: int) -> Table | None:
        tops, tables = self._tables_by_column.get(column, ([], []))
        index = bisect_right(tops, row) - 1
        return tables[index] if index >= 0 and row <= tables[index].area.bottom else None

    def heading(self, row: int, column: int) -> str:
        """The heading of the column that a cell stands in, or "" where it has none."""
        table = self.table_at(row, column)
        return table.headings.get(column, "") if table and row >= table.first_data_row else ""

    def row_label(self, row: int, column: int) -> str:
        """The words to the left that name a cell's row, or "" where there are none."""
        table = self.table_at(row, column)
        if table is None or row < table.first_data_row:
            return ""
        if table.headings and table.label_column is not None and table.label_column < column:
            label = self.cells.get((row, table.label_column))
            if label and label.text:
                return _as_label(label.text)
        for left in range(column - 1, max(table.area.left, column - 30) - 1, -1):
            label = self.cells.get((row, left))
            if label and label.kind == "text" and any(map(str.isalpha, label.text)):
                return _as_label(label.text)
        return ""

    @cached_property
    def _tables_by_column(self) -> dict[int, tuple[list[int], list[Table]]]:
        index: dict[int, tuple[list[int], list[Table]]] = {}
        for table in sorted(self.tables, key=lambda table: table.area.top):
            for column in range(table.area.left, table.area.right + 1):
                tops, tables = index.setdefault(column, ([], []))
                tops.append(table.area.top)
                tables.append(table)
        return index


def _as_label(text: str) -> str:
    return " ".join(text.split()).rstrip(":. ")
