"""Macros and data connections: the parts of a workbook that do something, and that no cell shows."""

import re
from collections.abc import Iterator

from core.formulas import Range
from core.formulas.references import LAST_COLUMN, LAST_ROW
from core.language.composing import clipped, listed
from core.readers.quoting import quote_connection, quote_lines
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import MOST_EVIDENCE, MOST_OF_A_KIND, Audit

_ROUTINE = re.compile(r"(?i)\s*(?:public |private )?(?:sub|function) (\w+)")


def find(audit: Audit) -> Iterator[Finding]:
    if audit.reading.macros:
        yield _macros(audit)
    for connection in audit.reading.connections[:MOST_OF_A_KIND]:
        source = f" from {clipped(connection.source, most=80)}" if connection.source else ""
        statement = f"{audit.file} pulls in data{source} through a connection called “{connection.name}”."
        yield Finding(
            kind=kinds.DATA_CONNECTION,
            summary=statement,
            evidence=[quote_connection(audit.reading, connection)],
            key=audit.key(connection.name),
            subject=f"The data connection “{connection.name}”",
            value=connection.name,
            question=f"{statement} What access does your successor need to refresh it?",
            other_wordings=[f"{statement} When is it refreshed, and under whose account?"],
            need="access",
            stake=0.7,
        )


def _macros(audit: Audit) -> Finding:
    routines = {
        match[1]: quote_lines(audit.reading, code, number)
        for code in audit.reading.code
        for number, line in enumerate(code.lines, 1)
        if (match := _ROUTINE.match(line))
    }
    names = list(routines) or [macro.name for macro in audit.reading.macros]
    # Where the source could not be read, there is nothing to quote but the workbook's first cell.
    evidence = (
        list(routines.values())
        or audit.evidence(Range(sheet.name, 1, 1, LAST_ROW, LAST_COLUMN) for sheet in audit.reading.sheets)[:1]
    )
    several = len(names) > 1 or not routines
    statement = (
        f"{audit.file} contains {'macros' if several else 'a macro'}{f' ({listed(names)})' if routines else ''}."
    )
    them = "them" if several else "it"
    return Finding(
        kind=kinds.MACRO,
        summary=statement,
        evidence=evidence[:MOST_EVIDENCE],
        key=audit.key(),
        subject=f"The macros in {audit.file}",
        value=names[0],
        question=f"{statement} When do you run {them}, and what has to be in place first?",
        other_wordings=[f"{statement} What would go wrong if nobody ran {them}?"],
        need="steps",
        stake=0.7,
    )
