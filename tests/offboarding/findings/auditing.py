"""Auditing files that a test has written, with every quote checked against the passages."""

from textwrap import dedent

from core.language.quotes import is_quoted
from core.readers import passages_of, read
from core.readers.types import Limits
from offboarding.findings.across import compare_files
from offboarding.findings.audit import audit_file


def audited(name, data):
    reading = read(name, dedent(data).lstrip("\n").encode() if isinstance(data, str) else data, Limits())
    audit, texts = audit_file(reading), [passage.text for passage in passages_of(reading)]
    for quote in (quote for finding in audit.findings for quote in finding.evidence):
        assert any(is_quoted(quote.quote, text) for text in texts), quote
    return audit


def findings_in(name, data, kind=None):
    return [finding for finding in audited(name, data).findings if kind in (None, finding.kind)]


def compared(files):
    return compare_files([audited(name, data) for name, data in files.items()])
