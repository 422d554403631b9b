"""Excel workbooks in XML: xlsx, xlsm and their templates, strict or not."""

import zipfile
import zlib
from urllib.parse import unquote

from lxml import etree

from core.readers import drawingml
from core.readers.grid import PLAIN, Drawing, Position, Sheet, Visibility
from core.readers.locators import parse_area
from core.readers.package import Element, Package, relation_id
from core.readers.types import Connection, DefinedName, Limits, Reading
from core.readers.workbooks.cells import add_comment
from core.readers.workbooks.formula_text import as_written
from core.readers.workbooks.looks import Runs, set_struck_apart, written
from core.readers.workbooks.macros import add_macros
from core.readers.workbooks.queries import add_queries
from core.readers.workbooks.values_only import read_values
from core.readers.workbooks.xlsx_cells import Shared, WorksheetReader, rich_text
from core.readers.workbooks.xlsx_rules import add_controls
from core.readers.workbooks.xlsx_styles import Styles

_VISIBILITY: dict[str, Visibility] = {"hidden": "hidden", "veryHidden": "very hidden"}
_DAMAGE = (etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error, KeyError, IndexError, ValueError)


def read_xlsx(reading: Reading, data: bytes, limits: Limits) -> None:
    package = Package(data, limits)
    package.describe(reading)
    try:
        _read_workbook(reading, package, package.main_part())
    except _DAMAGE:
        read_values(reading, data, "Part of it is damaged, so only its values were read.")
    add_queries(reading, package, limits)


def _read_workbook(reading: Reading, package: Package, workbook: str) -> None:
    root, relations = package.xml(workbook), package.relations(workbook)
    linked = [relations.get(relation_id(link)) for link in root.iter("{*}externalReference")]
    links = [link_path(package, relation.target) if relation else "" for relation in linked]
    from_1904 = any(settings.get("date1904") in ("1", "true") for settings in root.iter("{*}workbookPr"))
    styles = Styles(package, workbook)
    shared = Shared(_strings(package, workbook), styles.of_cells, links, from_1904)
    for number, entry in enumerate(root.iterfind("{*}sheets/{*}sheet"), 1):
        sheet = Sheet(name=entry.get("name", ""), visibility=_VISIBILITY.get(entry.get("state", ""), "visible"))
        reading.sheets.append(sheet)
        relation = relations.get(relation_id(entry))
        part = relation.target if relation else f"xl/worksheets/sheet{number}.xml"
        try:
            WorksheetReader(sheet, shared).read(package, part, styles)
            _add_comments(sheet, package, part)
            _add_named_tables(sheet, package, part)
            add_drawings(sheet, package, part)
        except _DAMAGE:
            reading.missed(f"The sheet “{sheet.name}” is damaged, and some or all of it could not be read.")
        set_struck_apart(sheet)
    reading.external_links = [link for link in links if link]
    reading.defined_names = _defined_names(root, reading.sheets, links)
    reading.connections = _connections(package, workbook)
    for project in package.related(workbook, "vbaProject"):
        add_macros(reading, package.read(project))


def link_path(package: Package, part: str) -> str:
    targets = [relation.target for relation in package.relations(part).values() if relation.external]
    return unquote(targets[0]).removeprefix("file:///") if targets else ""


def _strings(package: Package, workbook: str) -> list[str | Runs]:
    part = next(iter(package.related(workbook, "sharedStrings")), "xl/sharedStrings.xml")
    return [rich_text(item) for item in package.stream(part, "si")] if part in package and package.read(part) else []


def _defined_names(root: Element, sheets: list[Sheet], links: list[str]) -> list[DefinedName]:
    scopes = {str(index): sheet.name for index, sheet in enumerate(sheets)}
    return [
        DefinedName(
            name=name, refers_to=as_written(entry.text, links), sheet=scopes.get(entry.get("localSheetId", ""), "")
        )
        for entry in root.iter("{*}definedName")
        if entry.text and not (name := entry.get("name", "")).startswith("_xl") and ".wvu." not in name
    ]


