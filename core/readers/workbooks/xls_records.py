"""The formulas, names, links and text boxes of an xls workbook, from its records as MS-XLS numbers them."""

import re
import struct
from collections.abc import Iterator, Mapping

from core.readers.grid import Drawing, Position, Sheet
from core.readers.types import DefinedName, Reading
from core.readers.workbooks.formula_tokens import Book, Context, Cursor, Stored, add_formulas, formula_of
from core.readers.workbooks.xls_rules import rules_in
from core.readers.workbooks.xlsx_cells import margin_text

FORMULA, END, HEADER, FOOTER, EXTERN_SHEET, NAME, EXTERN_NAME = 0x06, 0x0A, 0x14, 0x15, 0x17, 0x18, 0x23
CONTINUE, SHEET, LINKED_BOOK, TEXT_OBJECT, ARRAY, SHARED = 0x3C, 0x85, 0x1AE, 0x1B6, 0x221, 0x4BC
BEGIN, CHART_TEXT = 0x809, 0x100D
_THIS_BOOK, _ADD_IN = 0x0401, 0x3A01


def has_formulas(stream: bytes) -> bool:
    return any(kind in (FORMULA, 0x206, 0x406) for kind, _ in _records(stream, 0, whole=True))


def add_records(reading: Reading, stream: bytes, colours: Mapping[int, str]) -> None:
    context, starts = Context(xlsb=False), []
    names: list[tuple[str, int, Stored]] = []
    for kind, parts in _records(stream, 0):
        record = Cursor(b"".join(parts))
        if kind == SHEET:
            starts.append(record.number("I2x"))
            context.own.sheets.append(record.packed_text(record.number("B")))
        elif kind == LINKED_BOOK:
            context.books.append(_book(record, context.own))
        elif kind == EXTERN_NAME:
            context.books[-1].names.append(record.packed_text(record.number("6xB")))
        elif kind == EXTERN_SHEET:
            context.spans = [record.take("Hhh") for _ in range(record.number("H"))]
        elif kind == NAME:
            flags, length, size, scope = record.take("HxBH2xH4x")
            context.own.names.append(name := record.packed_text(length))
            if not flags & 0x20 and not name.startswith("_xl"):
                names.append((name, scope, Stored(record.chunk(size), record.data[record.position :])))
    reading.external_links = [book.path for book in context.books if book.path]
    for name, scope, stored in names:
        if refers_to := formula_of(context, stored):
            sheet_name = context.own.sheets[scope - 1] if scope else ""
            reading.defined_names.append(DefinedName(name=name, refers_to=refers_to, sheet=sheet_name))
    # xlrd passes over sheets that are only a chart.
    reading.sheets = [reading.sheet(name) or Sheet(name=name) for name in context.own.sheets]
    for sheet, start in zip(reading.sheets, starts, strict=True):
        add_formulas(reading, sheet, context, _formulas(stream, start))
        sheet.drawings += [*_drawings(sheet, stream, start), *rules_in(_records(stream, start), context, colours)]


def _records(stream: bytes, position: int, whole: bool = False) -> Iterator[tuple[int, list[bytes]]]:
    """Each record with its continuations, up to the end of the part that starts here, or of the whole stream."""
    depth, current = 0, (0, [b""])
    while position + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, position)
        data, position = stream[position + 4 : position + 4 + size], position + 4 + size
        if kind == CONTINUE:
            current[1].append(data)
            continue
        yield current
        current = kind, [data]
        depth += (kind == BEGIN) - (kind == END)
        if depth <= 0 and not whole:
            return


def _book(record: Cursor, own: Book) -> Book:
    count, length = record.take("HH")
    if length in (_THIS_BOOK, _ADD_IN):
        return own if length == _THIS_BOOK else Book()
    # Control characters stand for the drive, the separator and the parent folder.
    path = record.packed_text(length).removeprefix("\x01")
    path = re.sub(r"\x01(.)", lambda drive: "\\\\" if drive[1] == "@" else f"{drive[1]}:\\", path)
    path = re.sub(r"\x05.|[\x00\x06-\x08]", "", re.sub("[\x02\x03]", r"\\", path).replace("\x04", "..\\"))
    return Book(path, [record.packed_text(record.number("H")) for _ in range(count)])


def _formulas(stream: bytes, start: int) -> dict[Position, Stored]:
    formulas: dict[Position, Stored] = {}
    ranges: dict[bytes, Stored] = {}
    last = b""
    for kind, parts in _records(stream, start):
        record = Cursor(parts[0])
        if kind == FORMULA:
            row, column, size = record.take("HH16xH")
            formulas[row + 1, column + 1] = Stored(record.chunk(size), record.data[record.position :])
            last = formulas[row + 1, column + 1].tokens
        elif kind in (SHARED, ARRAY):
            # Each cell of the range holds only a pointer to the first, whose record this one follows.
            tokens = record.chunk(record.number("8xH" if kind == SHARED else "12xH"))
            ranges[last] = Stored(tokens, record.data[record.position :], shared=kind == SHARED)
    return {position: ranges.get(stored.tokens, stored) for position, stored in formulas.items()}


def _drawings(sheet: Sheet, stream: bytes, start: int) -> list[Drawing]:
    comments = {cell.comment for cell in sheet.cells.values() if cell.comment}
    found, chart_texts = [], []
    for kind, parts in _records(stream, start):
        record = Cursor(parts[0])
        if kind == TEXT_OBJECT and (text := _object_text(record.number("10xH"), parts[1:])) not in comments:
            found.append(Drawing(kind="text box", text=text))
        elif kind == CHART_TEXT:
            chart_texts.append(record.packed_text(record.number("2xB")))
        elif kind in (HEADER, FOOTER) and len(record.data) > 2:
            text = margin_text(record.packed_text(record.number("H")))
            found.append(Drawing(kind="header" if kind == HEADER else "footer", text=text))
    found.append(Drawing(kind="chart", text=" / ".join(dict.fromkeys(chart_texts))))
    return [drawing for drawing in found if drawing.text]


def _object_text(length: int, parts: list[bytes]) -> str:
    text = ""
    for part in parts:
        if len(text) < length and part:
            text += part[1:].decode("utf-16-le" if part[0] & 1 else "latin-1", "replace")
    return text[:length].strip()
