"""Collect a document's blocks in order, each with the headings that it stands under."""

import textwrap
from itertools import groupby
from typing import NamedTuple

from core.language.sentences import sentence_bounds
from core.readers.decoding import clean
from core.readers.grid import Cell, Position, Sheet, Style
from core.readers.inline import deleted_locator, parted, standing
from core.readers.locators import Area
from core.readers.prose.continued_tables import HeadedTable
from core.readers.rows import RowField, names_next_value, row_text
from core.readers.types import Block, BlockKind
from core.readers.workbooks.headers import count_header_rows, headings_of, is_caption
from core.readers.workbooks.secret_cells import mask_sheet
from core.readers.workbooks.written_values import typed_cell

MAX_BLOCK = 1500
# Word's bullets are private characters. Soft hyphens and the like would split words.
_TIDY = str.maketrans("\uf0b7\uf0a7", "••", "\u00ad\u200b\u2060")


class TableCell(NamedTuple):
    text: str
    bold: bool = False
    columns: int = 1


class Outline:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self._path: list[tuple[int, str]] = []
        self._table: HeadedTable | None = None

    @property
    def open_columns(self) -> int:
        """The width of the table with headings that the text so far ends in, or 0."""
        return self._table.width if self._table and not self._table.interruptions(self.blocks) else 0

    def add(self, kind: BlockKind, text: str, locator: str, level: int = 0, author: str = "", about: str = "") -> None:
        """Any crossed-out words in the text become a block of their own."""
        text, struck = parted(text)
        if not struck or any(map(str.isalnum, text)):
            self._add(kind, text, locator, level, author, standing(about))
        self.set_apart(struck, locator)

    def set_apart(self, text: str, locator: str) -> None:
        self._add("deleted", text, deleted_locator(locator), 0, "", "")

    def _add(self, kind: BlockKind, text: str, locator: str, level: int, author: str, about: str) -> None:
        text = clean(text).translate(_TIDY)
        if kind not in ("code", "output"):
            text = "\n".join(" ".join(words) for line in text.split("\n") if (words := line.split()))
        if not text.strip():
            return
        if kind == "heading":
            text = " ".join(text.split())
            self._path = [step for step in self._path if step[0] < level]
        headings = tuple(heading for _, heading in self._path)
        block = Block(kind=kind, text=text, locator=locator, level=level, headings=headings, author=author, about=about)
        self.blocks.append(block)
        if kind == "heading":
            self._path.append((level, text[:200]))

    def mark_closing_code(self, code: str) -> None:
        if self.blocks and self.blocks[-1].text.removesuffix(".").endswith(code):
            self.blocks[-1].closing_code = code

    def leave_headings(self) -> None:
        """What comes next, such as another slide or a footer, stands under no heading."""
        self._path = []

    def add_table(self, rows: list[list[TableCell]], locators: list[str], headed: bool = False) -> None:
        """Add a block for each row. `headed` says that the file itself marks the first row as headings."""
        cells = [[(cell, *parted(cell.text)) for cell in row] for row in rows]
        headings = self._add_rows(
            [[cell._replace(text=kept) for cell, kept, _ in row] for row in cells], locators, headed
        )
        if any(gone for row in cells for _, _, gone in row):
            for row in _grid([[cell._replace(text=gone) for cell, _, gone in row] for row in cells])[0]:
                self.set_apart(row_text(_fields(row, headings)), locators[row[0].row - 1])

    def _add_rows(self, rows: list[list[TableCell]], locators: list[str], headed: bool) -> dict[int, str]:
        grid, merges = _grid(rows)
        if not grid:
            return {}
        start = next((index for index, row in enumerate(grid) if not is_caption(row)), len(grid))
        width, before = max(sum(cell.columns for cell in row) for row in rows), self._table
        if before and not start and before.goes_on_in(grid, width, before.interruptions(self.blocks), headed):
            count, headings = 0, before.headings
        else:
            count = count_header_rows(grid[start:], merges, headed and not start, False) if grid[start + 1 :] else 0
            headings = headings_of(grid[start : start + count], merges)
        caption = grid[0][0].text[:200] if start else ""
        for index, row in enumerate(grid):
            locator = locators[row[0].row - 1]
            if index < start:
                self.add("paragraph", row[0].text, locator)
            elif index < start + count:
                self.add("column headings", row_text(RowField("", cell.text) for cell in row), locator, about=caption)
            else:
                self.add("row", row_text(_fields(row, headings)), locator, about=caption)
        self._table = HeadedTable(headings, width, grid[start + count :], len(self.blocks)) if headings else None
        return headings


def _grid(rows: list[list[TableCell]]) -> tuple[list[list[Cell]], dict[Position, Area]]:
    """A table as the filled rows of a sheet, so that headings and secrets are found as they are in workbooks."""
    sheet, merges = Sheet(name="table"), {}
    for number, row in enumerate(rows, 1):
        column = 1
        for cell in row:
            if text := cell.text.strip():
                sheet.cells[number, column] = typed_cell(number, column, text)._replace(style=Style(bold=cell.bold))
            if cell.columns > 1:
                merges[number, column] = Area(number, column, number, column + cell.columns - 1)
            column += cell.columns
    mask_sheet(sheet)
    return [list(cells) for _, cells in groupby(sheet.cells.values(), key=lambda cell: cell.row)], merges


def _fields(row: list[Cell], headings: dict[int, str]) -> list[RowField]:
    fields: list[RowField] = []
    for cell in row:
        label = headings.get(cell.column, "")
        likely = not headings and len(row) == 2
        if not label and fields and not fields[-1].label and names_next_value(fields[-1].value, cell.text, likely):
            label = fields.pop().value
        fields.append(RowField(label, cell.text))
    return fields


def split_long_blocks(blocks: list[Block]) -> list[Block]:
    """Cut very long paragraphs between sentences, into pieces of about equal size."""
    result = []
    for block in blocks:
        if len(block.text) <= MAX_BLOCK or block.kind in ("row", "column headings"):
            result.append(block)
        else:
            result += [block.model_copy(update={"text": piece}) for piece in _pieces(block.text) if piece]
    return result


def _pieces(text: str) -> list[str]:
    size = len(text) // (len(text) // 1100 + 1)
    pieces, start = [], 0
    for end in [*(end for _, end in sentence_bounds(text)), len(text)]:
        if end - start >= size or end == len(text):
            piece, start = text[start:end].strip(), end
            pieces += _wrapped(piece) if len(piece) > 2 * MAX_BLOCK else [piece]
    return pieces


def _wrapped(text: str) -> list[str]:
    runs = (text[start : start + 100 * MAX_BLOCK] for start in range(0, len(text), 100 * MAX_BLOCK))
    return [piece for run in runs for piece in textwrap.wrap(run, MAX_BLOCK, break_on_hyphens=False)]
