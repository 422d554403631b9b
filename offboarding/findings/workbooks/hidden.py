"""Hidden sheets, rows and columns that feed results, and records kept out of sight."""

from collections.abc import Iterator
from itertools import islice

from core.formulas import Range
from core.formulas.labels import heading, row_label
from core.formulas.references import LAST_COLUMN, LAST_ROW, rectangles
from core.language.composing import capitalised, listed
from core.readers.locators import column_letters
from core.readers.types import Cell, Sheet
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import MOST_EVIDENCE, MOST_OF_A_KIND, Audit, feeding, range_of, shown

MOST_BANDS = 50
FILTERED = 12  # Rows hidden in more separate bands than this were hidden by a filter, not chosen.


def find(audit: Audit) -> Iterator[Finding]:
    findings = []
    for sheet in audit.reading.sheets:
        if sheet.hidden:
            findings.append(_hidden_sheet(audit, sheet))
        else:
            findings += [_hidden_lines(audit, sheet, are_rows) for are_rows in (True, False)]
    yield from islice(filter(None, findings), MOST_OF_A_KIND)


def _is_visible(audit: Audit, area: Range) -> bool:
    sheet = audit.workbook.sheets[area.sheet]
    rows, columns = range(area.top, area.bottom + 1), range(area.left, area.right + 1)
    return not (sheet.hidden or sheet.hidden_rows.issuperset(rows) or sheet.hidden_columns.issuperset(columns))


def _visible_readers(audit: Audit, areas: list[Range]) -> list[Range]:
    return [part for part in audit.graph.reach(areas).values() if _is_visible(audit, part)]


def _hidden_sheet(audit: Audit, sheet: Sheet) -> Finding | None:
    whole = Range(sheet.name, 1, 1, LAST_ROW, LAST_COLUMN)
    readers = _visible_readers(audit, [whole])
    if not readers:
        return _hidden_records(audit, sheet)
    run = audit.workbook.run_at(readers[0].sheet, readers[0].top, readers[0].left)
    alike = [area for area in readers if run and audit.workbook.pattern_at(*area[:3]) is run.pattern]
    read = [area for area in (run.inputs() if run else []) if area.sheet == sheet.name]
    figures = _typed_figures(audit, read) or _typed_figures(audit, [whole])
    examples = listed(list(dict.fromkeys(map(shown, figures)))[:2])
    holding = f"figures such as {examples}" if examples else "the entries"
    fed = audit.describe(alike or readers[:1])
    statement = f"{audit.file} has a hidden sheet, “{sheet.name}”, and {fed} depends on {holding} in it."
    reaches = audit.reaches([whole])
    cells = [range_of(sheet.name, cell) for cell in figures[:2] or islice(sheet.cells.values(), 1)]
    return Finding(
        kind=kinds.HIDDEN_SHEET,
        summary=statement + feeding(reaches),
        evidence=audit.evidence([*cells[:1], readers[0], *cells[1:]]),
        key=audit.key(sheet.name),
        subject=f"The hidden sheet “{sheet.name}”",
        value=sheet.name,
        question=f"{statement} What do those figures stand for, and how are they kept up to date?",
        other_wordings=[f"{statement} Where do those figures come from?"],
        need="reason",
        stake=0.85 if figures else 0.5,
        reaches=reaches,
    )


def _typed_figures(audit: Audit, areas: list[Range]) -> list[Cell]:
    """Fractions first: they are the factors and rates. Whole numbers are more often the keys to look them up by."""
    typed = (cell for area in areas for cell in audit.workbook.cells_in(area) if not cell.formula)
    return sorted((cell for cell in islice(typed, 500) if cell.number), key=_is_whole)


def _hidden_records(audit: Audit, sheet: Sheet) -> Finding | None:
    """A short table of typed figures that nothing reads: somebody keeps it by hand, for a reason of their own."""
    table = next((table for table in sheet.tables if table.headings and not table.bulk), None)
    figures = [cell for cell in islice(sheet.cells.values(), 500) if cell.number and not cell.formula]
    if table is None or len(figures) < 2:
        return None
    headings = listed([f"“{text}”" for text in table.headings.values()])
    statement = f"{audit.file} has a hidden sheet, “{sheet.name}”, with figures typed under {headings}."
    return Finding(
        kind=kinds.HIDDEN_RECORDS,
        summary=f"{statement} No visible formula reads it.",
        evidence=audit.evidence([range_of(sheet.name, cell) for cell in figures[:2]]),
        key=audit.key(sheet.name),
        subject=f"The hidden sheet “{sheet.name}”",
        value=sheet.name,
        question=f"{statement} What does it keep track of, and does it still matter?",
        other_wordings=[f"{statement} Should your successor keep it up?"],
        need="reason",
        stake=0.45,
    )


def _is_whole(cell: Cell) -> bool:
    return (cell.number or 0) % 1 == 0


def _hidden_lines(audit: Audit, sheet: Sheet, are_rows: bool) -> Finding | None:
    hidden = sheet.hidden_rows if are_rows else sheet.hidden_columns
    if not hidden:
        return None
    cells = [cell for cell in sheet.cells.values() if (cell.row if are_rows else cell.column) in hidden]
    cells = [cell for cell in cells if cell.number or cell.formula]
    lines = rectangles(sheet.name, {(cell.row, 1) if are_rows else (1, cell.column) for cell in cells})
    bands = [band._replace(right=LAST_COLUMN) if are_rows else band._replace(bottom=LAST_ROW) for band in lines]
    feeders = [band for band in bands[:MOST_BANDS] if _visible_readers(audit, [band])]
    if not feeders:
        return None
    inside = [cell for cell in cells if any(band.holds(cell.row, cell.column) for band in feeders[:MOST_EVIDENCE])]
    typed = [cell for cell in inside if not cell.formula]
    first = (typed or inside)[0]
    label = (row_label if are_rows else heading)(sheet, first.row, first.column)
    is_one = len(feeders) == 1 and min(feeders[0].height, feeders[0].width) == 1
    names = listed([_band_name(band, are_rows) for band in feeders])
    place = f"{'row' if are_rows else 'column'}{'' if is_one else 's'} {names}"
    place += f" ({'' if is_one else 'including '}“{label}”)" if label else ""
    reader = _visible_readers(audit, feeders)[0]
    statement = (
        f"{capitalised(place)} of the sheet “{sheet.name}” in {audit.file} {'is' if is_one else 'are'} hidden, "
        f"yet {audit.describe([reader])} depends on {'it' if is_one else 'them'}."
    )
    reaches = audit.reaches(feeders)
    return Finding(
        kind=kinds.HIDDEN_ROWS if are_rows else kinds.HIDDEN_COLUMNS,
        summary=statement + feeding(reaches),
        evidence=audit.evidence([range_of(sheet.name, first), reader]),
        key=audit.key(sheet.name),
        subject=f"The hidden {place} of {sheet.name}",
        value=label or names,
        question=f"{statement} What {'does it' if is_one else 'do they'} hold that your successor needs to know about?",
        other_wordings=[f"{statement} Why {'is it' if is_one else 'are they'} kept out of sight?"],
        need="reason",
        stake=0.3 if len(bands) > FILTERED else 0.75 if typed else 0.45,
        reaches=reaches,
    )


def _band_name(band: Range, are_rows: bool) -> str:
    ends = (str(band.top), str(band.bottom)) if are_rows else (column_letters(band.left), column_letters(band.right))
    return " to ".join(dict.fromkeys(ends))
