"""Which files have been replaced by a later version of themselves."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from core.quantities import periods
from core.search.words import words
from offboarding.findings.file_names import family
from offboarding.findings.types import FileAudit

RETIRED_WORDS = {"old", "archive", "archived", "superseded", "obsolete", "deprecated", "bak", "previous", "retired"}
RETIRED_NOTICE = re.compile(
    r"^\W*(?:superseded|obsolete|withdrawn|deprecated|archived)\b"
    r"|\b(?:superseded|replaced) by (?:version|v\d|the \d{4})"
    r"|\bthis (?:\w+ ){1,2}(?:is|has been|was) (?:now )?(?:superseded|obsolete|withdrawn"
    r"|no longer (?:in use|current|valid))",
    re.IGNORECASE,
)
VERSION = re.compile(r"(?<![a-z])(?:v|ver|version|rev|revision|issue)[ ._-]?(\d{1,3}(?:\.\d{1,3})*)", re.IGNORECASE)


def superseded_files(audits: list[FileAudit]) -> dict[str, str]:
    """Each superseded file's name, with that of its successor where that is among the files."""
    families: dict[str, list[FileAudit]] = defaultdict(list)
    for audit in audits:
        families[family(audit.name)].append(audit)
    superseded = {}
    for members in families.values():
        latest = max(members, key=lambda audit: (not _marked_old(audit), _version(audit)))
        for audit in members:
            if audit is not latest and not _marked_old(latest) and (_marked_old(audit) or _is_earlier(audit, latest)):
                superseded[audit.name] = latest.name
            elif _says_it_is_retired(audit):
                superseded[audit.name] = ""
    return superseded


def _is_earlier(audit: FileAudit, latest: FileAudit) -> bool:
    same_period = [p.when for p in periods(audit.name)] == [p.when for p in periods(latest.name)]
    return same_period and bool(_version(latest)) and _version(audit) < _version(latest)


def _marked_old(audit: FileAudit) -> bool:
    return not RETIRED_WORDS.isdisjoint(words(audit.name)) or _says_it_is_retired(audit)


def _says_it_is_retired(audit: FileAudit) -> bool:
    opening = [audit.title, *(sentence.text for sentence in audit.sentences[:3])]
    named = {"superseded", "obsolete", "deprecated"} & set(words(f"{audit.name} {audit.title}"))
    return bool(named) or any(RETIRED_NOTICE.search(text) for text in opening)


def _version(audit: FileAudit) -> tuple[int, ...]:
    found = VERSION.search(PurePosixPath(audit.name).stem) or VERSION.search(audit.title)
    return tuple(int(part) for part in found[1].split(".")) if found else ()
