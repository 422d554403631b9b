"""Macros and data connections: the parts of a workbook that do something, and that no cell shows."""

from collections.abc import Iterator

from core.quotes import Quote
from offboarding.findings.types import Finding
from offboarding.findings.wording import clipped, listed
from offboarding.findings.workbooks.audit import MOST_EVIDENCE, MOST_OF_A_KIND, Audit


def find(audit: Audit) -> Iterator[Finding]:
    if audit.reading.macros:
        yield _macros(audit)
    for connection in audit.reading.connections[:MOST_OF_A_KIND]:
        source = f" from {clipped(connection.source, most=80)}" if connection.source else ""
        statement = f"{audit.file} pulls in data{source} through a connection called “{connection.name}”."
        yield Finding(
            kind="data_connection",
            summary=statement,
            evidence=[Quote(file=audit.reading.name, locator=connection.locator, quote=connection.name)],
            key=audit.key(connection.name),
            subject=f"The data connection “{connection.name}”",
            value=connection.name,
            question=f"{statement} What access does your successor need to refresh it?",
            other_wordings=[f"{statement} When is it refreshed, and under whose account?"],
            need="access",
            stake=0.7,
        )


def _macros(audit: Audit) -> Finding:
    macros = audit.reading.macros
    names = listed([macro.name for macro in macros])
    statement = f"{audit.file} contains macros ({names})."
    return Finding(
        kind="macro",
        summary=statement,
        evidence=[
            Quote(file=audit.reading.name, locator=macro.locator, quote=macro.name) for macro in macros[:MOST_EVIDENCE]
        ],
        key=audit.key(),
        subject=f"The macros in {audit.file}",
        value=macros[0].name,
        question=f"{statement} When do you run them, and what has to be in place first?",
        other_wordings=[f"{statement} What would go wrong if nobody ran them?"],
        need="steps",
        stake=0.7,
    )
