"""Formulas in the binary formats (xls and xlsb), which store them as tokens in reverse Polish order.

The token numbers are those of the MS-XLS and MS-XLSB specifications. The two differ mostly in the size of a row.
"""

import struct
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from xlrd.formula import func_defs

from core.readers.decoding import clean
from core.readers.grid import Cell, Position, Sheet
from core.readers.locators import column_letters, quoted_sheet
from core.readers.types import Reading
from core.readers.workbooks.formula_text import as_written, linked_sheet

ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
SAVE_AS_XLSX = "Save it as xlsx to have its formulas read."
UNDECODABLE = (struct.error, LookupError, ValueError)

_BINARY = dict(enumerate(["+", "-", "*", "/", "^", "&", "<", "<=", "=", ">=", ">", "<>", " ", ",", ":"], 0x03))
_UNARY = {0x12: "+{}", 0x13: "-{}", 0x14: "{}%", 0x15: "({})"}
# Each function's name, and how many arguments it takes where that is fixed.
_FUNCTIONS: dict[int, tuple[str, int]] = {number: entry[:2] for number, entry in func_defs.items()} | {
    417: ("QUOTIENT", 2), 420: ("ISEVEN", 1), 421: ("ISODD", 1), 422: ("MROUND", 2), 429: ("XIRR", 2),
    430: ("XNPV", 3), 449: ("EDATE", 2), 450: ("EOMONTH", 2), 451: ("YEARFRAC", 2), 464: ("RANDBETWEEN", 2),
    465: ("WEEKNUM", 1), 468: ("CONVERT", 3), 471: ("WORKDAY", 2), 472: ("NETWORKDAYS", 2), 480: ("IFERROR", 2),
    481: ("COUNTIFS", 2), 482: ("SUMIFS", 3), 483: ("AVERAGEIF", 2), 484: ("AVERAGEIFS", 3),
}  # fmt: skip
_NAMED_FUNCTION = 255


class Cursor:
    def __init__(self, data: bytes, position: int = 0) -> None:
        self.data, self.position = data, position

    def take(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(f"<{layout}", self.data, self.position)
        self.position += struct.calcsize(f"<{layout}")
        return values

    def number(self, layout: str) -> int:
        return int(self.take(layout)[0])

    def chunk(self, size: int) -> bytes:
        return bytes(self.take(f"{size}s")[0])

    def wide_text(self, length: str = "I") -> str:
        """Text as xlsb stores it, after its length."""
        return self.chunk(2 * self.number(length)).decode("utf-16-le", "replace")

    def packed_text(self, length: int) -> str:
        """Text as xls stores it: a flag, then one or two bytes to a character."""
        wide = self.number("B") & 1
        return self.chunk(length << wide).decode("utf-16-le" if wide else "latin-1", "replace")


@dataclass
class Book:
    """A workbook that formulas can refer to. `path` is empty for the one being read."""

    path: str = ""
    sheets: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)


@dataclass
class Context:
    """What tokens refer to by number. Each of `spans` is a book's index with its first and last sheet."""

    xlsb: bool
    own: Book = field(default_factory=Book)
    books: list[Book] = field(default_factory=list)
    spans: list[tuple[int, int, int]] = field(default_factory=list)

    def prefix(self, span: int) -> str:
        index, first, last = self.spans[span]
        book = self.books[index]
        if first < 0:
            return "#REF!"
        sheets = book.sheets[first] if first == last else f"{book.sheets[first]}:{book.sheets[last]}"
        return (linked_sheet(book.path, sheets) if book.path else quoted_sheet(sheets)) + "!"


class Stored(NamedTuple):
    tokens: bytes
    # The values of any array constants.
    extra: bytes
    shared: bool = False


def formula_of(context: Context, stored: Stored, row: int = 1, column: int = 1) -> str:
    """A formula's text without its "=", or "" where it has a token that is not known."""
    try:
        return clean(as_written(_Decoder(context, stored, row, column).text(), []))
    except UNDECODABLE:
        return ""


def add_formulas(reading: Reading, sheet: Sheet, context: Context, formulas: dict[Position, Stored]) -> None:
    lost = 0
    for (row, column), stored in formulas.items():
        if formula := formula_of(context, stored, row, column):
            cell = sheet.cells.get((row, column)) or Cell(row, column, "empty", None, "")
            sheet.cells[row, column] = cell._replace(formula=f"={formula}")
        else:
            lost += 1
    if lost:
        reading.missed(f"Only values were read for {lost:,} of the formulas on “{sheet.name}”. {SAVE_AS_XLSX}")


