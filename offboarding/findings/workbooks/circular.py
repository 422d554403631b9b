"""Circular references."""

from collections.abc import Iterator

from core.formulas import Range, find_cycles
from core.language.composing import listed
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import MOST_OF_A_KIND, Audit, feeding


def find(audit: Audit) -> Iterator[Finding]:
    reported: set[Range] = set()
    for loop in find_cycles(audit.workbook)[:MOST_OF_A_KIND]:
        if not reported.isdisjoint(loop):
            continue
        reported.update(loop)
        first = loop[0]
        through = f" by way of {listed([audit.describe([cell]) for cell in loop[1:20]], most=3)}" if loop[1:] else ""
        statement = f"{audit.describe([first])} in {audit.file} depends on itself{through}."
        reaches = audit.reaches(loop)
        yield Finding(
            kind=kinds.CIRCULAR_REFERENCE,
            summary=statement + feeding(reaches),
            evidence=audit.evidence(loop),
            key=audit.key(first.locator),
            subject=f"The circular reference in {audit.label(first) or first.locator}",
            value=first.locator,
            question=f"{statement} Is the loop intended, and what has to be set for it to give the right answer?",
            other_wordings=[f"{statement} How do you get a figure that you trust out of it?"],
            need="risk",
            stake=0.75,
            reaches=reaches,
        )
