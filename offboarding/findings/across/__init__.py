"""What only shows when files are laid side by side."""

from collections.abc import Iterable

from pydantic import BaseModel

from core.language.quotes import Quote
from offboarding.findings.across.conflicts import conflicts
from offboarding.findings.across.duties import rival_assignments
from offboarding.findings.across.explained import Explanations
from offboarding.findings.across.flows import absent_files, flows_between
from offboarding.findings.across.versions import superseded_files
from offboarding.findings.types import FileAudit, Finding, Flow


class Comparison(BaseModel):
    findings: list[Finding]
    flows: list[Flow]
    superseded: dict[str, str]  # A file's name, and its successor's where that is known.
    explained: dict[str, Quote]  # By the finding's fingerprint.


def compare_files(audits: list[FileAudit], present: Iterable[str] = ()) -> Comparison:
    """`present` names files that were handed over but not audited, such as copies and unreadable ones."""
    superseded = superseded_files(audits)
    current = [audit for audit in audits if audit.name not in superseded]
    # A superseded file still counts as present, but what it refers to no longer matters.
    silent = {*superseded, *present} - {audit.name for audit in current}
    folder = [*(FileAudit(name=name, kind="") for name in sorted(silent)), *current]
    explanations = Explanations(current)
    across = [*conflicts(current), *rival_assignments(current), *absent_files(folder)]
    asked = [*across, *(finding for audit in current for finding in audit.findings if finding.question)]
    return Comparison(
        findings=across,
        flows=flows_between(folder),
        superseded=superseded,
        explained={f.fingerprint: quote for f in asked if (quote := f.explained_by or explanations.of(f))},
    )
