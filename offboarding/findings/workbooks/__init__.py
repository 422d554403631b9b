"""The audit of a workbook. Each module beside this one makes one kind of finding."""

from core.readers.types import Reading
from offboarding.findings.types import Finding
from offboarding.findings.workbooks import (
    automation,
    circular,
    colours,
    comments,
    constants,
    errors,
    hidden,
    inputs,
    links,
    odd_formulas,
    overrides,
    short_ranges,
    special_cases,
)
from offboarding.findings.workbooks.audit import Audit

__all__ = ["audit_workbook"]


def audit_workbook(reading: Reading) -> list[Finding]:
    """Everything in a workbook that its next owner would ask about, with most at stake first."""
    if reading.kind != "workbook":
        return []
    audit = Audit(reading)
    oddities = odd_formulas.oddities(audit)
    findings = [
        *odd_formulas.find(audit, oddities),
        *short_ranges.find(audit, oddities),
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
    return sorted((finding for finding in findings if finding.evidence), key=lambda finding: -finding.stake)
