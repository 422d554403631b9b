"""Colours that mark out some entries of a list, with no key to say what they mean."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise

from core.formulas import Range
from core.formulas.labels import row_label
from core.formulas.references import rectangles
from core.language.colours import colour_name
from core.language.composing import counted
from core.readers.types import Cell, Sheet, Table
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import MOST_OF_A_KIND, Audit

FEWEST_ROWS = 6
MINORITY = 1 / 3  # A colour on more of a column's entries is decoration.
KEY_WORDS = 3
_SYNONYMS = {"red": "red|pink", "pink": "pink|red", "orange": "orange|amber|peach", "yellow": "yellow|amber|gold"}

Mark = tuple[bool, str]  # Whether it is a fill rather than the text's colour, and the colour.


def find(audit: Audit) -> Iterator[Finding]:
    findings = (
        _finding(audit, sheet, mark, cells)
        for sheet in audit.reading.sheets
        for mark, cells in _marked(audit, sheet).items()
        if not _has_key(audit, sheet, mark)
    )
    return islice(findings, MOST_OF_A_KIND)


def _marked(audit: Audit, sheet: Sheet) -> dict[Mark, list[Cell]]:
    columns: dict[tuple[Mark, int, int], tuple[Table, list[Cell]]] = {}
    for cell in sheet.cells.values():
        if (cell.style.fill or cell.style.colour) and not cell.style.bold:
            table = sheet.table_at(cell.row, cell.column)
            if table and table.headings and cell.row >= table.first_data_row:
                for mark in ((True, cell.style.fill), (False, cell.style.colour)):
                    columns.setdefault((mark, table.area.top, cell.column), (table, []))[1].append(cell)
    marked: dict[Mark, list[Cell]] = defaultdict(list)
    for (mark, _, _), (table, cells) in columns.items():
        if colour_name(mark[1]) and _stands_out(audit, sheet, table, cells):
            marked[mark] += cells
    return marked


def _stands_out(audit: Audit, sheet: Sheet, table: Table, cells: list[Cell]) -> bool:
    """Whether these cells of one column are a few entries like the rest, rather than totals, inputs or stripes."""
    rows = table.area.bottom - table.first_data_row + 1
    if rows < FEWEST_ROWS or len(cells) > MINORITY * rows:
        return False
    steps = {below.row - above.row for above, below in pairwise(cells)}
    if len(cells) > 3 and len(steps) == 1 and steps != {1}:
        return False
    return all(_is_like_a_neighbour(audit, sheet, table, cell) for cell in cells[:FEWEST_ROWS])


def _is_like_a_neighbour(audit: Audit, sheet: Sheet, table: Table, cell: Cell) -> bool:
    def make_up(row: int) -> list[object]:
        columns = range(table.area.left, min(table.area.right, table.area.left + 30) + 1)
        return [
            audit.workbook.pattern_at(sheet.name, row, column)
            or (column <= cell.column + 1 and (row, column) in sheet.cells)
            for column in columns
        ]

    return make_up(cell.row) in (make_up(cell.row - 1), make_up(cell.row + 1))


def _has_key(audit: Audit, sheet: Sheet, mark: Mark) -> bool:
    """A swatch with words beside it, a sample outside the list, or a note anywhere that names the colour."""
    is_fill, code = mark
    for row, column, fill in sheet.swatches if is_fill else ():
        table = sheet.table_at(row, column)
        if fill == code and (row, column + 1) in sheet.cells and not (table and table.headings):
            return True
    name = colour_name(code)
    naming = re.compile(rf"(?i)\b({_SYNONYMS.get(name, name)}|highlighted|shaded)\b")
    for other in audit.reading.sheets:
        for cell in other.cells.values():
            if cell.comment and naming.search(cell.comment):
                return True
            if cell.kind != "text" or (other is sheet and sheet.heading(cell.row, cell.column)):
                continue
            is_sample = other is sheet and code == (cell.style.fill if is_fill else cell.style.colour)
            if (is_sample and not cell.style.bold) or (
                cell.text.count(" ") >= KEY_WORDS - 1 and naming.search(cell.text)
            ):
                return True
    return False


def _finding(audit: Audit, sheet: Sheet, mark: Mark, cells: list[Cell]) -> Finding:
    is_fill, name = mark[0], colour_name(mark[1])
    areas: list[Range] = rectangles(sheet.name, [(cell.row, cell.column) for cell in cells])
    rows = {cell.row: cell for cell in sorted(cells)}
    first = next(iter(rows.values()))
    label = row_label(sheet, first.row, first.column + 1)
    which = f"row {first.row}" + (f" (“{label}”)" if label else "")
    which += f" and {counted(len(rows) - 1, 'other row')} have" if len(rows) > 1 else " has"
    look = f"shaded {name}" if is_fill else f"written in {name}"
    statement = f"On the sheet “{sheet.name}” of {audit.file}, {which} cells {look}, and there is no key."
    return Finding(
        kind=kinds.COLOUR_CODE,
        summary=statement,
        evidence=audit.evidence(areas),
        key=audit.key(sheet.name, *mark),
        subject=f"The cells {look} on {sheet.name}",
        value=name,
        question=f"{statement} What does the {name} mean?",
        other_wordings=[f"{statement} What should your successor do differently because of it?"],
        need="reason",
        stake=0.6 if is_fill and len(rows) > 1 else 0.45 if is_fill or name == "red" else 0.3,
    )
