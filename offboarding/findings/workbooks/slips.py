"""A run of copied formulas whose references slip by a row or a column, and carry on from there."""

from collections.abc import Iterator

from core.formulas import Range, Run
from offboarding.findings import kinds
from offboarding.findings.types import Finding, Repair
from offboarding.findings.workbooks.audit import MOST_OF_A_KIND, MOST_REPAIRED, Audit, feeding

SHORTEST_RUN = 3


def slipped_runs(audit: Audit) -> dict[Run, tuple[Run, bool]]:
    """Each with the run before it, and whether they go down the sheet."""
    found = {}
    for run, vertical in ((run, vertical) for run in audit.workbook.runs for vertical in (True, False)):
        top, left = run.range.top, run.range.left
        down, across = int(vertical), int(not vertical)
        before = audit.workbook.run_at(run.range.sheet, top - down, left - across)
        if not before or (before.range.height if vertical else before.range.width) < SHORTEST_RUN:
            continue
        if not (cell := audit.workbook.cell(run.range.sheet, top, left)) or cell.number is None:
            continue  # A list of names that skips a line is only skipping a heading.
        usual, own = before.pattern, run.pattern.at(top, left)
        if own != usual.at(top, left) and own in (
            usual.at(top - down, left - across),
            usual.at(top + down, left + across),
        ):
            found[run] = (before, vertical)
    return found


def find(audit: Audit, slipped: dict[Run, tuple[Run, bool]]) -> Iterator[Finding]:
    """Neighbouring lines that slip at the same place are one finding."""
    groups: dict[tuple[str, bool, int], list[Run]] = {}
    for run, (_, vertical) in slipped.items():
        groups.setdefault((run.range.sheet, vertical, run.range.top if vertical else run.range.left), []).append(run)
    for (sheet, vertical, start), runs in list(groups.items())[:MOST_OF_A_KIND]:
        here, usual = Range.cell(sheet, runs[0].range.top, runs[0].range.left), slipped[runs[0]][0].pattern
        own, wanted = runs[0].pattern.at(here.top, here.left), usual.at(here.top, here.left)
        areas, unit = [run.range for run in runs], "row" if vertical else "column"
        statement = (
            f"From {audit.describe([here])} in {audit.file}, the formulas read one {unit} out: {own}, not {wanted}."
        )
        formulas = [(sheet, *at, slipped[run][0].pattern.at(*at)) for run in runs for at in run.range.positions()]
        yield Finding(
            kind=kinds.SLIPPED_REFERENCES,
            summary=statement + feeding(reaches := audit.reaches(areas)),
            evidence=audit.evidence([here, *areas]),
            key=audit.key(sheet, vertical, start),
            subject=f"The references that slip at {here.locator}",
            value=here.locator,
            question=f"{statement} Is that a mistake?",
            need="reason",
            stake=0.8,
            reaches=reaches,
            repair=Repair(words=f"With each reading its own {unit}", formulas=formulas[:MOST_REPAIRED]),
        )
