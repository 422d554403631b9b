"""Which files have been replaced by a later version of themselves."""

import re

from core.language.editions import Edition, replaced_files
from core.language.terms import words
from offboarding.findings.types import FileAudit

RETIRED_NOTICE = re.compile(
    r"^\W*(?:superseded|obsolete|withdrawn|deprecated|archived|rescinded)\b"
    r"|\b(?:superseded|replaced) by (?:version|v\d|the \d{4})"
    r"|\bthis (?:\w+ ){1,2}(?:is|has been|was) (?:now )?(?:superseded|obsolete|withdrawn"
    r"|no longer (?:in use|current|valid))",
    re.IGNORECASE,
)


def superseded_files(audits: list[FileAudit]) -> dict[str, str]:
    """Each superseded file's name, with that of its successor where that is among the files."""
    retired = {audit.name: "" for audit in audits if _says_it_is_retired(audit)}
    editions = [Edition.of(audit.name, audit.title, says_it_is_retired=audit.name in retired) for audit in audits]
    said = ((audit.name, s.text) for audit in audits for s in audit.sentences if s.source == "prose")
    return retired | replaced_files(editions, said)


def _says_it_is_retired(audit: FileAudit) -> bool:
    opening = [audit.title, *(sentence.text for sentence in audit.sentences[:3])]
    named = {"superseded", "obsolete", "deprecated"} & set(words(f"{audit.name} {audit.title}"))
    return bool(named) or any(RETIRED_NOTICE.search(text) for text in opening)
