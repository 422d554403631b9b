"""Excel workbooks up to 2003 (xls). xlrd reads values and formats, and `xls_records` adds what it leaves out.

Neither xlrd nor python-calamine gives a cell's formula, and the audit of a workbook rests on its formulas.
"""

import io
from typing import Any

import olefile
import xlrd

from core.readers.decoding import decode
from core.readers.grid import PLAIN, Cell, Sheet, Style
from core.readers.inline import Look
from core.readers.locators import Area
from core.readers.ole import describe_ole
from core.readers.types import PASSWORD_PROTECTED, Limits, Reading, UnreadableError
from core.readers.workbooks.cells import VISIBILITIES, add_comment, boolean_cell, number_cell, text_cell
from core.readers.workbooks.formula_tokens import ERRORS, SAVE_AS_XLSX, UNDECODABLE
from core.readers.workbooks.looks import add_link, font_look, rich_cell, runs_of, set_struck_apart
from core.readers.workbooks.macros import add_macros
from core.readers.workbooks.number_formats import BUILT_IN
from core.readers.workbooks.values_only import read_values
from core.readers.workbooks.xls_records import add_records, has_formulas

EXCEL_97 = 80


def read_xls(reading: Reading, data: bytes, limits: Limits) -> None:
    stream = data
    if data.startswith(olefile.MAGIC):
        with olefile.OleFileIO(io.BytesIO(data)) as storage:
            describe_ole(reading, storage)
            stream = storage.openstream("Workbook" if storage.exists("Workbook") else "Book").read()
        add_macros(reading, data)
    try:
        book = xlrd.open_workbook(file_contents=stream, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
        styles = dict(enumerate(_style(book, style) for style in book.xf_list))
        reading.sheets = [_sheet(book, source, styles) for source in book.sheets()]
    except (xlrd.XLRDError, xlrd.formula.FormulaError, AssertionError, *UNDECODABLE) as error:
        if "encrypted" in str(error):
            raise UnreadableError(PASSWORD_PROTECTED) from error
        read_values(reading, data)
        return
    try:
        if book.biff_version >= EXCEL_97:
            add_records(reading, stream, {index: _colour(book, index, "") for index in book.colour_map})
        elif has_formulas(stream):
            reading.missed(f"It is from Excel 95 or earlier, so only its values were read. {SAVE_AS_XLSX}")
    except UNDECODABLE:
        reading.missed(f"Only values were read for some of its formulas. {SAVE_AS_XLSX}")


def _colour(book: Any, index: int, usual: str) -> str:
    channels = book.colour_map.get(index)
    text = "#" + bytes(channels).hex().upper() if channels else ""
    return "" if text == usual else text


def _look(font: Any) -> Look:
    return font_look(font.name, bool(font.struck_out), font.escapement)


def _style(book: Any, style: Any) -> Style:
    fill = _colour(book, style.background.pattern_colour_index, "#FFFFFF") if style.background.fill_pattern else ""
    stored = book.format_map.get(style.format_key)
    built_in = BUILT_IN.get(style.format_key) if style.format_key in (14, 22) or not stored else None
    code = built_in or (stored and stored.format_str) or BUILT_IN.get(style.format_key, "General")
    if style.font_index >= len(book.font_list):
        return Style(fill, number_format=code)
    font = book.font_list[style.font_index]
    colour, look = _colour(book, font.colour_index, "#000000"), _look(font)
    return Style(fill, colour, font.weight >= 600, code, look.struck, look.font)


def _sheet(book: Any, source: Any, styles: dict[int, Style]) -> Sheet:
    sheet = Sheet(name=source.name, visibility=VISIBILITIES[min(source.visibility, 2)])
    for row in range(1, source.nrows + 1):
        for column, stored in enumerate(source.row(row - 1), 1):
            if cell := _cell(row, column, stored, styles.get(stored.xf_index, PLAIN), bool(book.datemode)):
                sheet.cells[row, column] = cell
    looks = dict(enumerate(map(_look, book.font_list)))
    for (row, column), starts in source.rich_text_runlist_map.items():
        if cell := sheet.cells.get((row + 1, column + 1)):
            runs = runs_of(source.cell_value(row, column), starts, looks)
            sheet.cells[row + 1, column + 1] = rich_cell(row + 1, column + 1, runs, "", cell.style) or cell
    for link in source.hyperlink_list:
        # xlrd leaves a file's path as bytes.
        address = decode(link.url_or_path) if isinstance(link.url_or_path, bytes) else link.url_or_path or ""
        area = Area(link.frowx + 1, link.fcolx + 1, link.lrowx + 1, link.lcolx + 1)
        add_link(sheet, area, f"{address}#{link.textmark}" if link.textmark else address)
    sheet.hidden_rows = {index + 1 for index, row in source.rowinfo_map.items() if row.hidden}
    sheet.hidden_columns = {index + 1 for index, column in source.colinfo_map.items() if column.hidden}
    sheet.column_widths = {index + 1: round(column.width / 256, 1) for index, column in source.colinfo_map.items()}
    sheet.merges = [Area(top + 1, left + 1, bottom, right) for top, bottom, left, right in source.merged_cells]
    for (row, column), note in source.cell_note_map.items():
        add_comment(sheet, row + 1, column + 1, note.text)
    set_struck_apart(sheet)
    return sheet


def _cell(row: int, column: int, stored: Any, style: Style, from_1904: bool) -> Cell | None:
    if stored.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return number_cell(row, column, stored.value, "", style, from_1904)
    if stored.ctype == xlrd.XL_CELL_BOOLEAN:
        return boolean_cell(row, column, bool(stored.value), "", style)
    if stored.ctype == xlrd.XL_CELL_ERROR:
        error = ERRORS.get(stored.value, "#N/A")
        return Cell(row, column, "error", error, error, "", style)
    return text_cell(row, column, stored.value, "", style)
