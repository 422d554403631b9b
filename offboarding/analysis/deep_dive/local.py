"""A pass made by the analysers: it describes the file from its structure, and reports and asks about its findings."""

from collections import Counter

from offboarding.analysis.deep_dive.describe import describe
from offboarding.analysis.deep_dive.interface import File, Focus, Pass
from offboarding.analysis.types import Draft, Report, Statement, is_fragile
from offboarding.findings.code.lines import is_a_dump

IN_A_SECTION = 8
WORTH_REPORTING = 0.4
SAME_KIND_AGAIN = 0.05
NOT_AUDITED = "It is so long that it was taken for an export. Ask searches it, but its values were not audited."


def local_pass(file: File, focus: tuple[Focus, ...], report: Report, asked: list[Draft]) -> Pass:
    if "workings" in focus:
        report = report.joined(describe(file))
    if "fragile" in focus:
        report = report.joined(Report(fragile=_reported(file, in_head=False)))
    if "unexplained" in focus:
        report = report.joined(Report(unexplained=_reported(file, in_head=True)))
    already = {draft.fingerprint for draft in asked}
    drafts = [draft for draft in _mixed(file.findings) if draft.fingerprint not in already]
    return Pass(report, drafts, NOT_AUDITED if any(map(is_a_dump, file.reading.code)) else "")


def _reported(file: File, *, in_head: bool) -> list[Statement]:
    findings = [f for f in file.audit.findings if is_fragile(f) != in_head]
    return [Statement.of_finding(f, file.anchors) for f in findings[:IN_A_SECTION] if f.stake >= WORTH_REPORTING]


def _mixed(drafts: list[Draft]) -> list[Draft]:
    """By weight, but so that many findings of one kind do not crowd out the only one of another."""
    seen: Counter[str] = Counter()
    weights = {}
    for draft in drafts:
        weights[draft.fingerprint] = draft.stake - SAME_KIND_AGAIN * seen[draft.kind]
        seen[draft.kind] += 1
    return sorted(drafts, key=lambda draft: -weights[draft.fingerprint])


def local_passes(file: File) -> list[tuple[Focus, ...]]:
    if file.reading.kind == "workbook":
        return [("workings",), ("fragile",), ("unexplained",)]
    return [("workings",), ("fragile", "unexplained")]
