"""Excel's binary workbooks (xlsb): the parts of an xlsx, stored as records that MS-XLSB numbers.

python-calamine gives only the values, and the audit of a workbook rests on its formulas.
"""

import struct
from collections.abc import Iterator

from core.readers.grid import PLAIN, Cell, Position, Sheet, Style
from core.readers.inline import Look
from core.readers.locators import Area
from core.readers.package import Package
from core.readers.types import DefinedName, Limits, Reading
from core.readers.workbooks.cells import VISIBILITIES, add_comment, boolean_cell, number_cell
from core.readers.workbooks.formula_tokens import (
    ERRORS,
    UNDECODABLE,
    Book,
    Context,
    Cursor,
    Stored,
    add_formulas,
    formula_of,
)
from core.readers.workbooks.looks import Runs, add_link, font_look, rich_cell, runs_of, set_struck_apart
from core.readers.workbooks.macros import add_macros
from core.readers.workbooks.number_formats import BUILT_IN
from core.readers.workbooks.queries import add_queries
from core.readers.workbooks.values_only import read_values
from core.readers.workbooks.xlsx import add_drawings, link_path
from core.readers.workbooks.xlsx_cells import Shared

SOLID = 1
ROW, BLANK, PACKED, ERROR, BOOLEAN, REAL, TEXT, SHARED_TEXT = range(8)
# Added to those, it gives the record of a cell that follows the last one and so names no column.
SHORT = 11
# The record of a formula starts like that of the value that it gave.
FORMULA_RESULTS = {8: TEXT, 9: REAL, 10: BOOLEAN, 11: ERROR}
STRING, NAME, FONT, FORMAT, FILL, STYLE, COLUMNS, RICH_TEXT = 19, 39, 43, 44, 45, 47, 60, 62
SETTINGS, SHEET, MERGE, LINKED_BOOK, THIS_BOOK, THIS_SHEET, LINKED_SHEETS, SPANS = (
    153,
    156,
    176,
    355,
    357,
    358,
    359,
    362,
)
FORMAT_RULE, LINK = 463, 494
ARRAY, SHARED, LINKED_NAME, CELL_STYLES, COMMENT, COMMENT_TEXT, ADD_IN = 426, 427, 577, 617, 635, 637, 667


def read_xlsb(reading: Reading, data: bytes, limits: Limits) -> None:
    package = Package(data, limits)
    package.describe(reading)
    workbook = package.main_part()
    try:
        _read_workbook(reading, package, workbook)
    except UNDECODABLE:
        read_values(reading, data)
    add_queries(reading, package, limits)
    for project in package.related(workbook, "vbaProject"):
        add_macros(reading, package.read(project))


def _records(package: Package, *parts: str) -> Iterator[tuple[int, Cursor]]:
    for part in parts:
        data, position = package.read(part), 0
        while position < len(data):
            kind, position = _variable_number(data, position)
            size, position = _variable_number(data, position)
            yield kind, Cursor(data[position : position + size])
            position += size


def _variable_number(data: bytes, position: int) -> tuple[int, int]:
    number = 0
    for shift in (0, 7, 14, 21):
        number |= (data[position] & 0x7F) << shift
        position += 1
        if data[position - 1] < 0x80:
            break
    return number, position


def _read_workbook(reading: Reading, package: Package, workbook: str) -> None:
    context, relations = Context(xlsb=True), package.relations(workbook)
    items = _records(package, *package.related(workbook, "sharedStrings"))
    styles, looks = _styles(package, workbook)
    shared = Shared([_string(record, looks) for kind, record in items if kind == STRING], styles, [], from_1904=False)
    parts, names = [], []
    for kind, record in _records(package, workbook):
        if kind == SETTINGS:
            shared.from_1904 = bool(record.number("I") & 1)
        elif kind == SHEET:
            visibility = VISIBILITIES[record.number("I4x")]
            parts.append(relations[record.wide_text()].target)
            reading.sheets.append(Sheet(name=record.wide_text(), visibility=visibility))
        elif kind == LINKED_BOOK:
            context.books.append(_linked_book(package, relations[record.wide_text()].target))
        elif kind in (THIS_BOOK, THIS_SHEET, ADD_IN):
            context.books.append(Book() if kind == ADD_IN else context.own)
        elif kind == SPANS:
            context.spans = [record.take("Iii") for _ in range(record.number("I"))]
        elif kind == NAME:
            names.append((record.number("Ix"), record.number("i"), record.wide_text(), _stored(record)))
    context.own.sheets = [sheet.name for sheet in reading.sheets]
    context.own.names = [name for _, _, name, _ in names]
    reading.external_links = [book.path for book in context.books if book.path]
    reading.defined_names = [
        DefinedName(name=name, refers_to=refers_to, sheet=context.own.sheets[scope] if scope >= 0 else "")
        for flags, scope, name, stored in names
        if not flags & 0x20 and not name.startswith("_xl") and (refers_to := formula_of(context, stored))
    ]
    for sheet, part in zip(reading.sheets, parts, strict=True):
        add_formulas(reading, sheet, context, _read_sheet(sheet, package, part, shared))
        _add_comments(sheet, package, part)
        _add_links(reading, sheet, package, part)
        add_drawings(sheet, package, part)
        set_struck_apart(sheet)


def _string(record: Cursor, looks: dict[int, Look]) -> str | Runs:
    is_rich, text = record.number("B") & 1, record.wide_text()
    starts = [(record.number("H"), record.number("H")) for _ in range(record.number("I") if is_rich else 0)]
    return runs_of(text, starts, looks) if starts else text


