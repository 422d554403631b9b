"""CSV and its relatives, with any common delimiter.

The delimiter is found here because `csv.Sniffer` gives up on title rows and ragged rows, and CleverCSV takes the comma
where every field holds one, as in `Bell, Jo;1,200`.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePosixPath

from core.readers.decoding import decode
from core.readers.grid import Cell, PackedRows, Position, Sheet
from core.readers.types import Limits, Reading
from core.readers.workbooks.written_values import Habits, habits_of, typed_cell
from core.secrets import label_kind, mask

DELIMITERS = "\t;,|"
ROWS_AS_CELLS = 5000
_HINT = re.compile(r'"?sep=(.)"?\n')

csv.field_size_limit(2**31 - 1)


def read_delimited(reading: Reading, data: bytes, limits: Limits) -> None:
    text = decode(data)
    hint = _HINT.match(text)
    text = text[hint.end() :] if hint else text
    delimiter = hint[1] if hint else find_delimiter(text)[0]
    try:
        rows = list(_rows(text, delimiter, strict=True))
    except csv.Error:
        rows = _rows_despite_stray_quotes(text, delimiter)
    habits = habits_of([value.strip() for row in rows[:2000] for value in row], comma_if_unsure=delimiter == ";")
    sheet = Sheet(name=PurePosixPath(reading.name).stem or "Table")
    if len(rows) > ROWS_AS_CELLS and not _may_hold_a_secret(rows):
        sheet.packed = PackedRows(first=ROWS_AS_CELLS + 1, rows=rows[ROWS_AS_CELLS:], **habits._asdict())
        rows = rows[:ROWS_AS_CELLS]
    sheet.cells = _cells(enumerate(rows, 1), habits)
    reading.sheets.append(sheet)


def unpacked(sheet: Sheet, only: Collection[int] | None = None) -> Sheet:
    """The sheet with its packed rows as cells, or else with no cells but those of these packed rows."""
    if not (packed := sheet.packed):
        return sheet
    rows = enumerate(packed.rows, packed.first) if only is None else ((n, packed.rows[n - packed.first]) for n in only)
    cells = _cells(rows, Habits(packed.decimal_comma, packed.day_first))
    return sheet.model_copy(update={"cells": sheet.cells | cells if only is None else cells, "packed": None})


def _cells(rows: Iterable[tuple[int, list[str]]], habits: Habits) -> dict[Position, Cell]:
    return {
        (row, column): typed_cell(row, column, text, habits)
        for row, values in rows
        for column, value in enumerate(values, 1)
        if (text := value.strip())
    }


def _may_hold_a_secret(rows: list[list[str]]) -> bool:
    """Masking goes by a cell's neighbours, so it needs them all as cells."""
    return any(label_kind(text) or mask(text) != text for text in map(str.strip, set(chain.from_iterable(rows))))


def find_delimiter(text: str) -> tuple[str, float, int]:
    """The delimiter that cuts the most rows alike, the share of rows that it does, and into how many fields."""
    best, best_score = (",", 0.0, 1), (0.0, False, 0)
    for delimiter in DELIMITERS:
        rows = [row for row in islice(_rows(text[:100_000], delimiter), 200) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            continue
        width, count = widths.most_common(1)[0]
        share = count / len(rows)
        # Commas also stand inside numbers and sentences, so any other delimiter wins a tie.
        score = (round(share + widths.total() / len(rows), 1), delimiter != ",", width)
        if score > best_score:
            best, best_score = (delimiter, share, width), score
    return best


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict)


def _rows_despite_stray_quotes(text: str, delimiter: str) -> list[list[str]]:
    """A quote that is never closed would swallow every row after it, so then each line is read by itself."""
    rows = list(_rows(text, delimiter))
    if text.count('"') % 2 == 0 and all(value.count("\n") < 20 for row in rows for value in row):
        return rows
    return [
        line.split(delimiter) if line.count('"') % 2 else next(_rows(line, delimiter), []) for line in text.split("\n")
    ]
