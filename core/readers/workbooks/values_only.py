"""The last resort for a workbook that its own reader cannot follow: its values, without formulas."""

import io
from datetime import date, time, timedelta

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from core.readers.grid import PLAIN, Cell, Sheet
from core.readers.types import PASSWORD_PROTECTED, Reading, UnreadableError
from core.readers.workbooks.cells import boolean_cell, moment_cell, number_cell, text_cell
from core.readers.workbooks.formula_tokens import SAVE_AS_XLSX


def read_values(reading: Reading, data: bytes, note: str = f"Only its values were read. {SAVE_AS_XLSX}") -> None:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError as error:
        raise UnreadableError(PASSWORD_PROTECTED) from error
    reading.sheets = []
    for entry in workbook.sheets_metadata:
        sheet = Sheet(name=entry.name, visibility="visible" if entry.visible == SheetVisibleEnum.Visible else "hidden")
        reading.sheets.append(sheet)
        if entry.typ == SheetTypeEnum.WorkSheet:
            rows = workbook.get_sheet_by_name(entry.name).to_python(skip_empty_area=False)
            cells = (_cell(r, c, value) for r, row in enumerate(rows, 1) for c, value in enumerate(row, 1))
            sheet.cells = {(cell.row, cell.column): cell for cell in cells if cell}
    reading.missed(note)


def _cell(row: int, column: int, value: float | str | bool | date | time | timedelta) -> Cell | None:
    if isinstance(value, str):
        return text_cell(row, column, value)
    if isinstance(value, bool):
        return boolean_cell(row, column, value)
    if isinstance(value, int | float):
        return number_cell(row, column, value, "", PLAIN)
    return moment_cell(row, column, value)
