"""CSV and its relatives, with any common delimiter, and numbers written with a decimal point or comma."""

import csv
import io
import re
from collections import Counter
from datetime import datetime
from itertools import islice
from pathlib import PurePosixPath

from core.readers.decoding import decode
from core.readers.grid import Cell, Sheet
from core.readers.types import Limits, Reading
from core.readers.workbooks.cells import moment_cell

DELIMITERS = "\t;,|"
_HINT = re.compile(r'"?sep=(.)"?\n')
_AMOUNT = re.compile(
    r"(\()?([-+−]?)[£$€¥]? ?(-?)(\d[\d.,' \u00a0\u202f]*|[.,]\d+)([eE][-+]?\d{1,2})? ?([%£$€]?)(-?)(?(1)\))"
)
_WITH_POINT = re.compile(r"(0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:[,' \u00a0\u202f]\d{3})+)?(\.\d+)?")
_SWAP = str.maketrans(",.", ".,")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?")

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
    comma = _uses_decimal_comma(rows, delimiter)
    sheet = Sheet(name=PurePosixPath(reading.name).stem or "Table")
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if value := value.strip():
                sheet.cells[row, column] = typed_cell(row, column, value, comma)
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


def typed_cell(row: int, column: int, text: str, decimal_comma: bool = False) -> Cell:
    """A cell that shows exactly what was written, with the number or date that it means."""
    if (number := _number(text, decimal_comma)) is not None:
        return Cell(row, column, "number", number, text)
    if _ISO_DATE.fullmatch(text):
        try:
            return moment_cell(row, column, datetime.fromisoformat(text))._replace(text=text)
        except ValueError:
            pass
    return Cell(row, column, "text", text, text)


def _rows(text: str, delimiter: str, strict: bool = False) -> "csv._reader":
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict)


def _rows_despite_stray_quotes(text: str, delimiter: str) -> list[list[str]]:
    """A quote that is never closed would swallow every row after it, so then each line is read by itself."""
    rows = list(_rows(text, delimiter))
    if text.count('"') % 2 == 0 and all(value.count("\n") < 20 for row in rows for value in row):
        return rows
    return [
        line.split(delimiter) if line.count('"') % 2 else next(_rows(line, delimiter), []) for line in text.split("\n")
    ]


def _uses_decimal_comma(rows: list[list[str]], delimiter: str) -> bool:
    """Numbers that can be read only one way decide for those, such as 1.234, that can be read either way."""
    votes = 0
    for value in (value.strip() for row in rows[:2000] for value in row):
        votes += (_number(value, True) is not None) - (_number(value, False) is not None)
    return votes > 0 or (votes == 0 and delimiter == ";")


def _number(text: str, decimal_comma: bool) -> int | float | None:
    match = _AMOUNT.fullmatch(text)
    if not match:
        return None
    bracket, sign, late_sign, digits, exponent, unit, last_sign = match.groups("")
    digits = digits.strip().translate(_SWAP) if decimal_comma else digits.strip()
    if not _WITH_POINT.fullmatch(digits):
        return None
    number = float(re.sub(r"[^\d.]", "", digits) + exponent)
    number = round(number / 100, 14) if unit == "%" else number
    number = -number if bracket or sign in ("-", "−") or late_sign or last_sign else number
    return int(number) if number.is_integer() and abs(number) < 1e15 else number
