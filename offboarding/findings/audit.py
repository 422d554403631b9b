"""The audit of one file: every check that needs no other file."""

from collections import Counter
from itertools import chain

from core.language.quotes import Quote
from core.readers.quoting import quote_block, quote_cell
from core.readers.types import Reading
from offboarding.findings import kinds
from offboarding.findings.code import audit_code
from offboarding.findings.code.constants import values_in_code
from offboarding.findings.code.data_use import accounts_used, files_used, is_run, tables_used
from offboarding.findings.code.lines import Line, lines_of
from offboarding.findings.columns import columns_of
from offboarding.findings.prose import audit_prose
from offboarding.findings.prose.references import files_named
from offboarding.findings.secrets import audit_secrets
from offboarding.findings.sentences import sentences_of
from offboarding.findings.stated import values_in_cells, values_in_formulas, values_in_sentences
from offboarding.findings.types import FileAudit, Finding, Mention, crowding
from offboarding.findings.workbooks import audit_workbook


def audit_file(reading: Reading) -> FileAudit:
    lines = lines_of(reading)
    sentences = sentences_of(reading, lines)
    in_cells = audit_workbook(reading) if reading.sheets else []
    findings = [*in_cells, *audit_code(lines), *audit_prose(reading, sentences), *audit_secrets(reading)]
    links = [Mention(name=f.value, role="reads", quote=f.evidence[0]) for f in in_cells if f.kind == kinds.MISSING_LINK]
    return FileAudit(
        name=reading.name,
        kind=reading.kind,
        title=reading.title or next((block.text for block in reading.blocks[:2] if block.kind == "heading"), ""),
        dated=reading.dated,
        opening=_opening(reading, lines),
        findings=_by_weight(_without_repeats(findings)),
        sentences=sentences,
        values=[
            *values_in_code(lines),
            *values_in_formulas(in_cells),
            *values_in_sentences(sentences),
            *(value for sheet in reading.sheets for value in values_in_cells(reading, sheet)),
        ],
        mentions=[*links, *files_used(lines), *tables_used(lines), *files_named(sentences)],
        columns=columns_of(reading, lines),
        accounts=accounts_used(lines),
        is_run=is_run(reading, lines),
    )


def _by_weight(findings: list[Finding]) -> list[Finding]:
    """Where a file is full of one kind, that is its style, and each says less about the job."""
    counts = Counter(finding.kind for finding in findings)
    for finding in findings:
        finding.stake = round(finding.stake * crowding(counts[finding.kind]), 3)
    return sorted(findings, key=lambda finding: -finding.stake)


def _without_repeats(findings: list[Finding]) -> list[Finding]:
    distinct: dict[str, Finding] = {}
    for finding in sorted(findings, key=lambda finding: -finding.stake):
        first = distinct.setdefault(finding.fingerprint, finding)
        if first is not finding:
            first.evidence = list(dict.fromkeys([*first.evidence, *finding.evidence]))
    return list(distinct.values())


def _opening(reading: Reading, lines: list[Line]) -> Quote | None:
    blocks = (quote_block(reading, block) for block in reading.blocks)
    cells = (quote_cell(reading, sheet, cell) for sheet in reading.sheets for cell in sheet.cells.values() if cell.text)
    return next(chain(blocks, cells, (line.quote for line in lines)), None)
