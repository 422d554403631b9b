"""The numbers and dates that text stands for, in tables that store only text. The text itself is always kept."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from math import isfinite
from typing import NamedTuple

from core.language.calendar_names import MONTH_NUMBERS
from core.readers.grid import Cell
from core.readers.workbooks.cells import moment_cell

_AMOUNT = re.compile(
    r"(\()?([-+−]?)[£$€¥]? ?(-?)(\d[\d.,' \u00a0\u202f]*|[.,]\d+)([eE][-+]?\d{1,2})? ?([%£$€]?)(-?)(?(1)\))"
)
_WITH_POINT = re.compile(r"(0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:[,' \u00a0\u202f]\d{3})+)?(\.\d+)?")
_SWAP = str.maketrans(",.", ".,")
_DATE = re.compile(r"(\d{1,4})([-/. ])(\d\d?|[A-Za-z]{3,9})\2(\d{1,4})(?:[T ](\d\d?):(\d\d)(?::(\d\d))?)?")
_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}


class Habits(NamedTuple):
    """How a file writes values. Where `day_first` is not known, a date such as 01/02/2026 stays text."""

    decimal_comma: bool = False
    day_first: bool | None = None


USUAL = Habits()


def habits_of(values: list[str], comma_if_unsure: bool) -> Habits:
    """Values that can be read only one way decide for those, such as 1.234, that can be read either way."""
    commas = sum((_number(value, True) is not None) - (_number(value, False) is not None) for value in values)
    readable = ((_date(value, True) is not None, _date(value, False) is not None) for value in values)
    orders = {day_first for day_first, month_first in readable if day_first != month_first}
    return Habits(commas > 0 or (commas == 0 and comma_if_unsure), orders.pop() if len(orders) == 1 else None)


def typed_cell(row: int, column: int, text: str, habits: Habits = USUAL) -> Cell:
    if (number := _number(text, habits.decimal_comma)) is not None:
        return Cell(row, column, "number", number, text)
    if moment := _date(text, habits.day_first):
        return moment_cell(row, column, moment)._replace(text=text)
    return Cell(row, column, "error" if text in _ERRORS else "text", text, text)


def _date(text: str, day_first: bool | None) -> datetime | None:
    match = _DATE.fullmatch(text)
    if not match:
        return None
    first, _, middle, last, *clock = match.groups("0")
    if len(first) == 4:
        year, month, day = first, middle, last
    elif len(last) == 4 and (day_first or middle.isalpha()):
        year, month, day = last, middle, first
    elif len(last) == 4 and day_first is False:
        year, month, day = last, first, middle
    else:
        return None
    with suppress(KeyError, ValueError):
        number = MONTH_NUMBERS[month[:3].lower()] if month.isalpha() else int(month)
        hour, minute, second = map(int, clock)
        return datetime(int(year), number, int(day), hour, minute, second) if 1900 <= int(year) < 2200 else None
    return None


def _number(text: str, decimal_comma: bool) -> int | float | None:
    match = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text) if text >= "\uff00" else text)
    if not match:
        return None
    bracket, sign, late_sign, digits, exponent, unit, last_sign = match.groups("")
    digits = digits.strip().translate(_SWAP) if decimal_comma else digits.strip()
    if not _WITH_POINT.fullmatch(digits):
        return None
    number = float(re.sub(r"[^\d.]", "", digits) + exponent)
    if not isfinite(number):
        return None
    number = round(number / 100, 14) if unit == "%" else number
    number = -number if bracket or sign in ("-", "−") or late_sign or last_sign else number
    return int(number) if number.is_integer() and abs(number) < 1e15 else number
