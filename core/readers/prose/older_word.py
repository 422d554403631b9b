"""Word 97–2003 documents (doc) and rich text (rtf). Their current words are read, but not their styles."""

import io
import re
import struct
from itertools import pairwise

import olefile
from striprtf.striprtf import rtf_to_text

from core.readers.ole import describe_ole
from core.readers.prose.outline import Outline, TableCell
from core.readers.prose.text import LIST_MARK
from core.readers.types import PASSWORD_PROTECTED, Limits, Reading, UnreadableError

# Flags and offsets in the document's header, as MS-DOC gives them.
_ENCRYPTED, _SECOND_TABLE, _WORD_97, _FORMAT_PAGES, _PIECE_TABLE = 0x0100, 0x0200, 0xC1, 0x00FA, 0x01A2
_PAGE = 512
# The character formats that mark a run as deleted.
_DELETED = (b"\x00\x08\x01", b"\x00\x08\x81")
# The size of a format's value, by the top three bits of its code. The seventh kind states its own size.
_VALUE_SIZES = [1, 1, 2, 4, 2, 2, 0, 3]
_SINGLE_BYTES = 0x40000000
_FIELD = re.compile(r"\x13[^\x13\x14\x15]*(?:\x14([^\x13\x14\x15]*))?\x15")


def read_doc(reading: Reading, data: bytes, limits: Limits) -> None:
    with olefile.OleFileIO(io.BytesIO(data)) as storage:
        describe_ole(reading, storage)
        document = storage.openstream("WordDocument").read()
        version, flags = struct.unpack_from("<2xH6xH", document)
        if flags & _ENCRYPTED:
            raise UnreadableError(PASSWORD_PROTECTED)
        if version < _WORD_97:
            raise UnreadableError("It is from Word 95 or earlier. Save it as docx and add that.")
        text = _text(document, storage.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read())
    # A field is an instruction and then its result, and fields nest.
    for _ in range(5):
        text = _FIELD.sub(r"\1", text)
    _add_paragraphs(reading, re.split(r"[\r\x0c]", text.replace("\x07\x07", "\x07\r").replace("\x1e", "-")), "\x07")


def read_rtf(reading: Reading, data: bytes, limits: Limits) -> None:
    # Marking deleted text as optional makes the library pass over it.
    source = re.sub(r"(?<!\\)\\deleted\b", r"\\*\\deleted", data.decode("cp1252", "replace"))
    text = rtf_to_text(source, errors="replace")
    _add_paragraphs(reading, text.split("\n"), "|")


def _text(document: bytes, table: bytes) -> str:
    """A document's text is stored in pieces, which its table lists in order."""
    document = _without_deletions(document, table)
    [position] = struct.unpack_from("<I", document, _PIECE_TABLE)
    while table[position] == 1:
        position += 3 + struct.unpack_from("<H", table, position + 1)[0]
    count = (struct.unpack_from("<I", table, position + 1)[0] - 4) // 12
    bounds = struct.unpack_from(f"<{count + 1}I", table, position + 5)
    pieces = []
    for index in range(count):
        [start] = struct.unpack_from("<2xI", table, position + 9 + 4 * count + 8 * index)
        length = bounds[index + 1] - bounds[index]
        if start & _SINGLE_BYTES:
            start = (start ^ _SINGLE_BYTES) // 2
            pieces.append(document[start : start + length].decode("cp1252", "replace"))
        else:
            pieces.append(document[start : start + 2 * length].decode("utf-16-le", "replace"))
    return "".join(pieces).replace("\0", "")


def _without_deletions(document: bytes, table: bytes) -> bytes:
    """The document with zeros over the runs whose formats, kept in pages of their own, say that they were deleted."""
    position, size = struct.unpack_from("<II", document, _FORMAT_PAGES)
    count, result = max(0, size - 4) // 8, bytearray(document)
    for number in struct.unpack_from(f"<{count}I", table, position + 4 * count + 4):
        page = document[number * _PAGE : (number + 1) * _PAGE]
        bounds = struct.unpack_from(f"<{page[-1] + 1}I", page)
        for index, (start, end) in enumerate(pairwise(bounds)):
            offset = 2 * page[4 * len(bounds) + index]
            if offset and _marks_deleted(page[offset + 1 : offset + 1 + page[offset]]):
                result[start:end] = bytes(len(result[start:end]))
    return bytes(result)


def _marks_deleted(formats: bytes) -> bool:
    while len(formats) > 2 and not formats.startswith(_DELETED):
        formats = formats[2 + (_VALUE_SIZES[formats[1] >> 5] or formats[2] + 1) :]
    return formats.startswith(_DELETED)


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
        listed = LIST_MARK.match(text.lstrip())
        outline.add("list item" if listed else "paragraph", text.replace("\x07", " "), f"paragraph {number}")