def _add_links(reading: Reading, sheet: Sheet, package: Package, part: str) -> None:
    relations = package.relations(part)
    for kind, record in _records(package, part):
        if kind == LINK:
            top, bottom, left, right = record.take("IIII")
            if record.data[16:20] != b"\xff" * 4 and (link := relations.get(record.wide_text())):
                add_link(sheet, Area(top + 1, left + 1, bottom + 1, right + 1), link.target)
        elif kind == FORMAT_RULE:
            reading.missed(f"The conditional formats on “{sheet.name}” were not read. Save it as xlsx to have them.")


def _linked_book(package: Package, part: str) -> Book:
    book = Book(link_path(package, part))
    for kind, record in _records(package, part):
        if kind == LINKED_SHEETS:
            book.sheets = [record.wide_text() for _ in range(record.number("I"))]
        elif kind == LINKED_NAME:
            book.names.append(record.wide_text())
    return book


def _styles(package: Package, workbook: str) -> tuple[list[Style], dict[int, Look]]:
    codes, fills = dict(BUILT_IN), []
    fonts: list[Style] = []
    styles: list[Style] = []
    looks: dict[int, Look] = {}
    for kind, record in _records(package, *package.related(workbook, "styles")):
        if kind == FORMAT:
            codes.update({record.number("H"): record.wide_text()})
        elif kind == FONT:
            flags, weight, escapement = record.take("2xHHH4x")
            colour, name = _colour(record, "#000000"), record.data[25:].decode("utf-16-le", "replace")
            look = looks[len(fonts)] = font_look(name, bool(flags & 8), escapement)
            fonts.append(Style(colour=colour, bold=weight >= 600, struck=look.struck, symbols=look.font))
        elif kind == FILL:
            fills.append(_colour(record, "#FFFFFF") if record.number("I") == SOLID else "")
        elif kind == CELL_STYLES:
            styles = []
        elif kind == STYLE:
            code, font, fill = record.take("2xHHH")
            styles.append(fonts[font]._replace(fill=fills[fill], number_format=codes.get(code) or "General"))
    return styles, looks


def _colour(record: Cursor, usual: str) -> str:
    flags, channels = record.take("B3x3s")
    colour = f"#{channels.hex().upper()}"
    return colour if flags & 1 and colour != usual else ""


def _stored(record: Cursor, shared: bool = False) -> Stored:
    return Stored(record.chunk(record.number("I")), record.chunk(record.number("I")), shared)


def _read_sheet(sheet: Sheet, package: Package, part: str, shared: Shared) -> dict[Position, Stored]:
    """Fill in a sheet's values and layout, and return its formulas."""
    formulas: dict[Position, Stored] = {}
    ranges: dict[Stored, Stored] = {}
    row = column = 0
    for kind, record in _records(package, part):
        if kind == ROW:
            index, flags = record.take("I7xB")
            row = index + 1
            sheet.hidden_rows.update([row] if flags & 0x10 else [])
        elif BLANK <= kind <= max(FORMULA_RESULTS) or kind == RICH_TEXT:
            column = record.number("I") + 1
            if cell := _cell(FORMULA_RESULTS.get(kind, kind), record, row, column, shared):
                sheet.cells[row, column] = cell
            if kind in FORMULA_RESULTS:
                formulas[row, column] = _stored(Cursor(record.data, record.position + 2))
        elif kind - SHORT in range(BLANK, SHARED_TEXT + 1):
            column += 1
            if cell := _cell(kind - SHORT, record, row, column, shared):
                sheet.cells[row, column] = cell
        elif kind in (SHARED, ARRAY):
            # Each cell of the range holds only a pointer to the first, whose record this one follows.
            ranges[formulas[row, column]] = _stored(Cursor(record.data, 16 + (kind == ARRAY)), kind == SHARED)
        elif kind == COLUMNS:
            first, last, flags = record.take("II8xB")
            sheet.hidden_columns.update(range(first + 1, min(last, 16_383) + 2) if flags & 1 else [])
        elif kind == MERGE:
            top, bottom, left, right = record.take("IIII")
            sheet.merges.append(Area(top + 1, left + 1, bottom + 1, right + 1))
    return {position: ranges.get(stored, stored) for position, stored in formulas.items()}


def _cell(kind: int, record: Cursor, row: int, column: int, shared: Shared) -> Cell | None:
    if kind == BLANK:
        return None
    index = record.number("I") & 0xFFFFFF
    style = shared.styles[index] if index < len(shared.styles) else PLAIN
    if kind in (PACKED, REAL):
        number = record.take("d")[0] if kind == REAL else _unpacked(record.number("i"))
        return number_cell(row, column, number, "", style, shared.from_1904)
    if kind == BOOLEAN:
        return boolean_cell(row, column, bool(record.number("B")), "", style)
    if kind == ERROR:
        error = ERRORS.get(record.number("B"), "#N/A")
        return Cell(row, column, "error", error, error, "", style)
    record.position += kind == RICH_TEXT
    text = shared.strings[record.number("I")] if kind == SHARED_TEXT else record.wide_text()
    return rich_cell(row, column, text, "", style)


def _unpacked(packed: int) -> float:
    """A number in 30 bits. Of the other two, one marks an integer and one a number of hundredths."""
    number: float = packed >> 2 if packed & 2 else struct.unpack("<d", struct.pack("<4xi", packed & ~3))[0]
    return number / 100 if packed & 1 else number


def _add_comments(sheet: Sheet, package: Package, part: str) -> None:
    row = column = 0
    for kind, record in _records(package, *package.related(part, "comments")):
        if kind == COMMENT:
            row, column = record.take("4xI4xI")
        elif kind == COMMENT_TEXT:
            add_comment(sheet, row + 1, column + 1, Cursor(record.data, 1).wide_text())
