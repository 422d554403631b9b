"""The passages of a sheet: one for each row of each table, and one for each comment and text box."""

from collections.abc import Iterator
from itertools import groupby

from core.language.composing import long_date
from core.readers.grid import Cell, Sheet, Table
from core.readers.inline import deleted_locator
from core.readers.locators import Area, cell_locator
from core.readers.quoting import drawing_locator, label_beside
from core.readers.rows import SEPARATOR, field_text
from core.readers.types import PassageText
from core.readers.workbooks.number_formats import general

MAX_ROW_CHARACTERS = 1200


def sheet_passages(sheet: Sheet) -> Iterator[PassageText]:
    filled = (cell for cell in sheet.cells.values() if cell.text or cell.formula)
    section, previous = "", None
    for (row, _), run in groupby(filled, key=lambda cell: (cell.row, id(sheet.table_at(cell.row, cell.column)))):
        cells = list(run)
        table = sheet.table_at(row, cells[0].column)
        section, previous = section if table is previous else "", table
        if standing := [cell for cell in cells if not cell.style.struck]:
            yield from _row_passages(sheet, table, standing, section)
        if len(standing) < len(cells):
            for passage in _row_passages(sheet, table, [cell for cell in cells if cell.style.struck], section):
                yield passage.model_copy(update={"kind": "deleted", "locator": deleted_locator(passage.locator)})
        elif table and len(cells) == 1 and cells[0].kind == "text" and len(cells[0].text) < 80 and not table.bulk:
            section = cells[0].text if table.area.right > table.area.left else ""
    for cell in sheet.cells.values():
        if cell.comment:
            about = [sheet.row_label(cell.row, cell.column), sheet.heading(cell.row, cell.column), cell.text]
            yield _aside(sheet, sheet.locator(cell.row, cell.column), "comment", cell.comment, about)
    for drawing in sheet.drawings:
        if drawing.text:
            yield _aside(sheet, drawing_locator(sheet, drawing), drawing.kind, drawing.text, [])


def _aside(sheet: Sheet, locator: str, kind: str, text: str, about: list[str]) -> PassageText:
    search_text = "\n".join(filter(None, [sheet.name, " ".join(filter(None, about)), text]))
    return PassageText(locator=locator, text=text, search_text=search_text, kind=kind, heading=sheet.name)


def _row_passages(sheet: Sheet, table: Table | None, cells: list[Cell], section: str) -> Iterator[PassageText]:
    row, title = cells[0].row, table.title if table else ""
    kind = "paragraph" if table is None else "column headings" if row < table.first_data_row else "row"
    for index, part in enumerate(_parts(_fields(sheet, table if kind == "row" else None, cells))):
        texts = [text for text, _ in part]
        covered = [cell for _, field_cells in part for cell in field_cells]
        if index and (label := sheet.row_label(row, covered[0].column)):
            texts.insert(0, field_text("", label[:100]))
        text = SEPARATOR.join(texts)
        stored = " ".join(filter(None, map(_stored_value, covered)))
        yield PassageText(
            locator=cell_locator(sheet.name, Area(row, covered[0].column, row, covered[-1].column)),
            text=text,
            search_text="\n".join(filter(None, [sheet.name, title, section, text, stored])),
            kind=kind,
            heading=title or sheet.name,
            bulk=bool(table and table.bulk and kind == "row"),
        )


def _fields(sheet: Sheet, table: Table | None, cells: list[Cell]) -> list[tuple[str, list[Cell]]]:
    """Each field's text, with the cells that it shows."""
    fields: list[tuple[str, list[Cell]]] = []
    for cell in cells:
        heading = table.headings.get(cell.column, "") if table else ""
        label = label_beside(sheet, cell) if table and not heading else None
        if label:
            if fields and fields[-1][1] == [label]:
                fields.pop()
            fields.append((field_text(label.text, cell.text, cell.formula), [label, cell]))
        else:
            fields.append((field_text(heading, cell.text, cell.formula), [cell]))
    return fields


def _parts(fields: list[tuple[str, list[Cell]]]) -> Iterator[list[tuple[str, list[Cell]]]]:
    """Cut a row that is too wide to be read as one passage."""
    start = size = 0
    for index, (text, _) in enumerate(fields):
        if size + len(text) > MAX_ROW_CHARACTERS and size > 100:
            yield fields[start:index]
            start, size = index, 0
        size += len(text) + len(SEPARATOR)
    yield fields[start:]


def _stored_value(cell: Cell) -> str:
    """A value as it is stored, where that is not how it is shown."""
    if cell.kind == "number" and isinstance(cell.value, int | float):
        stored = general(cell.value, whole=not cell.formula)
    elif cell.kind == "date" and isinstance(cell.value, int | float) and cell.value > 366 and (moment := cell.moment):
        stored = f"{moment:%Y-%m-%d} {long_date(moment)}"
    else:
        return ""
    return "" if stored == cell.text else stored
