"""Make cells from stored values, in the same way for every format."""

import math
from datetime import date, datetime, time, timedelta

from core.readers.decoding import clean
from core.readers.grid import EPOCH, PLAIN, Cell, Sheet, Style, Visibility
from core.readers.inline import in_font
from core.readers.workbooks.number_formats import LAST_SERIAL, display, general, is_date_format, shows_a_day

DAYS_FROM_1900_TO_1904 = 1462
# As the binary formats number them.
VISIBILITIES: list[Visibility] = ["visible", "hidden", "very hidden"]


def number_cell(row: int, column: int, number: float, formula: str, style: Style, from_1904: bool = False) -> Cell:
    if not math.isfinite(number):
        return Cell(row, column, "error", "#NUM!", "#NUM!", formula, style)
    value = int(number) if number == int(number) and abs(number) < 1e15 else number
    code = style.number_format
    if code == "General":
        return Cell(row, column, "number", value, general(value, whole=not formula), formula, style)
    if is_date_format(code) and 0 <= value <= LAST_SERIAL - DAYS_FROM_1900_TO_1904:
        if from_1904 and shows_a_day(code):
            value += DAYS_FROM_1900_TO_1904
        return Cell(row, column, "date", value, display(value, code), formula, style)
    return Cell(row, column, "number", value, display(value, code), formula, style)


def text_cell(row: int, column: int, text: str, formula: str = "", style: Style = PLAIN) -> Cell | None:
    text = text if text.isprintable() else clean(text)
    if shown := text.strip():
        return Cell(
            row, column, "text", text, in_font(shown, style.symbols) if style.symbols else shown, formula, style
        )
    return Cell(row, column, "empty", None, "", formula, style) if formula else None


def boolean_cell(row: int, column: int, value: bool, formula: str = "", style: Style = PLAIN) -> Cell:
    return Cell(row, column, "boolean", value, "TRUE" if value else "FALSE", formula, style)


def moment_cell(
    row: int, column: int, moment: date | time | timedelta, formula: str = "", style: Style = PLAIN
) -> Cell:
    if isinstance(moment, timedelta):
        span, code = moment, "[h]:mm:ss"
    elif isinstance(moment, time):
        span, code = datetime.combine(EPOCH, moment.replace(tzinfo=None)) - EPOCH, "hh:mm:ss"
    else:
        whole = moment.replace(tzinfo=None) if isinstance(moment, datetime) else datetime.combine(moment, time())
        span, code = whole - EPOCH, "yyyy-mm-dd hh:mm:ss" if whole.time() != time() else "yyyy-mm-dd"
        if whole < datetime(1900, 3, 1):
            return Cell(row, column, "date", span / timedelta(days=1), moment.isoformat(), formula, style)
    if not is_date_format(style.number_format):
        style = style._replace(number_format=code)
    return number_cell(row, column, span / timedelta(days=1), formula, style)


def add_comment(sheet: Sheet, row: int, column: int, comment: str) -> None:
    if comment := clean(comment).strip():
        cell = sheet.cells.get((row, column)) or Cell(row, column, "empty", None, "")
        sheet.cells[row, column] = cell._replace(comment=comment)
