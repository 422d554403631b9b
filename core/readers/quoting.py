"""Quotes for one cell, block or line, each found word for word in a passage that covers it."""

from core.language.quotes import Quote
from core.readers.code_spans import code_spans, line_pieces
from core.readers.grid import Cell, Drawing, Sheet
from core.readers.inline import deleted_locator
from core.readers.locators import span_locator
from core.readers.rows import field_text, names_next_value
from core.readers.types import Block, Code, Connection, DefinedName, Reading


def cell_text(sheet: Sheet, cell: Cell) -> str:
    """A cell as it stands in its row's passage."""
    if not cell.text and not cell.formula:
        return ""
    heading = sheet.heading(cell.row, cell.column)
    label = None if heading else label_beside(sheet, cell)
    return field_text(label.text if label else heading, cell.text, cell.formula)


def label_beside(sheet: Sheet, cell: Cell) -> Cell | None:
    """The cell just to the left, where it is this one's label, as in a list of settings with no headings."""
    row, column = cell.row, cell.column
    label = sheet.cells.get((row, column - 1))
    if not label or label.kind != "text" or label.formula or sheet.heading(row, column - 1):
        return None
    if label.style.struck and not cell.style.struck:
        return None
    table = sheet.table_at(row, column)
    if table is None or row < table.first_data_row or column == table.area.left:
        return None
    in_pair = table.area.right - table.area.left == 1
    return label if names_next_value(label.text, cell.text, cell.kind != "text" or in_pair) else None


def drawing_locator(sheet: Sheet, drawing: Drawing) -> str:
    locator = sheet.locator(*drawing.anchor or (1, 1))
    return deleted_locator(locator) if drawing.kind == "deleted" else locator


def name_text(name: DefinedName) -> str:
    return f"The name {name.name} stands for {name.refers_to}"


def connection_text(connection: Connection) -> str:
    return "\n".join(filter(None, [f"Data connection {connection.name}", connection.source, connection.command]))


def quote_cell(reading: Reading, sheet: Sheet, cell: Cell) -> Quote:
    text = cell_text(sheet, cell) or cell.comment
    return Quote(file=reading.name, locator=sheet.locator(cell.row, cell.column), quote=text)


def quote_comment(reading: Reading, sheet: Sheet, cell: Cell) -> Quote:
    return Quote(file=reading.name, locator=sheet.locator(cell.row, cell.column), quote=cell.comment)


def quote_connection(reading: Reading, connection: Connection) -> Quote:
    return Quote(file=reading.name, locator=connection.locator, quote=connection_text(connection))


def quote_block(reading: Reading, block: Block, words: str = "") -> Quote:
    """A whole block, or some words that stand in it. No block is divided between passages."""
    return Quote(file=reading.name, locator=block.locator, quote=words or block.text)


def quote_lines(reading: Reading, code: Code, first: int, last: int | None = None) -> Quote:
    """Lines of code. A range that runs on into the next passage stops at the end of the first."""
    last = last or first
    span = next((span for span in code_spans(code.language, code.text) if span.last >= first), None)
    if span and span.first <= last:
        first, last = max(first, span.first), min(last, span.last)
    text = "\n".join(code.lines[first - 1 : last]).strip()
    text = line_pieces(text)[0] if first == last else text
    return Quote(file=reading.name, locator=span_locator("line", first, last, code.place), quote=text)
