"""How a file is shown to a model. Prose and code go whole. A long table goes as its profile and its telling rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.formulas import Workbook
from core.language.composing import counted, listed, shortened
from core.llm import Item, Material
from core.models import Passage
from core.readers.grid import Cell, Sheet, Table
from core.readers.locators import cell_locator, column_letters, covers, parse_cells
from core.readers.workbooks.number_formats import general
from offboarding.analysis.deep_dive.interface import File

SHORT_TABLE = 14  # Rows. It goes whole.
FIRST_ROWS, LAST_ROWS = 2, 2
FORMULA_ROWS = 60
RARE_CELLS = 250
A_REMARK = 4  # Words.
VALUES_LISTED = 8
LONGEST_OUTPUT = 400

Row = tuple[str, int]


class Showing(NamedTuple):
    passages: list[Passage]
    materials: list[Material]
    note: str = ""


def shown(file: File) -> Showing:
    passages = list(file.document.passages.defer("embedding", "search_text").order_by("ordinal"))
    title = f"The file {file.document.path}"
    long_tables = [(sheet, table) for sheet in file.reading.sheets for table in sheet.tables if _is_long(table)]
    if not long_tables:
        return Showing(passages, [Material(title, list(map(item_of, passages)))])
    left_out = {(sheet.name, row) for sheet, table in long_tables for row in _middle(table)} - _with_new_formulas(file)
    cited = {item.passage for finding in file.findings for item in finding.evidence[:1]}
    by_row = defaultdict(list)
    for passage in passages:
        by_row[_row_of(passage) if passage.kind == "row" and passage.pk not in cited else None].append(passage)
    whole = [each for row, own in by_row.items() if row not in left_out for each in own]
    rare = [
        (passage, Item(cell.text, f"p{passage.pk}", {"at": locator, "column": sheet.heading(cell.row, cell.column)}))
        for sheet, cell in _rare_cells(long_tables, left_out)
        for locator in [sheet.locator(cell.row, cell.column)]
        for passage in by_row.get((sheet.name, cell.row), [])
        if covers(passage.locator, locator)
    ]
    materials = [
        Material.of_text("Its long tables, column by column", "\n".join(_profile(*each) for each in long_tables)),
        Material(title, [item_of(each) for each in sorted(whole, key=lambda each: each.ordinal)]),
        Material("Unusual words in the rows that are left out", [item for _, item in rare[:RARE_CELLS]]),
    ]
    note = (
        f"The model saw {len(whole):,} of this file's {len(passages):,} passages whole. Of its long tables it saw "
        "a profile of each column, each distinct formula, and unusual words."
    )
    return Showing([*whole, *(passage for passage, _ in rare)], materials, note)


def item_of(passage: Passage) -> Item:
    """The file is named once, above all its items, and their order shows their headings."""
    text = shortened(passage.text, LONGEST_OUTPUT) if passage.kind == "output" else passage.text
    kind = passage.kind if passage.kind in ("heading", "comment", "deleted", "output") else ""
    return Item(text, f"p{passage.pk}", {"at": passage.locator, "is": kind})


def _is_long(table: Table) -> bool:
    return table.area.bottom - table.first_data_row >= SHORT_TABLE


def _middle(table: Table) -> range:
    return range(table.first_data_row + FIRST_ROWS, table.area.bottom + 1 - LAST_ROWS)


def _row_of(passage: Passage) -> Row | None:
    cells = parse_cells(passage.locator)
    return (cells[0], cells[1].top) if cells else None


def _with_new_formulas(file: File) -> set[Row]:
    """A row for each distinct formula. Sums of typed figures all differ, and teach nothing after the first few."""
    patterns = sorted(Workbook(file.reading).patterns, key=lambda pattern: not pattern.references)
    typed_sums = [pattern for pattern in patterns if not pattern.references]
    rows = dict.fromkeys((each.sheet, each.row) for each in patterns if each.references or each in typed_sums[:3])
    return set(list(rows)[:FORMULA_ROWS])


def _columns(sheet: Sheet, table: Table) -> Iterator[tuple[int, list[Cell]]]:
    last = min(table.area.bottom, sheet.packed.first - 1) if sheet.packed else table.area.bottom
    for column in range(table.area.left, table.area.right + 1):
        found = (sheet.cells.get((row, column)) for row in range(table.first_data_row, last + 1))
        if cells := [cell for cell in found if cell and cell.text]:
            yield column, cells


def _profile(sheet: Sheet, table: Table) -> str:
    rows = counted(table.area.bottom - table.first_data_row + 1, "row")
    lines = [f"{cell_locator(sheet.name, table.area)}, {rows}{', on a hidden sheet' * sheet.hidden}:"]
    for column, cells in _columns(sheet, table):
        figures = sorted((c for c in cells if c.kind in ("number", "date")), key=lambda cell: float(cell.value or 0))
        texts = Counter(cell.text for cell in cells if cell.kind not in ("number", "date"))
        parts = [f"{len(figures)} from {_plain(figures[0])} to {_plain(figures[-1])}"] if figures else []
        if 0 < len(texts) <= VALUES_LISTED:
            parts.append(listed([f"{shortened(text, 40)} ({times})" for text, times in texts.most_common()], None))
        elif texts:
            parts.append(f"{texts.total()} texts, {len(texts)} different")
        formulas = sum(bool(cell.formula) for cell in cells)
        parts += [f"{formulas} by formula"] * bool(formulas)
        lines.append(f"  {column_letters(column)} {table.headings.get(column, '')}: {'; '.join(parts)}")
    return "\n".join(lines)


def _plain(cell: Cell) -> str:
    return cell.text if len(cell.text) <= 14 else general(float(cell.value or 0))[:14]


def _rare_cells(tables: list[tuple[Sheet, Table]], left_out: set[Row]) -> list[tuple[Sheet, Cell]]:
    """Words where a column has few, or figures, or mostly the same ones; and then any remark. The rarest sort first."""
    ranked = []
    for sheet, table in tables:
        for _, cells in _columns(sheet, table):
            times = Counter(cell.text for cell in cells if cell.kind == "text")
            lone = [c for c in cells if 0 < times[c.text] <= 2 and (sheet.name, c.row) in left_out]
            share = len(lone) / len(_middle(table))
            # Where every row has a description, the few that were shown stand for them all.
            worded = [cell for cell in lone if len(cell.text.split()) >= A_REMARK and not table.bulk]
            ranked += [(share, sheet, cell) for cell in (lone if share < 0.2 else worded)]
    return [(sheet, cell) for _, sheet, cell in sorted(ranked, key=lambda each: each[0])]