class _Decoder:
    def __init__(self, context: Context, stored: Stored, row: int, column: int) -> None:
        self._context, self._tokens, self._extra = context, Cursor(stored.tokens), Cursor(stored.extra)
        self._shared = stored.shared
        self._row, self._column = row - 1, column - 1
        self._rows, self._columns = (1 << 20, 1 << 14) if context.xlsb else (1 << 16, 1 << 8)
        self._stack: list[str] = []

    def text(self) -> str:
        stack = self._stack
        while self._tokens.position < len(self._tokens.data):
            token = self._tokens.number("B")
            # From 0x20 up, each token comes in three classes that read alike.
            token = token if token < 0x20 else token & 0x1F | 0x20
            if token in _BINARY:
                stack[-2:] = [stack[-2] + _BINARY[token] + stack[-1]]
            elif token in _UNARY:
                stack.append(_UNARY[token].format(stack.pop()))
            elif token == 0x19:
                self._attribute()
            elif token in (0x21, 0x22):
                self._call(None if token == 0x21 else self._tokens.number("B") & 0x7F)
            elif 0x26 <= token <= 0x29:
                self._skip_cached_area(token)
            else:
                stack.append(self._constant(token) if token <= 0x20 else self._reference(token))
        [formula] = stack
        return formula

    def _attribute(self) -> None:
        kind, size = self._tokens.take("BH")
        if kind & 0x04:
            self._tokens.position += 2 * (size + 1)
        if kind & 0x10:
            self._stack.append(f"SUM({self._stack.pop()})")

    def _skip_cached_area(self, token: int) -> None:
        self._tokens.position += 2 if token == 0x29 else 6
        if token == 0x26 and self._extra.data:
            self._extra.chunk(16 * self._extra.number("I") if self._context.xlsb else 8 * self._extra.number("H"))

    def _call(self, count: int | None) -> None:
        number = self._tokens.number("H")
        count = _FUNCTIONS[number][1] if count is None else count
        arguments = [self._stack.pop() for _ in range(count)][::-1]
        name = arguments.pop(0) if number == _NAMED_FUNCTION else _FUNCTIONS[number][0]
        self._stack.append(f"{name}({','.join(arguments)})")

    def _constant(self, token: int) -> str:
        tokens, xlsb = self._tokens, self._context.xlsb
        match token:
            case 0x16:
                return ""
            case 0x17:
                return _quoted(tokens.wide_text("H") if xlsb else tokens.packed_text(tokens.number("B")))
            case 0x1C:
                return ERRORS[tokens.number("B")]
            case 0x1D:
                return "TRUE" if tokens.number("B") else "FALSE"
            case 0x1E | 0x1F:
                return f"{tokens.take('H' if token == 0x1E else 'd')[0]:.15G}"
            case 0x20:
                tokens.position += 14 if xlsb else 7
                rows, columns = self._extra.take("II") if xlsb else (n + 1 for n in self._extra.take("BH")[::-1])
                return "{" + ";".join(",".join(self._item() for _ in range(columns)) for _ in range(rows)) + "}"
        raise ValueError(token)

    def _item(self) -> str:
        """One value of an array constant."""
        extra, xlsb = self._extra, self._context.xlsb
        kind = extra.number("B")
        if kind == (0 if xlsb else 1):
            return f"{extra.take('d')[0]:.15G}"
        if kind == (1 if xlsb else 2):
            return _quoted(extra.wide_text("H") if xlsb else extra.packed_text(extra.number("H")))
        if kind == (2 if xlsb else 4):
            return "TRUE" if extra.number("B" if xlsb else "B7x") else "FALSE"
        return ERRORS[extra.number("B3x" if xlsb else "B7x")]

    def _reference(self, token: int) -> str:
        context, tokens = self._context, self._tokens
        if token == 0x23:
            return context.own.names[tokens.number("I") - 1]
        if token == 0x39:
            book = context.books[context.spans[tokens.number("H")][0]]
            name = book.names[tokens.number("I") - 1]
            return f"{linked_sheet(book.path, '')}!{name}" if book.path else name
        if token not in (0x24, 0x25, 0x2A, 0x2B, 0x2C, 0x2D, 0x3A, 0x3B, 0x3C, 0x3D):
            raise ValueError(token)
        prefix = context.prefix(tokens.number("H")) if token >= 0x3A else ""
        corners = 2 if token & 1 else 1
        rows, columns = tokens.take(("I" if context.xlsb else "H") * corners), tokens.take("H" * corners)
        if token in (0x2A, 0x2B, 0x3C, 0x3D) or prefix == "#REF!":
            return "#REF!"
        # In a shared formula, relative parts are distances from the cell.
        moved = token in (0x2C, 0x2D) or (token >= 0x3A and self._shared)
        parts = [self._corner(row, column, moved) for row, column in zip(rows, columns, strict=True)]
        whole_columns = corners == 2 and (rows[0], rows[1]) == (0, self._rows - 1) and not moved
        return prefix + ":".join(letters if whole_columns else letters + digits for letters, digits in parts)

    def _corner(self, row: int, column: int, moved: bool) -> tuple[str, str]:
        row_moves, column_moves = column & 0x8000, column & 0x4000
        row = (row + (self._row if moved and row_moves else 0)) % self._rows
        column = (column + (self._column if moved and column_moves else 0)) % self._columns
        return ("" if column_moves else "$") + column_letters(column + 1), ("" if row_moves else "$") + str(row + 1)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
