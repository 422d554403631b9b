"""The column names that a query or a data file offers, and those that a script expects."""

import re

from core.language.composing import in_words
from core.readers.quoting import quote_cell
from core.readers.types import Reading
from offboarding.findings.code.lines import Line
from offboarding.findings.types import Columns

LOOKED_UP = re.compile(r"""\w\[["']([A-Za-z][\w ]{1,40})["']\]|\w\$([A-Za-z]\w+)""")
SELECTED = re.compile(r"(\w+)\s*(?:,|$)")


def columns_of(reading: Reading, lines: list[Line]) -> Columns:
    columns = Columns()
    for sheet in reading.sheets if reading.kind == "table" else []:
        for table in sheet.tables[:1]:
            for column, heading in table.headings.items():
                if cell := sheet.cells.get((table.first_data_row, column)):
                    columns.offered[in_words(heading)] = quote_cell(reading, sheet, cell)
    selecting = False
    for line in lines:
        for quoted, bare in LOOKED_UP.findall(line.code):
            columns.expected.setdefault(in_words(quoted or bare), line.quote)
        selecting = selecting or bool(re.search(r"^\W*select\b", line.bare, re.IGNORECASE))
        if selecting:
            listed, *rest = re.split(r"\bfrom\b", line.bare, flags=re.IGNORECASE)
            columns.offered.update({in_words(name): line.quote for name in SELECTED.findall(listed)})
            selecting = not rest
    return columns