def _connections(package: Package, workbook: str) -> list[Connection]:
    found = []
    for part in package.related(workbook, "connections"):
        for number, entry in enumerate(package.xml(part).iter("{*}connection"), 1):
            facts = {str(key): str(value) for element in entry.iter() for key, value in element.items()}
            source = next((facts[key] for key in ("connection", "url", "sourceFile", "odcFile") if key in facts), "")
            command = facts.get("command", "").replace("_x000d_", "").replace("_x000a_", "\n")
            name = entry.get("name", "")
            found.append(Connection(name=name, locator=f"connection {number}", source=source, command=command))
    return found


def _add_comments(sheet: Sheet, package: Package, part: str) -> None:
    comments: dict[str, str] = {}
    for notes in package.related(part, "comments"):
        for comment in package.xml(notes).iter("{*}comment"):
            words = rich_text(comment)
            comments[comment.get("ref", "")] = words if isinstance(words, str) else written(words, PLAIN)
    # A thread is also stored as a plain note, wrapped in a notice for older versions of Excel.
    threads: dict[str, list[str]] = {}
    for notes in package.related(part, "threadedComment"):
        lists = package.related(package.main_part(), "person")
        people = {person.get("id"): person.get("displayName") for each in lists for person in package.xml(each)}
        for comment in package.xml(notes).iter("{*}threadedComment"):
            author, text = people.get(comment.get("personId")), comment.findtext("{*}text") or ""
            threads.setdefault(comment.get("ref", ""), []).append(f"{author}: {text}" if author else text)
    for reference, text in (comments | {key: "\n".join(thread) for key, thread in threads.items()}).items():
        if area := parse_area(reference):
            add_comment(sheet, area.top, area.left, text)


def _add_named_tables(sheet: Sheet, package: Package, part: str) -> None:
    for table in map(package.xml, package.related(part, "table")):
        if area := parse_area(table.get("ref", "")):
            name = table.get("displayName") or table.get("name", "")
            sheet.named_tables[name] = area
            sheet.totals_rows |= {name.casefold()} if table.get("totalsRowCount", "0") != "0" else set()
    for pivot in map(package.xml, package.related(part, "pivotTable")):
        sheet.computed += filter(None, (parse_area(place.get("ref", "")) for place in pivot.iter("{*}location")))


def add_drawings(sheet: Sheet, package: Package, part: str) -> None:
    add_controls(sheet, package, part)
    for drawing in package.related(part, "drawing"):
        relations = package.relations(drawing)
        found = []
        for frame in package.xml(drawing):
            anchor = _anchor(frame)
            for shape in frame.iter("{*}sp"):
                # The second kind only stands in for a control.
                if next(shape.iterancestors("{*}Fallback"), None) is None and shape.find(".//{*}compatExt") is None:
                    found.append(Drawing(kind="text box", text=drawingml.shape_text(shape, relations), anchor=anchor))
            for chart in frame.iter("{*}chart"):
                if relation := relations.get(relation_id(chart)):
                    found.append(_chart(package.xml(relation.target), anchor))
        for diagram in package.related(drawing, "diagramData"):
            found.append(Drawing(kind="text box", text=drawingml.shape_text(package.xml(diagram))))
        sheet.drawings += [item for item in found if item.text or item.references]


def _anchor(frame: Element) -> Position | None:
    row, column = frame.findtext(".//{*}from/{*}row"), frame.findtext(".//{*}from/{*}col")
    return (max(0, int(row)) + 1, max(0, int(column)) + 1) if row and column else None


def _chart(chart: Element, anchor: Position | None) -> Drawing:
    lines = [" / ".join(drawingml.chart_titles(chart))]
    if names := drawingml.series_names(chart):
        lines.append("Series: " + ", ".join(names))
    references = list(dict.fromkeys(formula.text for formula in chart.iter("{*}f") if formula.text))
    return Drawing(kind="chart", text="\n".join(lines).strip(), anchor=anchor, references=references)
