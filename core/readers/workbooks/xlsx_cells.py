"""The cells of one xlsx worksheet, streamed so that a large sheet is never held as XML."""

import re
from dataclasses import dataclass
from datetime import datetime, time
from string import ascii_letters

from core.readers.grid import PLAIN, Cell, Drawing, Sheet, Style
from core.readers.locators import column_number, parse_area
from core.readers.package import Element, Package, name_of, relation_id
from core.readers.workbooks.cells import boolean_cell, moment_cell, number_cell, text_cell
from core.readers.workbooks.formula_text import SharedFormula, as_written
from core.readers.workbooks.looks import Runs, add_link, rich_cell
from core.readers.workbooks.xlsx_rules import format_rules, list_rules
from core.readers.workbooks.xlsx_styles import Styles, look_of

MAX_SWATCHES = 2000
_PARTS = ("row", "col", "mergeCell", "headerFooter", "dataValidation", "conditionalFormatting", "hyperlink")
_TRUE = ("1", "true")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_MARGIN_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|[A-Z])')


@dataclass
class Shared:
    """What a workbook stores once for all of its sheets."""

    strings: list[str | Runs]
    styles: list[Style]
    links: list[str]
    from_1904: bool


def rich_text(element: Element) -> str | Runs:
    """The words of a string, without the pronunciation hints that Japanese workbooks keep beside them."""
    if len(element) == 1 and name_of(element[0]) == "t":
        return _unescaped(element[0].text or "")
    runs: Runs = []
    for part in element.iter("{*}t"):
        if (parent := part.getparent()) is not None and name_of(parent) != "rPh":
            font = parent.find("{*}rPr")
            runs.append((_unescaped(part.text or ""), None if font is None else look_of(font)))
    return runs


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text


def margin_text(stored: str) -> str:
    """A printed header or footer without its codes for fonts, page numbers and dates."""
    text = " ".join(_MARGIN_CODE.sub(" ", stored.replace("&&", "\0")).replace("\0", "&").split())
    return "" if re.fullmatch(r"(?i)(page|of|\W)*", text) else text


class WorksheetReader:
    def __init__(self, sheet: Sheet, shared: Shared) -> None:
        self._sheet, self._shared = sheet, shared
        self._styles = {str(index): style for index, style in enumerate(shared.styles)}
        self._formulas: dict[str, SharedFormula] = {}
        self._row = 0

    def read(self, package: Package, part: str, styles: Styles) -> None:
        relations = package.relations(part)
        for element in package.stream(part, *_PARTS):
            match name_of(element):
                case "row" if not (element.text or "").strip():
                    self._read_row(element)
                case "col":
                    self._read_columns(element)
                case "mergeCell" if area := parse_area(element.get("ref", "")):
                    self._sheet.merges.append(area)
                case "headerFooter":
                    self._read_margins(element)
                case "dataValidation":
                    self._read_validation(element)
                case "conditionalFormatting":
                    self._sheet.drawings += format_rules(element, styles.of_rule)
                case "hyperlink" if (area := parse_area(element.get("ref", ""))) and (
                    link := relations.get(relation_id(element))
                ):
                    place = element.get("location")
                    add_link(self._sheet, area, f"{link.target}#{place}" if place else link.target)

    def _read_validation(self, element: Element) -> None:
        self._sheet.drawings += list_rules(element)
        if (area := parse_area(element.get("sqref", ""))) and (prompt := _unescaped(element.get("prompt", ""))):
            self._sheet.drawings.append(Drawing(kind="text box", text=prompt, anchor=(area.top, area.left)))

    def _read_columns(self, element: Element) -> None:
        columns = range(int(element.get("min", 1)), min(int(element.get("max", 0)), 16_384) + 1)
        width = element.get("width")
        if element.get("hidden") in _TRUE or (width and float(width) == 0):
            self._sheet.hidden_columns.update(columns)
        if width:
            self._sheet.column_widths.update(dict.fromkeys(columns[:64], round(float(width), 1)))

    def _read_margins(self, element: Element) -> None:
        for margin in element:
            if text := margin_text(margin.text or ""):
                drawing = Drawing(kind="header" if "Header" in name_of(margin) else "footer", text=text)
                if drawing not in self._sheet.drawings:
                    self._sheet.drawings.append(drawing)

    def _read_row(self, element: Element) -> None:
        first_cell = element[0].get("r", "") if len(element) else ""
        row = self._row = int(element.get("r") or first_cell.lstrip(ascii_letters) or self._row + 1)
        if element.get("hidden") in _TRUE:
            self._sheet.hidden_rows.add(row)
        cells, swatches, column = self._sheet.cells, self._sheet.swatches, 0
        for stored in element:
            reference = stored.get("r")
            column = column_number(reference.rstrip("0123456789")) if reference else column + 1
            style = self._styles.get(stored.get("s", "0"), PLAIN)
            if len(stored) and (cell := self._read_cell(stored, row, column, style)):
                cells[row, column] = cell
            elif style.fill and len(swatches) < MAX_SWATCHES:
                swatches.append((row, column, style.fill))

    def _read_cell(self, stored: Element, row: int, column: int, style: Style) -> Cell | None:
        value, formula, kind = "", "", stored.get("t", "n")
        for child in stored:
            tag = child.tag
            if tag[-1] == "v":
                value = child.text or ""
            elif tag[-1] == "f":
                formula = self._formula(child, row, column)
            elif tag[-2:] == "is":
                return rich_cell(row, column, rich_text(child), formula, style)
        try:
            if value and kind == "n":
                return number_cell(row, column, float(value), formula, style, self._shared.from_1904)
            if value and kind == "s":
                return rich_cell(row, column, self._shared.strings[int(value)], formula, style)
            if value and kind == "d":
                moment = datetime.fromisoformat(value) if "-" in value[:5] else time.fromisoformat(value)
                return moment_cell(row, column, moment, formula, style)
        except ValueError:
            return text_cell(row, column, value, formula, style)
        if value and kind == "b":
            return boolean_cell(row, column, value in _TRUE, formula, style)
        if value and kind == "e":
            return Cell(row, column, "error", value, value, formula, style)
        return text_cell(row, column, _unescaped(value), formula, style)

    def _formula(self, element: Element, row: int, column: int) -> str:
        text = as_written(element.text, self._shared.links).removeprefix("=") if element.text else ""
        kind = element.get("t")
        if kind in ("array", "dataTable") and (area := parse_area(element.get("ref", ""))):
            self._sheet.computed.append(area)
        if kind == "shared":
            index = element.get("si", "")
            if text:
                self._formulas[index] = SharedFormula(text, row, column)
            elif index in self._formulas:
                text = self._formulas[index].at(row, column)
        elif kind == "dataTable":
            text = f"TABLE({element.get('r1', '')},{element.get('r2', '')})"
        return f"={text}" if text else ""
