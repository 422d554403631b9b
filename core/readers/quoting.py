"""Quotes for one cell, block or line, each found word for word in a passage that covers it."""

from core.quotes import Quote
from core.readers.grid import Cell, Sheet
from core.readers.locators import span_locator
from core.readers.rows import field_text
from core.readers.types import Block, Code, Reading


def cell_text(sheet: Sheet, cell: Cell) -> str:
    """A cell as it stands in its row's passage."""
    if not cell.text and not cell.formula:
        return ""
    return field_text(sheet.heading(cell.row, cell.column), cell.text, cell.formula)


def quote_cell(reading: Reading, sheet: Sheet, cell: Cell) -> Quote:
    text = cell_text(sheet, cell) or cell.comment
    return Quote(file=reading.name, locator=sheet.locator(cell.row, cell.column), quote=text)


def quote_comment(reading: Reading, sheet: Sheet, cell: Cell) -> Quote:
    return Quote(file=reading.name, locator=sheet.locator(cell.row, cell.column), quote=cell.comment)


def quote_block(reading: Reading, block: Block, words: str = "") -> Quote:
    """A whole block, or some words that stand in it. No block is divided between passages."""
    return Quote(file=reading.name, locator=block.locator, quote=words or block.text)


def quote_lines(reading: Reading, code: Code, first: int, last: int | None = None) -> Quote:
    """Lines of code. A range that runs on into the next passage stops at the end of the first."""
    last = last or first
    text = "\n".join(code.lines[first - 1 : last]).strip()
    return Quote(file=reading.name, locator=span_locator("line", first, last, code.place), quote=text)
