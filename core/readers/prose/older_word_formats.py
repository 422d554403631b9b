"""The formats of a Word 97–2003 document's characters and paragraphs, by their codes in MS-DOC."""

import struct
from collections.abc import Iterator
from itertools import pairwise

from core.readers.workbooks.formula_tokens import Cursor

Formats = dict[int, int]

# Where the document's header gives the place and size of each table.
_STYLES, _CHARACTER_PAGES, _PARAGRAPH_PAGES = 0x00A2, 0x00FA, 0x0102
_PAGE = 512
_PARAGRAPH_STYLE = 1
# The size of a format's value, by the top three bits of its code. The seventh kind states its own size.
_VALUE_SIZES = [1, 1, 2, 4, 2, 2, 0, 3]


def character_formats(document: bytes, table: bytes) -> dict[int, Formats]:
    """The formats that start at each offset in the document."""
    found: dict[int, Formats] = {0: {}}
    for start, end, stored in _entries(document, table, _CHARACTER_PAGES, 1):
        found[start] = _formats(stored[1 : 1 + stored[0]]) if stored else {}
        found.setdefault(end, {})
    return found


def paragraph_formats(document: bytes, table: bytes) -> dict[int, Formats]:
    """Those of each paragraph and its style, by the offset at which it ends."""
    styles, found = _styles(document, table), {}
    for _, end, stored in _entries(document, table, _PARAGRAPH_PAGES, 13):
        if stored:
            stored = stored[1 : 2 * stored[0]] if stored[0] else stored[2 : 2 + 2 * stored[1]]
            found[end] = styles.get(int.from_bytes(stored[:2], "little"), {}) | _formats(stored[2:])
    return found


def _entries(document: bytes, table: bytes, pages: int, width: int) -> Iterator[tuple[int, int, bytes]]:
    """Formats are kept in pages of their own, each for some stretches of the text."""
    position, size = struct.unpack_from("<II", document, pages)
    count = max(0, size - 4) // 8
    for number in struct.unpack_from(f"<{count}I", table, position + 4 * count + 4):
        page = document[number * _PAGE : (number + 1) * _PAGE]
        bounds = struct.unpack_from(f"<{page[-1] + 1}I", page)
        for index, (start, end) in enumerate(pairwise(bounds)):
            offset = 2 * page[4 * len(bounds) + width * index]
            yield start, end, page[offset:] if offset else b""


def _styles(document: bytes, table: bytes) -> dict[int, Formats]:
    position, size = struct.unpack_from("<II", document, _STYLES)
    record = Cursor(table, position)
    count, name_at = Cursor(record.chunk(record.number("H"))).take("HH") if size else (0, 0)
    own: dict[int, tuple[int, Formats]] = {}
    for number in range(count):
        style = Cursor(record.chunk(record.number("H")))
        record.position += len(style.data) % 2
        if style.data and (kind_and_base := style.number("2xH")) & 0x0F == _PARAGRAPH_STYLE:
            style.position = name_at
            style.wide_text("H")
            own[number] = kind_and_base >> 4, _formats(style.chunk(style.number("2xH"))[2:])

    def inherited(number: int, depth: int = 0) -> Formats:
        return inherited(own[number][0], depth + 1) | own[number][1] if number in own and depth < 10 else {}

    return {number: inherited(number) for number in own}


def _formats(stored: bytes) -> Formats:
    formats = {}
    while len(stored) > 2:
        end = 2 + (_VALUE_SIZES[stored[1] >> 5] or stored[2] + 1)
        formats[int.from_bytes(stored[:2], "little")] = int.from_bytes(stored[2:end], "little")
        stored = stored[end:]
    return formats
