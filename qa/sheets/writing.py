"""Exporting rows of the table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.http import FileResponse
from django.utils import timezone
from django.utils.text import slugify
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from core.audit import audit
from core.models import name_of
from qa.ledger.typed import printable
from qa.sheets.columns import COLUMNS, guard
from qa.table.listing import Row

FORMATS = {"xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "csv": "text/csv"}
TALLEST_ROW = 409
TO_FILL_IN = ("answer", "author")
# A workbook writes an odd character as _x000D_, so text that looks like that is escaped in turn.
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def questions_export(rows: Sequence[Row], extension: str) -> FileResponse:
    """From the admin, the rows may be of several workspaces. Each one's audit trail records it."""
    lines = [_line(row) for row in rows]
    data = _as_xlsx(lines) if extension == "xlsx" else _as_csv(lines)
    counts = Counter(row.member for row in rows)
    for member, count in counts.items():
        audit(member, "exported", f"{count} of the Q&A table's questions as {extension}")
    place = slugify(rows[0].member.workspace.name)[:60] if len(counts) == 1 else ""
    name = "-".join(filter(None, ["questions", place, f"{timezone.localdate()}.{extension}"]))
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=name, content_type=FORMATS[extension])


def _line(row: Row) -> list[str]:
    question = row.question
    cells = {
        "text": question.text,
        "answer": row.answer,
        "author": row.author,
        "context": row.context,
        "source": row.source,
        "priority": question.priority,
        "assignee": name_of(question.assignee) if question.assignee else "",
        "status": question.get_status_display(),
        "created": timezone.localdate(question.created_at).isoformat(),
        "reference": f"{question.key}/{row.stamp}",
    }
    return [printable(cells[column.field]) for column in COLUMNS]


def _as_csv(lines: Iterable[list[str]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.heading for column in COLUMNS)
    writer.writerows(map(guard, line) for line in lines)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel mangles accents.


def _as_xlsx(lines: Sequence[list[str]]) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(COLUMNS))}{len(lines) + 1}"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    for number, column in enumerate(COLUMNS, 1):
        sheet.column_dimensions[get_column_letter(number)].width = column.width
    heading = _look(
        sheet, font=Font(name="Calibri", bold=True, color="FFFFFF"), fill=PatternFill("solid", fgColor="0F6B63")
    )
    sheet.append([_text_cell(sheet, column.heading, heading) for column in COLUMNS])
    looks = [_look_of(sheet, column.field) for column in COLUMNS]
    for number, line in enumerate(lines, 2):
        sheet.row_dimensions[number].height = _height(line)
        sheet.append([_text_cell(sheet, text, look) for text, look in zip(line, looks, strict=True)])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _height(line: list[str]) -> int:
    """In points, with room to answer. Not every spreadsheet fits a row to its wrapped text by itself."""
    needed = (
        sum(1 + len(part) // (column.width - 4) for part in text.split("\n"))
        for text, column in zip(line, COLUMNS, strict=True)
    )
    return min(TALLEST_ROW, 15 * max(3, *needed) + 4)


def _look_of(sheet: Any, field: str) -> Any:
    if field == "reference":
        return _look(sheet, font=Font(name="Calibri", size=8, color="808080"))
    return _look(sheet, fill=PatternFill("solid", fgColor="FFF9E0")) if field in TO_FILL_IN else _look(sheet)


def _look(sheet: Any, **styles: Any) -> Any:
    """A style, made once and shared, since setting one on each cell takes most of an export's time."""
    cell = WriteOnlyCell(sheet)
    # Formatted as text, a cell stays text when somebody edits it, and keeps what they type exactly.
    plain = {"number_format": "@", "quotePrefix": True, "alignment": Alignment(vertical="top", wrap_text=True)}
    for name, style in (plain | styles).items():
        setattr(cell, name, style)
    return cell._style  # type: ignore[attr-defined]


def _text_cell(sheet: Any, text: str, look: Any) -> Any:
    cell = WriteOnlyCell(sheet, _LOOKS_ESCAPED.sub("_x005F_", text) or None)
    cell.data_type = "s"  # openpyxl would take a leading "=" for a formula.
    cell._style = look  # type: ignore[attr-defined]
    return cell
