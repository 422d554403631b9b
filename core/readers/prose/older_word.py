"""Word 97–2003 documents (doc), as MS-DOC lays them out, and rich text (rtf)."""

import io
import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

import olefile

from core.readers.inline import Look, box, in_font, labelled, standing
from core.readers.ole import describe_ole
from core.readers.prose.fields import MARKS, Fields
from core.readers.prose.older_word_formats import Formats, character_formats, paragraph_formats
from core.readers.prose.older_word_lists import Lists
from core.readers.prose.outline import Outline, TableCell
from core.readers.prose.rich_text import marked_text
from core.readers.prose.text import LIST_MARK
from core.readers.types import PASSWORD_PROTECTED, Limits, Reading, UnreadableError
from core.readers.workbooks.formula_tokens import Cursor

# Flags and offsets in the document's header.
_ENCRYPTED, _SECOND_TABLE, _WORD_97 = 0x0100, 0x0200, 0xC1
_FONTS, _PIECE_TABLE = 0x0112, 0x01A2
# The codes of character formats. The first four are deleted, struck, struck twice and hidden.
_CROSSINGS, _SHIFT, _FONT, _SYMBOL, _DATA = (0x0800, 0x0837, 0x2A53, 0x083C), 0x2A48, 0x4A4F, 0x6A09, 0x6A03
_LIST, _DEPTH = 0x460B, 0x260A
_SINGLE_BYTES = 0x40000000
_OBJECT = "\x01"
_TICK_BOX, _DROP_DOWN, _UNTOUCHED = 1, 2, 25


def read_doc(reading: Reading, data: bytes, limits: Limits) -> None:
    with olefile.OleFileIO(io.BytesIO(data)) as storage:
        describe_ole(reading, storage)
        document = storage.openstream("WordDocument").read()
        version, flags = struct.unpack_from("<2xH6xH", document)
        if flags & _ENCRYPTED:
            raise UnreadableError(PASSWORD_PROTECTED)
        if version < _WORD_97:
            raise UnreadableError("It is from Word 95 or earlier. Save it as docx and add that.")
        table = storage.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
        text = _text(document, table, storage.openstream("Data").read() if storage.exists("Data") else b"")
    _add_paragraphs(reading, re.split(r"[\r\x0c]", text.replace("\x07\x07", "\x07\r").replace("\x1e", "-")), "\x07")


def read_rtf(reading: Reading, data: bytes, limits: Limits) -> None:
    _add_paragraphs(reading, marked_text(data.decode("cp1252", "replace")).split("\n"), "|")


def _text(document: bytes, table: bytes, objects: bytes) -> str:
    fonts, fields, lists = _fonts(document, table), Fields(), Lists(document, table)
    labels = []
    for run, formats in _runs(document, table):
        is_struck = any(formats.get(code, 0) & 1 for code in _CROSSINGS)
        look = Look(is_struck, {1: 1, 2: -1}.get(formats.get(_SHIFT, 0), 0), fonts.get(formats.get(_FONT, -1), ""))
        if symbol := formats.get(_SYMBOL):
            run, look = in_font(chr(symbol >> 16), fonts.get(symbol & 0xFFFF, "")) * len(run), look._replace(font="")
        for piece in re.split(r"([\x01\x07\x0c\r\x13-\x15])", run):
            if piece in MARKS:
                fields.mark(piece)
            elif piece == _OBJECT and _DATA in formats:
                fields.add(Look(is_struck).written(_answer_in(objects, formats[_DATA])))
            elif fields.is_in_instruction:
                fields.instruct(piece)
            elif piece in ("\x07", "\x0c", "\r"):
                fields.add(piece)
                if piece != "\x0c":
                    labels.append(lists.next_label(formats[_LIST], formats.get(_DEPTH, 0)) if _LIST in formats else "")
            else:
                fields.add(look.written(piece))
    paragraphs = re.split(r"(?<=[\x07\r])", fields.text)
    return "".join(
        labelled(label, text[:-1]) + text[-1:] for label, text in zip([*labels, ""], paragraphs, strict=True)
    )


def _runs(document: bytes, table: bytes) -> Iterator[tuple[str, Formats]]:
    """The text is stored in pieces, which the table lists in order. They are cut wherever the formats change."""
    [position] = struct.unpack_from("<I", document, _PIECE_TABLE)
    while table[position] == 1:
        position += 3 + struct.unpack_from("<H", table, position + 1)[0]
    count = (struct.unpack_from("<I", table, position + 1)[0] - 4) // 12
    bounds = struct.unpack_from(f"<{count + 1}I", table, position + 5)
    formats, paragraphs = character_formats(document, table), paragraph_formats(document, table)
    ends = sorted(paragraphs)
    changes = sorted(formats)
    for index in range(count):
        [start] = struct.unpack_from("<2xI", table, position + 9 + 4 * count + 8 * index)
        start, size = ((start ^ _SINGLE_BYTES) // 2, 1) if start & _SINGLE_BYTES else (start, 2)
        end = start + size * (bounds[index + 1] - bounds[index])
        inside = (cuts[bisect_right(cuts, start) : bisect_right(cuts, end)] for cuts in (changes, ends))
        for left, right in pairwise(sorted({start, end}.union(*inside))):
            text = document[left:right].decode("cp1252" if size == 1 else "utf-16-le", "replace")
            yield text.replace("\0", ""), formats[changes[bisect_right(changes, left) - 1]] | paragraphs.get(right, {})


def _fonts(document: bytes, table: bytes) -> dict[int, str]:
    position, size = struct.unpack_from("<II", document, _FONTS)
    stored, names = table[position + 4 : position + size], []
    while stored:
        names.append(stored[40 : stored[0] + 1].decode("utf-16-le", "replace").partition("\0")[0])
        stored = stored[stored[0] + 1 :]
    return dict(enumerate(names))


def _answer_in(objects: bytes, position: int) -> str:
    """The state of a form's tick box or drop-down list. Any other object gives nothing."""
    record = Cursor(objects, position + 68)
    if not objects.startswith(b"\xff" * 4, record.position):
        return ""
    flags = record.number("4xH4x")
    kind, chosen = flags & 3, flags >> 2 & 0x1F
    if kind not in (_TICK_BOX, _DROP_DOWN):
        return ""
    record.wide_text("H")
    default = record.number("2xH")
    chosen = default if chosen == _UNTOUCHED else chosen
    if kind == _TICK_BOX:
        return box(bool(chosen))
    for _ in range(5):  # Its format, two kinds of help and two macros.
        record.wide_text("H")
        record.position += 2
    return "".join([record.wide_text("H") for _ in range(record.number("2xH2x"))][chosen:][:1])


def _add_paragraphs(reading: Reading, paragraphs: list[str], cell_end: str) -> None:
    outline = Outline(reading.blocks)
    rows: list[list[TableCell]] = []
    locators: list[str] = []
    for number, text in enumerate([*filter(str.strip, paragraphs), ""], 1):
        if text.endswith(cell_end):
            rows.append([TableCell(cell) for cell in text.split(cell_end)])
            locators.append(f"paragraph {number}")
            continue
        outline.add_table(rows, locators)
        rows, locators = [], []
        listed = LIST_MARK.match(standing(text).lstrip())
        outline.add("list item" if listed else "paragraph", text.replace("\x07", " "), f"paragraph {number}")
