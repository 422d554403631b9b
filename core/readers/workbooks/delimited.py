"""CSV and its relatives, with any common delimiter.

The delimiter is found here because `csv.Sniffer` gives up on title rows and ragged rows, and CleverCSV takes the comma
where every field holds one, as in `Bell, Jo;1,200`.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath

from core.readers.decoding import decode
from core.readers.grid import Sheet
from core.readers.types import Limits, Reading
from core.readers.workbooks.written_values import habits_of, typed_cell

DELIMITERS = "\t;,|"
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
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if value := value.strip():
                sheet.cells[row, column] = typed_cell(row, column, value, habits)
    reading.sheets.append(sheet)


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
