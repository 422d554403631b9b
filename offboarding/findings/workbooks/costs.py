"""What a finding costs: the workbook is recalculated with its repair, and followed to the results."""

from core.formulas import Range, name_cell
from core.formulas.labels import shorten
from core.formulas.recalculation import Place, Trial, recalculate
from offboarding.findings.types import Effect, Finding
from offboarding.findings.workbooks.audit import Audit, shown, shown_like

MOST_TRIALS, RESULTS_WATCHED, EFFECTS_KEPT = 20, 8, 3


def add_costs(audit: Audit, findings: list[Finding]) -> None:
    """To the findings with most at stake, which come first."""
    repairs = [(each, each.repair) for each in findings if each.repair and each.repair.formulas][:MOST_TRIALS]
    trials = [Trial(repair.formulas, _watched(audit, repair.formulas)) for _, repair in repairs]
    for (finding, repair), values in zip(
        repairs, recalculate(audit.reading, audit.graph, trials) if trials else [], strict=True
    ):
        effects = [_effect(audit, place, value) for place, value in values.items()]
        finding.effects = [each for each in effects if each.before != each.after][:EFFECTS_KEPT] or effects[-1:]
        # Where the repaired cell is all that changes, the wording may have given its figure already.
        if (told := next((each for each in finding.effects if each.share), None)) and told.after not in finding.summary:
            cost = f"{repair.words}, {told.name} is {told.after}, not {told.before}."
            finding.summary = f"{finding.summary} {cost}"
            finding.question, *finding.other_wordings = (
                f"{before.rstrip()} {cost} {asked}" if before else f"{asked} {cost}"
                for before, asked in map(_apart, (finding.question, *finding.other_wordings))
            )


def _apart(question: str) -> tuple[str, str]:
    before, stop, asked = question.rpartition(". ")
    return before + stop, asked


def _watched(audit: Audit, formulas: list[tuple[str, int, int, str]]) -> list[Place]:
    """The results that the cells feed, furthest first, and last the first cell itself."""
    changed = [Range.cell(*change[:3]) for change in formulas]
    results = [(area.sheet, area.top, area.left) for area in audit.graph.results(changed)[:RESULTS_WATCHED]]
    cells = {place: audit.workbook.cell(*place) for place in [*results, formulas[0][:3]]}
    return [place for place, cell in cells.items() if cell and cell.number is not None]


def _effect(audit: Audit, place: Place, value: float) -> Effect:
    sheet, row, column = audit.workbook.sheets[place[0]], *place[1:]
    cell, locator, label = sheet.cells[row, column], sheet.locator(row, column), name_cell(sheet, row, column)
    stored, after = cell.number or 0, shown_like(value, cell)
    is_same = after == shown_like(stored, cell) or not (after + shown(cell)).strip("-−0.,%£$€() ")
    return Effect(
        name=f"“{shorten(label)}” ({locator})" if label and label != locator else locator,
        locator=locator,
        before=shown(cell),
        after=shown(cell) if is_same else after,
        share=0 if is_same else abs(value - stored) / max(abs(value), abs(stored)),
    )
