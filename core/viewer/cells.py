"""What the formula bar says about one cell."""

from itertools import islice
from typing import Any

from core.formulas import Graph, Range, Workbook, explain, name_cell, name_range
from core.models import Passage
from core.readers.grid import Position
from core.readers.locators import column_letters, covers, quoted_sheet
from core.readers.types import Reading, Sheet
from core.readers.workbooks.number_formats import general
from core.viewer.place import Place

MOST_INPUTS = 8
MOST_CELLS_TRACED = 20_000  # Beyond that, each click would wait for it.


def cell_context(place: Place, reading: Reading, sheet: Sheet, position: Position) -> dict[str, Any]:
    row, column = position
    cell = sheet.cells.get(position)
    explanation = explain(reading, sheet, cell) if cell else None
    is_figure = cell is not None and (cell.kind != "text" or bool(cell.formula))
    stored = general(cell.number) if cell and cell.number is not None else ""
    return {
        "address": f"{column_letters(column)}{row}",
        "about": _passage_holding(place, sheet, position) if cell else None,
        "about_locator": sheet.locator(row, column),
        "cell": cell,
        "content": cell and (cell.formula or cell.text),
        "cell_name": name_cell(sheet, row, column) if is_figure else "",
        "stored": stored if cell and not cell.formula and stored.strip("-") not in cell.text.replace(",", "") else "",
        "explanation": explanation,
        "inputs": [(item, place.url(item.locator)) for item in explanation.inputs[:MOST_INPUTS]] if explanation else [],
        "feeds": [(name, place.url(locator)) for name, locator in _feeds(reading, sheet, position)]
        if is_figure
        else [],
        "is_concealed": row in sheet.hidden_rows or column in sheet.hidden_columns,
    }


def _passage_holding(place: Place, sheet: Sheet, position: Position) -> Passage | None:
    in_row = place.passages.filter(
        locator__startswith=f"{quoted_sheet(sheet.name)}!", locator__endswith=str(position[0])
    )
    return next((passage for passage in in_row if covers(passage.locator, sheet.locator(*position))), None)


def _feeds(reading: Reading, sheet: Sheet, position: Position) -> list[tuple[str, str]]:
    """The formulas that read the cell, by name and locator."""
    if sum(len(each.cells) for each in reading.sheets) > MOST_CELLS_TRACED:
        return []
    graph = Graph(Workbook(reading))
    areas = dict.fromkeys(part for _, part in islice(graph.readers(Range.cell(sheet.name, *position)), MOST_INPUTS))
    return [(name_range(graph.workbook.sheets[area.sheet], area) or area.locator, area.locator) for area in areas]
