"""A window on a sheet, around the cited cell or the one that the reader has moved to."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from core.formulas.labels import shorten
from core.formulas.references import LAST_COLUMN, parse_reference
from core.language.quotes import is_quoted
from core.readers.grid import Drawing, Position
from core.readers.locators import column_letters, parse_cells
from core.readers.quoting import cell_text
from core.readers.types import Area, Cell, Reading, Sheet
from core.viewer.place import Place
from core.viewer.readings import Opened

ROWS, COLUMNS = 80, 26
FEWEST_ROWS, FEWEST_COLUMNS = 12, 6
CHARACTER_PIXELS, PADDING_PIXELS = 8, 18
NARROWEST, WIDEST = 5, 34  # Characters.
MOST_CHARACTERS = 300  # Of a cell in the grid. The formula bar's details have all of it.


class Column(NamedTuple):
    number: int
    letters: str
    heading: str  # Given where the table's own headings may be out of sight.
    hidden: bool
    pixels: int


class Box(NamedTuple):
    """One cell as drawn. It spans further columns where it is merged, or where its words run on over empty cells."""

    column: int
    address: str
    text: str
    formula: str
    classes: str
    span: int
    fill: str
    colour: str
    is_selected: bool


class Row(NamedTuple):
    number: int
    hidden: bool
    boxes: list[Box]


@dataclass(frozen=True)
class Window:
    sheet: Sheet
    selected: Position
    area: Area
    last: Position
    cited: Area | None


def find_cell(reading: Reading, locator: str, sheet_name: str = "") -> tuple[Sheet, Area] | None:
    """The sheet and cells behind a locator, or behind a bare address typed in the name box."""
    reference = parse_reference(locator)
    sheet = reading.sheet(reference.sheet or sheet_name) if reference else None
    if reference and sheet:
        return sheet, Area(*reference.at("")[1:])
    # A text file's rows may go on beyond the last that a workbook can have.
    cells = parse_cells(locator)
    sheet = reading.sheet(cells[0]) if cells else None
    return (sheet, cells[1]) if cells and sheet and cells[1].top else None


def window_for(place: Place, file: Opened) -> Window:
    reading = file.reading
    cited = find_cell(reading, place.locator)
    cited = cited and (cited[0], _narrowed(*cited, place))
    moved = find_cell(reading, place.moved_to, place.request.GET.get("sheet", ""))
    fallback = reading.sheet(place.request.GET.get("sheet", ""))
    first = next((sheet for sheet in reading.sheets if not sheet.hidden), reading.sheets[0])
    sheet, spot = moved or (None if fallback else cited) or (fallback or first, Area(1, 1, 1, 1))
    last_row, last_column = file.last_cells[sheet.name]
    last = max(last_row, FEWEST_ROWS), max(last_column, FEWEST_COLUMNS)
    row, column = min(spot.top, last[0]), min(spot.left, last[1])
    top, left = (
        max(1, min(row - ROWS // 2, last[0] - ROWS + 1)),
        max(1, min(column - COLUMNS // 2, last[1] - COLUMNS + 1)),
    )
    area = Area(top, left, min(top + ROWS - 1, last[0]), min(left + COLUMNS - 1, last[1]))
    return Window(sheet, (row, column), area, last, cited[1] if cited and cited[0] is sheet else None)


def _narrowed(sheet: Sheet, area: Area, place: Place) -> Area:
    """A citation of a whole row may quote only some of its cells."""
    if area.top != area.bottom or not place.passage or place.locator != place.passage.locator:
        return area
    quote, columns = place.quote, range(area.left, min(area.right, LAST_COLUMN) + 1)
    texts = {column: cell_text(sheet, cell) for column in columns if (cell := sheet.cells.get((area.top, column)))}
    quoted = [column for column, text in texts.items() if is_quoted(text, quote)]
    quoted = quoted or [column for column, text in texts.items() if is_quoted(quote, text)][:1]
    return area._replace(left=quoted[0], right=quoted[-1]) if quoted else area


def grid_context(place: Place, file: Opened, window: Window) -> dict[str, Any]:
    sheet, area, (row, column) = window.sheet, window.area, window.selected
    columns = [_column(window, number) for number in range(area.left, area.right + 1)]
    rows = list(_rows(window, columns))
    moves = {
        "up": (area.top - 1, column),
        "down": (area.bottom + 1, column),
        "left": (row, area.left - 1),
        "right": (row, area.right + 1),
    }
    is_unknown = bool(place.moved_to) and not find_cell(file.reading, place.moved_to, sheet.name)
    return {
        "window": window,
        "columns": columns,
        "rows": rows,
        "has_formulas": any(box.formula for row in rows for box in row.boxes),
        "moves": {
            name: place.url(sheet.locator(*to))
            for name, to in moves.items()
            if 1 <= to[0] <= window.last[0] and 1 <= to[1] <= window.last[1]
        },
        "unknown_cell": place.moved_to if is_unknown else "",
        "cites_drawing": place.passage is not None
        and place.passage.kind in get_args(Drawing.model_fields["kind"].annotation),
        "drawings": [drawing for drawing in sheet.drawings if drawing.text],
    }


def _column(window: Window, number: int) -> Column:
    sheet, area = window.sheet, window.area
    cells = [cell for row in range(area.top, area.bottom + 1) if (cell := sheet.cells.get((row, number)))]
    # Words run on over an empty neighbour, but a number that is cut short would mislead.
    lengths = [len(_shown(cell)) for cell in cells if cell.kind != "text" or (cell.row, number + 1) in sheet.cells]
    heading = shorten(sheet.heading(window.selected[0], number))
    fitted = max([*lengths, min(len(heading), 14)])
    characters = min(max(fitted or sheet.column_widths.get(number, 9), NARROWEST), WIDEST)
    pixels = round(characters * CHARACTER_PIXELS) + PADDING_PIXELS
    table = sheet.table_at(window.selected[0], number)
    is_long = table is not None and table.area.bottom - table.area.top > FEWEST_ROWS
    return Column(number, column_letters(number), heading if is_long else "", number in sheet.hidden_columns, pixels)


def _shown(cell: Cell) -> str:
    return (cell.text if cell.kind != "empty" else cell.formula)[:MOST_CHARACTERS]


def _rows(window: Window, columns: list[Column]) -> Iterator[Row]:
    sheet, area = window.sheet, window.area
    merged_to = {(merge.top, merge.left): merge.right for merge in sheet.merges if area.holds(merge.top, merge.left)}
    swatches = {(row, column): fill for row, column, fill in sheet.swatches if area.holds(row, column)}
    for row in range(area.top, area.bottom + 1):
        boxes, index = [], 0
        while index < len(columns):
            position = row, columns[index].number
            span = _span(window, position, columns[index:], merged_to.get(position, 0))
            boxes.append(_box(window, position, span, swatches.get(position, "")))
            index += span
        yield Row(row, row in sheet.hidden_rows, boxes)


def _span(window: Window, position: Position, columns: list[Column], merged_to: int) -> int:
    cells = window.sheet.cells
    cell = cells.get(position)
    needed = len(cell.text) * CHARACTER_PIXELS if cell and cell.kind == "text" else 0
    span, pixels = 1, columns[0].pixels
    for column in columns[1:]:
        beside = position[0], column.number
        if beside in cells or beside == window.selected or (pixels >= needed and column.number > merged_to):
            break
        span, pixels = span + 1, pixels + column.pixels
    return span


def _box(window: Window, position: Position, span: int, swatch: str) -> Box:
    sheet, (row, column) = window.sheet, position
    cell = sheet.cells.get(position) or Cell(row, column, "empty", None, "")
    marks = {
        "figure": cell.kind in ("number", "date"),
        "error": cell.kind == "error",
        "uncalculated": cell.kind == "empty" and cell.formula,
        "bold": cell.style.bold,
        "struck": cell.style.struck,
        "commented": cell.comment,
        "concealed": row in sheet.hidden_rows or column in sheet.hidden_columns,
        "cited": window.cited and window.cited.holds(row, column),
    }
    return Box(
        column=column,
        address=f"{column_letters(column)}{row}",
        text=_shown(cell),
        formula=cell.formula,
        classes=" ".join(name for name, applies in marks.items() if applies),
        span=span,
        fill=cell.style.fill or swatch,
        colour=cell.style.colour,
        is_selected=position == window.selected,
    )
