"""OpenDocument spreadsheets (ods), with their formulas rewritten in Excel's notation."""

import re
from datetime import datetime, timedelta
from urllib.parse import unquote

from core.readers.grid import PLAIN, Cell, Drawing, Sheet, Style
from core.readers.inline import UNMARKED, Look, standing
from core.readers.locators import Area, quoted_sheet
from core.readers.package import Element, Package, attribute, name_of
from core.readers.prose.open_document import open_package
from core.readers.prose.open_text import OpenText
from core.readers.types import DefinedName, Limits, Reading, UnreadableError
from core.readers.workbooks.cells import add_comment, boolean_cell, moment_cell, number_cell, text_cell
from core.readers.workbooks.formula_text import linked_sheet
from core.readers.workbooks.looks import set_struck_apart
from core.readers.workbooks.ods_rules import format_rules, list_rules

# A filled cell may be repeated to the edge of the sheet at no cost in the file.
MAX_REPEATED_CELLS = 2_000_000
_PIECE = re.compile(r""""[^"]*"|\[(?:'[^']*'|[^\]'])*\]|\{[^}]*\}|;""")
_REFERENCE = re.compile(r"(?:'([^']*)'#)?\$?('(?:[^']|'')*'|[^.:']*)\.([^:]+)(?::\$?('(?:[^']|'')*'|[^.']*)\.(.+))?")
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")


def read_ods(reading: Reading, data: bytes, limits: Limits) -> None:
    package = open_package(reading, data, limits)
    content = package.xml("content.xml")
    words = OpenText(package, content)
    styles, hidden = _styles(words, package.xml("styles.xml"), content)
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        name = attribute(table, "name")
        # The stored copy of another workbook's sheet is named after that workbook.
        if re.fullmatch(r"'.*'#.*", name):
            continue
        sheet = Sheet(name=name, visibility="hidden" if attribute(table, "style-name") in hidden else "visible")
        reader = _TableReader(sheet, styles, words)
        reader.read(table)
        validated = {name: " ".join(map(str, areas)) for name, areas in reader.validated.items()}
        sheet.drawings += [*format_rules(table, styles, _operand), *list_rules(content, validated, _operand)]
        set_struck_apart(sheet)
        reading.sheets.append(sheet)
    for entry in content.iter("{*}named-range", "{*}named-expression"):
        stored = attribute(entry, "expression") or f"[{attribute(entry, 'cell-range-address')}]"
        reading.defined_names.append(DefinedName(name=attribute(entry, "name"), refers_to=_operand(stored)))
    formulas = " ".join(attribute(cell, "formula") for cell in content.iter("{*}table-cell"))
    reading.external_links = list(dict.fromkeys(map(_path, re.findall(r"\['([^']*)'#", formulas))))
    _add_charts(reading, package, content, words)


def _add_charts(reading: Reading, package: Package, content: Element, words: OpenText) -> None:
    for embedded in content.iter("{*}object"):
        chart = package.xml(f"{attribute(embedded, 'href').removeprefix('./')}/content.xml")
        text = " / ".join(standing(words.paragraphs(title)) for title in chart.iter("{*}title", "{*}subtitle"))
        table = next(embedded.iterancestors("{*}table"), None)
        if text and (sheet := reading.sheet(attribute(table, "name"))):
            sheet.drawings.append(Drawing(kind="chart", text=text))


def _styles(words: OpenText, *roots: Element) -> tuple[dict[str, Style], set[str]]:
    """The cells' styles by name, and the names of those styles that hide a sheet."""
    styles: dict[str, Style] = {}
    hidden = set()
    for entry in (entry for root in roots for entry in root.iter("{*}style")):
        facts = {str(key).rpartition("}")[2]: str(value) for part in entry for key, value in part.items()}
        parent = styles.get(attribute(entry, "parent-style-name"), PLAIN)
        fill, colour = facts.get("background-color", parent.fill).upper(), facts.get("color", parent.colour).upper()
        look = words.styled(attribute(entry, "name"), UNMARKED)
        styles[attribute(entry, "display-name")] = styles[attribute(entry, "name")] = Style(
            "" if fill in ("TRANSPARENT", "#FFFFFF") else fill,
            "" if colour == "#000000" else colour,
            facts["font-weight"] == "bold" if "font-weight" in facts else parent.bold,
            struck=look.struck,
            symbols=look.font,
        )
        if facts.get("display") == "false":
            hidden.add(attribute(entry, "name"))
    return styles | {"": PLAIN}, hidden


