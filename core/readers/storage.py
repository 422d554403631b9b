"""A reading as bytes, for the database and for crossing from the reading process to its parent.

It is a gzip of length-prefixed frames: the reading as JSON, then its cells in batches, then its attachments. Nothing
is pickled, because the process that writes it has just parsed a file from outside.
"""

import gzip
import io
import json
from collections.abc import Iterator
from itertools import islice
from typing import Protocol, get_args

from core.readers.grid import Cell, CellKind, Position, Sheet, Style
from core.readers.types import Attachment, Reading

_BATCH = 10_000
_KINDS: dict[str, CellKind] = {kind: kind for kind in get_args(CellKind)}


class _Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def frame(payload: bytes) -> bytes:
    return len(payload).to_bytes(8) + payload


def read_frame(source: _Readable) -> bytes:
    header = source.read(8)
    payload = source.read(size := int.from_bytes(header))
    if len(header) < 8 or len(payload) < size:
        raise EOFError
    return payload


def dump(reading: Reading) -> bytes:
    out = io.BytesIO()
    with gzip.GzipFile(fileobj=out, mode="wb", compresslevel=1, mtime=0) as packed:
        outline = reading.model_dump_json(exclude={"attachments": True, "sheets": {"__all__": {"cells"}}})
        packed.write(frame(outline.encode()))
        for sheet in reading.sheets:
            packed.writelines(map(frame, _batches(sheet)))
            packed.write(frame(b""))
        packed.write(frame(json.dumps([name for name, _ in reading.attachments]).encode()))
        packed.writelines(frame(data) for _, data in reading.attachments)
    return out.getvalue()


def load(data: bytes) -> Reading:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
        reading = Reading.model_validate_json(read_frame(packed))
        for sheet in reading.sheets:
            while batch := read_frame(packed):
                sheet.cells.update(_cells(batch))
        reading.attachments = [Attachment(name, read_frame(packed)) for name in json.loads(read_frame(packed))]
    return reading


def _batches(sheet: Sheet) -> Iterator[bytes]:
    remaining = iter(sheet.cells.values())
    while batch := list(islice(remaining, _BATCH)):
        styles: dict[Style, int] = {}
        cells = [(*cell[:6], styles.setdefault(cell.style, len(styles)), cell.comment) for cell in batch]
        yield json.dumps([list(styles), cells], separators=(",", ":")).encode()


def _cells(batch: bytes) -> Iterator[tuple[Position, Cell]]:
    listed, cells = json.loads(batch)
    styles = [Style(*style) for style in listed]
    for row, column, kind, value, text, formula, style, comment in cells:
        # Equal strings are shared again, as they were before they were stored.
        value = text if value == text else value
        yield (row, column), Cell(row, column, _KINDS[kind], value, text, formula, styles[style], comment)
