"""Whether a table is only the rest of the one before it, which a page break or a remark interrupted."""

import re
from typing import NamedTuple

from core.readers.grid import Cell
from core.readers.types import Block
from core.readers.workbooks.headers import count_header_rows

MOST_BETWEEN = 2  # Paragraphs.
ROWS_COMPARED = 50
_BODY = ("heading", "paragraph", "list item", "code")


class HeadedTable(NamedTuple):
    """`end` is the number of blocks up to its last row."""

    headings: dict[int, str]
    width: int
    rows: list[list[Cell]]
    end: int

    def interruptions(self, blocks: list[Block]) -> list[Block]:
        return [block for block in blocks[self.end : self.end + 50] if block.kind in _BODY]

    def goes_on_in(self, rows: list[list[Cell]], width: int, between: list[Block], is_marked: bool) -> bool:
        """`is_marked` says that the file styles the first row as headings, as Word does to both halves of a table."""
        first = rows[0]
        if width != self.width or len(between) > MOST_BETWEEN or any(block.text.endswith(":") for block in between):
            return False
        if any(cell.text == self.headings.get(cell.column) for cell in first) or all(c.style.bold for c in first):
            return False
        if len(rows) > 1 and count_header_rows(rows, {}, expected=False, follows_table=True):
            return False
        known = {_shape(cell) for row in self.rows[-ROWS_COMPARED:] for cell in row}
        alike = sum(_shape(cell) in known for cell in first) / len(first)
        return alike > 0.5 or (not between and (alike > 0 or not is_marked))


def _shape(cell: Cell) -> tuple[int, str]:
    return cell.column, re.sub(r"\d[\d,.]*", "0", cell.text) if cell.kind == "text" else cell.kind