class _TableReader:
    def __init__(self, sheet: Sheet, styles: dict[str, Style], words: OpenText) -> None:
        self._sheet, self._styles, self._words = sheet, styles, words
        self.validated: dict[str, list[Area]] = {}
        self._column_styles: list[str] = []

    def read(self, table: Element) -> None:
        for element in table.iter("{*}table-column"):
            first, count = len(self._column_styles) + 1, min(_repeats(element, "columns"), 16_384)
            self._column_styles += [attribute(element, "default-cell-style-name")] * count
            if attribute(element, "visibility", "visible") != "visible":
                self._sheet.hidden_columns.update(range(first, first + count))
        row = 1
        for element in table.iter("{*}table-row"):
            rows = range(row, row + _repeats(element, "rows"))
            if attribute(element, "visibility", "visible") != "visible":
                self._sheet.hidden_rows.update(rows[:10_000])
            self._read_row(element, rows)
            row = rows.stop
        for shape in table.iter("{*}text-box", "{*}custom-shape", "{*}control"):
            if text := (self._words.paragraphs(shape) or self._words.shown_by(shape)).strip():
                self._sheet.drawings.append(Drawing(kind="text box", text=text))

    def _read_row(self, element: Element, rows: range) -> None:
        sheet, column = self._sheet, 1
        for stored in element:
            facts = {str(key).rpartition("}")[2]: str(value) for key, value in stored.items()}
            columns = range(column, column + int(facts.get("number-columns-repeated", 1)))
            usual = self._column_styles[column - 1] if column <= len(self._column_styles) else ""
            style = self._styles.get(facts.get("style-name", usual), PLAIN)
            shown = self._words.paragraphs(stored, Look(style.struck, 0, style.symbols))
            if name := facts.get("content-validation-name"):
                _extend(self.validated.setdefault(name, []), Area(rows.start, column, rows[-1], columns[-1]))
            if cell := _cell(rows.start, column, facts, shown, style._replace(struck=False, symbols="")):
                if len(rows) * len(columns) > MAX_REPEATED_CELLS:
                    raise UnreadableError(f"One value on “{sheet.name}” is repeated over millions of cells.")
                sheet.cells.update({(r, c): Cell(r, c, *cell[2:]) for r in rows for c in columns})
            height, width = (int(facts.get(f"number-{axis}-spanned", 1)) for axis in ("rows", "columns"))
            if height * width > 1:
                sheet.merges.append(Area(rows.start, column, rows.start + height - 1, column + width - 1))
            for note in (child for child in stored if name_of(child) == "annotation"):
                add_comment(sheet, rows.start, column, self._words.paragraphs(note))
            column = columns.stop


def _extend(areas: list[Area], area: Area) -> None:
    """Add an area, as part of one that ends just above it if there is one."""
    for index, above in enumerate(areas[-20:], max(0, len(areas) - 20)):
        if (above.left, above.right, above.bottom + 1) == (area.left, area.right, area.top):
            areas[index] = above._replace(bottom=area.bottom)
            return
    areas.append(area)


def _repeats(element: Element, axis: str) -> int:
    return int(attribute(element, f"number-{axis}-repeated", "1"))


def _cell(row: int, column: int, facts: dict[str, str], shown: str, style: Style) -> Cell | None:
    formula = _formula(facts["formula"]) if "formula" in facts else ""
    if facts.get("value-type") == "error" or (formula and re.fullmatch(r"#[A-Z/0]+[!?]?|Err:\d+", shown)):
        return Cell(row, column, "error", shown, shown, formula, style)
    if "value" in facts:
        cell = number_cell(row, column, float(facts["value"]), formula, style)
    elif re.match(r"\d{4}-", facts.get("date-value", "")):
        cell = moment_cell(row, column, datetime.fromisoformat(facts["date-value"]), formula, style)
    elif span := _DURATION.fullmatch(facts.get("time-value", "")):
        duration = timedelta(hours=int(span[1]), minutes=int(span[2]), seconds=float(span[3]))
        cell = moment_cell(row, column, duration, formula, style)
    elif "boolean-value" in facts:
        cell = boolean_cell(row, column, facts["boolean-value"] == "true", formula, style)
    else:
        return text_cell(row, column, shown or facts.get("string-value", ""), formula, style)
    return cell._replace(text=shown.strip() or cell.text)


def _formula(stored: str) -> str:
    """`of:=SUM([.A1:.A3];[$Rates.B2])` becomes `=SUM(A1:A3,Rates!B2)`."""

    def rewritten(piece: re.Match[str]) -> str:
        if piece[0][0] in "{;":
            return piece[0].replace(";", ",").replace("|", ";")
        reference = _REFERENCE.fullmatch(piece[0][1:-1]) if piece[0][0] == "[" else None
        if not reference:
            return piece[0].strip("[]")
        path, sheet, first, last_sheet, last = reference.groups("")
        sheets = ":".join(dict.fromkeys(name.strip("'").replace("''", "'") for name in (sheet, last_sheet) if name))
        prefix = linked_sheet(_path(path), sheets) if path else quoted_sheet(sheets) if sheets else ""
        return (f"{prefix}!" if prefix else "") + first + (f":{last}" if last else "")

    return "=" + _PIECE.sub(rewritten, re.sub(r"^(\w+:)?=", "", stored)).replace("COM.MICROSOFT.", "")


def _operand(stored: str) -> str:
    return _formula(stored)[1:]


def _path(address: str) -> str:
    return unquote(address).removeprefix("file:///")
