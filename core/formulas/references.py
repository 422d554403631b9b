"""Places in a workbook, and the references by which formulas point at them. Rows and columns count from 1."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.readers.grid import Position
from core.readers.locators import column_letters, column_number, quoted_sheet

LAST_ROW = 1_048_576
LAST_COLUMN = 16_384

_CORNER = re.compile(r"(?:(\$?)([A-Za-z]{1,3}))?(?:(\$?)(\d{1,7}))?")
_BOOK = re.compile(r"(.*)\[([^\]]+)\](.*)", re.S)


class Range(NamedTuple):
    """A rectangle of cells on one sheet, edges included."""

    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def cell(cls, sheet: str, row: int, column: int) -> "Range":
        return cls(sheet, row, column, row, column)

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def size(self) -> int:
        return self.height * self.width

    @property
    def address(self) -> str:
        first, last = column_letters(self.left), column_letters(self.right)
        if self.height == LAST_ROW:
            return f"{first}:{last}"
        if self.width == LAST_COLUMN:
            return f"{self.top}:{self.bottom}"
        return f"{first}{self.top}" if self.size == 1 else f"{first}{self.top}:{last}{self.bottom}"

    @property
    def locator(self) -> str:
        return f"{quoted_sheet(self.sheet)}!{self.address}"

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    def overlap(self, other: "Range") -> "Range | None":
        top, bottom = max(self.top, other.top), min(self.bottom, other.bottom)
        left, right = max(self.left, other.left), min(self.right, other.right)
        if self.sheet != other.sheet or top > bottom or left > right:
            return None
        return Range(self.sheet, top, left, bottom, right)

    def joined(self, other: "Range") -> "Range":
        """The smallest range that holds both."""
        top, left = min(self.top, other.top), min(self.left, other.left)
        return Range(self.sheet, top, left, max(self.bottom, other.bottom), max(self.right, other.right))

    def positions(self) -> Iterator[Position]:
        for row in range(self.top, self.bottom + 1):
            for column in range(self.left, self.right + 1):
                yield row, column


class Corner(NamedTuple):
    """One end of a reference. A fixed part, written with $, stays where it is when the formula is copied."""

    row: int
    column: int
    row_fixed: bool
    column_fixed: bool

    def moved(self, down: int, across: int) -> Position:
        return self.row + (0 if self.row_fixed else down), self.column + (0 if self.column_fixed else across)


class Reference(NamedTuple):
    """A cell or range as a formula writes it. Book and sheet are empty where it means the formula's own."""

    book: str
    sheet: str
    first: Corner
    last: Corner
    text: str

    @property
    def is_range(self) -> bool:
        return self.first != self.last

    def at(self, sheet: str, down: int = 0, across: int = 0) -> Range:
        """Where it points once its formula has been copied so far down and across."""
        (top, left), (bottom, right) = self.first.moved(down, across), self.last.moved(down, across)
        return Range(sheet, min(top, bottom), min(left, right), max(top, bottom), max(left, right))


def split_place(text: str) -> tuple[str, str, str]:
    """The book, sheet and address in text such as 'C:\\plans\\[Budget.xlsx]Q3 plan'!D7."""
    place, _, address = text.rpartition("!")
    if len(place) > 1 and place[0] == place[-1] == "'":
        place = place[1:-1].replace("''", "'")
    if linked := _BOOK.fullmatch(place):
        return linked[1] + linked[2], linked[3], address
    return "", place, address


def parse_reference(text: str) -> Reference | None:
    """The reference that the text spells, or None for anything else, such as a defined name."""
    book, sheet, address = split_place(text)
    ends = [_CORNER.fullmatch(end) for end in address.removesuffix("#").split(":")]
    first, last = ends[0], ends[-1]
    if len(ends) > 2 or not first or not last:
        return None
    parts = (bool(first[2]), bool(first[4]))
    if parts != (bool(last[2]), bool(last[4])) or sum(parts) + len(ends) < 3:
        return None
    corners = _corner(first, 1, 1), _corner(last, LAST_ROW, LAST_COLUMN)
    if any(not 1 <= corner.row <= LAST_ROW or corner.column > LAST_COLUMN for corner in corners):
        return None
    return Reference(book, sheet, *corners, text)


def _corner(match: re.Match[str], edge_row: int, edge_column: int) -> Corner:
    column_fixed, letters, row_fixed, digits = match.groups()
    return Corner(
        row=int(digits) if digits else edge_row,
        column=column_number(letters) if letters else edge_column,
        row_fixed=bool(row_fixed) or not digits,
        column_fixed=bool(column_fixed) or not letters,
    )


def rectangles(sheet: str, positions: Iterable[Position]) -> list[Range]:
    """A few areas that cover exactly these cells, in reading order."""
    strips: list[list[int]] = []
    for column, row in sorted({(column, row) for row, column in positions}):
        if strips and strips[-1][0] == column and strips[-1][2] == row - 1:
            strips[-1][2] = row
        else:
            strips.append([column, row, row])
    left_of: dict[tuple[int, int, int], int] = {}
    for column, top, bottom in strips:
        left_of[top, bottom, column] = left_of.pop((top, bottom, column - 1), column)
    return sorted(Range(sheet, top, left, bottom, right) for (top, bottom, right), left in left_of.items())
