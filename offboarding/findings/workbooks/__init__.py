"""The audit of a workbook. Each module beside this one makes one kind of finding."""

from core.readers.types import Reading
from offboarding.findings.types import Finding
from offboarding.findings.workbooks import (
    automation,
    circular,
    colours,
    comments,
    constants,
    costs,
    errors,
    hidden,
    inputs,
    links,
    odd_formulas,
    overrides,
    series,
    short_ranges,
    slips,
    special_cases,
)
from offboarding.findings.workbooks.audit import Audit

__all__ = ["audit_workbook"]


def audit_workbook(reading: Reading) -> list[Finding]:
    """Everything in a workbook that its next owner would ask about, with most at stake first."""
    if reading.kind != "workbook":
        return []
    audit = Audit(reading)
    slipped = slips.slipped_runs(audit)
    oddities = [oddity for oddity in odd_formulas.oddities(audit) if oddity.run not in slipped]
    findings = [
        *odd_formulas.find(audit, oddities),
        *short_ranges.find(audit, oddities),
        *slips.find(audit, slipped),
        *series.find(audit),
        *hidden.find(audit),
        *links.find(audit),
        *constants.find(audit, oddities),
        *special_cases.find(audit),
        *inputs.find(audit),
        *errors.find(audit),
        *circular.find(audit),
        *automation.find(audit),
        *comments.find(audit),
        *colours.find(audit),
        *overrides.find(audit),
    ]
    findings = sorted((finding for finding in findings if finding.evidence), key=lambda finding: -finding.stake)
    costs.add_costs(audit, findings)
    return findings
