"""How a file is shown to a model. All of it goes, except the repetitive rows of a large workbook."""

from typing import NamedTuple

from core.formulas import Workbook
from core.language.composing import counted
from core.llm import Material
from core.models import Passage
from core.readers.locators import cell_locator, parse_cells
from offboarding.analysis.deep_dive.interface import File

ROWS_SHOWN_WHOLE = 300
SAMPLE_ROWS = 3
SHORT_TABLE = 30


class Showing(NamedTuple):
    passages: list[Passage]
    materials: list[Material]
    note: str = ""


def shown(file: File) -> Showing:
    passages = list(file.document.passages.defer("embedding", "search_text").order_by("ordinal"))
    if not file.reading.sheets or len(passages) <= ROWS_SHOWN_WHOLE:
        return Showing(passages, [Material.of_passages("The file", passages)])
    rows = _telling_rows(file)
    cited = {item.passage for finding in file.findings for item in finding.evidence}
    kept = [passage for passage in passages if passage.pk in cited or _is_telling(passage, rows)]
    note = (
        f"The model saw this file's structure, every distinct formula, its notes and its findings, in "
        f"{len(kept):,} of its {len(passages):,} passages. The audit read all of them."
    )
    materials = [
        Material.of_text("The file's structure", _structure(file)),
        Material.of_passages("The file: each distinct formula, notes, and the ends of each long table", kept),
    ]
    return Showing(kept, materials, note if len(kept) < len(passages) else "")


def _is_telling(passage: Passage, rows: set[tuple[str, int]]) -> bool:
    cells = parse_cells(passage.locator)
    if cells is None or passage.kind != "row":
        return True
    return any((cells[0], row) in rows for row in range(cells[1].top, cells[1].bottom + 1))


def _telling_rows(file: File) -> set[tuple[str, int]]:
    rows = {(pattern.sheet, pattern.row) for pattern in Workbook(file.reading).patterns}
    for sheet in file.reading.sheets:
        for table in sheet.tables:
            span = range(table.area.top, table.area.bottom + 1)
            ends = (
                span if len(span) <= SHORT_TABLE else [*span[: table.header_rows + SAMPLE_ROWS], *span[-SAMPLE_ROWS:]]
            )
            rows.update((sheet.name, row) for row in ends)
    return rows


def _structure(file: File) -> str:
    lines = []
    for sheet in file.reading.sheets:
        lines.append(f"Sheet {sheet.name} ({sheet.visibility}), {counted(len(sheet.cells), 'cell')}")
        lines += [f"  {cell_locator(sheet.name, t.area)}: {', '.join(t.headings.values())}" for t in sheet.tables]
    return "\n".join(lines)
