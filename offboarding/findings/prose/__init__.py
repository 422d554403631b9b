"""Findings in documents, mail and the notes typed into cells."""

from core.language.composing import file_name, quoted
from core.readers.types import Reading
from offboarding.findings.prose.blanks import blank_sections
from offboarding.findings.prose.giveaways import telling_sentences
from offboarding.findings.types import Finding, Sentence


def audit_prose(reading: Reading, sentences: list[Sentence]) -> list[Finding]:
    # Comments in code and on cells have checks of their own.
    prose = [sentence for sentence in sentences if sentence.source != "comment"]
    is_mail = reading.kind == "mail" and reading.title
    source = f"the mail {quoted(reading.title, most=60)}" if is_mail else file_name(reading.name)
    return [*telling_sentences(prose, source, reading.dated), *blank_sections(reading)]
