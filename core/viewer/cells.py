"""What the formula bar says about one cell."""

from typing import Any

from core.formulas import explain, name_cell
from core.readers.grid import Position
from core.readers.locators import column_letters
from core.readers.types import Reading, Sheet
from core.readers.workbooks.number_formats import general
from core.viewer.place import Place

MOST_INPUTS = 8


def cell_context(place: Place, reading: Reading, sheet: Sheet, position: Position) -> dict[str, Any]:
    row, column = position
    cell = sheet.cells.get(position)
    explanation = explain(reading, sheet, cell) if cell else None
    is_figure = cell is not None and (cell.kind != "text" or bool(cell.formula))
    stored = general(cell.number) if cell and cell.number is not None else ""
    return {
        "address": f"{column_letters(column)}{row}",
        "cell_locator": sheet.locator(row, column),
        "cell": cell,
        "content": cell and (cell.formula or cell.text),
        "cell_name": name_cell(sheet, row, column) if is_figure else "",
        "stored": stored if cell and not cell.formula and stored.strip("-") not in cell.text.replace(",", "") else "",
        "explanation": explanation,
        "inputs": [(item, place.url(item.locator)) for item in explanation.inputs[:MOST_INPUTS]] if explanation else [],
        "is_concealed": row in sheet.hidden_rows or column in sheet.hidden_columns,
    }
