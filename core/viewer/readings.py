"""The files that were opened last, kept in memory so that moving about a large workbook does not load it again."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from core.documents.storage import reading_of
from core.models import Document
from core.readers.grid import Position
from core.readers.types import Reading, Sheet
from core.readers.workbooks.delimited import unpacked

MOST_FILES = 8
MOST_CELLS = 300_000  # Over all the files kept. The latest is kept whatever its size.


class Opened(NamedTuple):
    reading: Reading
    last_cells: dict[str, Position]  # Each sheet's last row and last column.
    cells: int


_kept: OrderedDict[tuple[object, ...], Opened] = OrderedDict()
_lock = threading.Lock()


def opened(document: Document) -> Opened:
    """A version's reading changes only when OCR or speech adds to it. Callers must not change it."""
    source = document.copy_of or document
    key = (document.workspace_id, document.pk, document.sha256, source.awaits, source.passage_count)
    with _lock:
        if key in _kept:
            _kept.move_to_end(key)
            return _kept[key]
    reading = reading_of(document)
    reading.sheets = list(map(unpacked, reading.sheets))
    last_cells = {sheet.name: _last_cell(sheet) for sheet in reading.sheets}
    entry = Opened(reading, last_cells, sum(len(sheet.cells) for sheet in reading.sheets))
    with _lock:
        _kept[key] = entry
        while len(_kept) > MOST_FILES or (len(_kept) > 1 and sum(kept.cells for kept in _kept.values()) > MOST_CELLS):
            _kept.popitem(last=False)
    return entry


def _last_cell(sheet: Sheet) -> Position:
    return max((row for row, _ in sheet.cells), default=1), max((column for _, column in sheet.cells), default=1)
