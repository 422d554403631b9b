from core.language.quotes import is_quoted
from core.readers import passages_of
from core.readers.locators import covers
from offboarding.findings.workbooks import audit_workbook
from tests.core.formulas.books import reading_of


def findings_in(reading):
    """The audit's findings, each checked for what all must have: real quotes, and words that name the file."""
    findings, passages = audit_workbook(reading), passages_of(reading)
    for finding in findings:
        assert all(reading.name in words for words in filter(None, [finding.summary, finding.question]))
        for quote in finding.evidence:
            assert any(covers(p.locator, quote.locator) and is_quoted(quote.quote, p.text) for p in passages), quote
    assert len({finding.fingerprint for finding in findings}) == len(findings)
    return findings


def audited(sheets, change=None):
    return findings_in(reading_of(sheets, change))


def places(finding):
    return [quote.locator for quote in finding.evidence]
