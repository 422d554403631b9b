"""What defined names and references to tables (`Sales[Price]`, `Sales[@Price]`) stand for."""

import re

from core.formulas.references import Corner, Reference, split_place
from core.formulas.syntax import Node, parse
from core.readers.types import Area, Reading, Sheet

_STRUCTURED = re.compile(r"([^\[\]]*)(?:\[(.*)\])?", re.S)
_PARTS = re.compile(r"[^\[\]@,:\s][^\[\]]*")


class Names:
    def __init__(self, reading: Reading) -> None:
        self._defined = {(name.sheet.casefold(), name.name.casefold()): name for name in reading.defined_names}
        self._tables = {
            name.casefold(): (sheet, area) for sheet in reading.sheets for name, area in sheet.named_tables.items()
        }
        self._parsed: dict[str, Node | None] = {}

    def resolve(self, text: str, sheet: str, row: int) -> Node | None:
        """What a name means to a formula in this sheet and row, or None where the workbook does not say."""
        book, scope, name = split_place(text)
        if book:
            return None
        defined = self._defined.get(((scope or sheet).casefold(), name.casefold()))
        if defined := defined or self._defined.get(("", name.casefold())):
            if defined.refers_to not in self._parsed:
                self._parsed[defined.refers_to] = parse(defined.refers_to)
            return self._parsed[defined.refers_to]
        match = _STRUCTURED.fullmatch(name)
        if match and match[1].casefold() in self._tables:
            home, area = self._tables[match[1].casefold()]
            return _part_of_table(home, area, match[1].casefold() in home.totals_rows, match[2] or "", row, text)
        return None


def _part_of_table(sheet: Sheet, area: Area, has_totals: bool, specifier: str, row: int, text: str) -> Reference | None:
    parts = [part.strip().replace("'", "").casefold() for part in _PARTS.findall(specifier)]
    headings = {
        cell.text.strip().replace("'", "").casefold(): column
        for column in range(area.left, area.right + 1)
        if (cell := sheet.cells.get((area.top, column)))
    }
    columns = [headings[part] for part in parts if part in headings]
    if any(part not in headings and not part.startswith("#") for part in parts):
        return None
    left, right = (min(columns), max(columns)) if columns else (area.left, area.right)
    has_totals = has_totals or any(  # Only xlsx declares it.
        "SUBTOTAL(" in cell.formula for column in headings.values() if (cell := sheet.cells.get((area.bottom, column)))
    )
    this_row = specifier.startswith("@") or "#this row" in parts
    rows = {"#headers": (area.top, area.top), "#totals": (area.bottom, area.bottom), "#all": (area.top, area.bottom)}
    data_rows = (row, row) if this_row else (area.top + 1, area.bottom - has_totals)
    top, bottom = next((rows[part] for part in parts if part in rows), data_rows)
    return Reference(
        "", sheet.name, Corner(top, left, not this_row, True), Corner(bottom, right, not this_row, True), text
    )
