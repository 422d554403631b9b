"""Which side of a contradiction an answer takes, where it says so plainly."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from core.language.quantities import quantities
from core.language.quotes import Quote
from core.language.sentences import sentences
from core.language.terms import terms
from offboarding.findings.across.conflicts import agree
from offboarding.interview.language.clashes import NEGATION
from offboarding.interview.language.stance import Stance, stance_of

UPHOLDS = re.compile(
    r"\b(?:is (?:the )?(?:right|correct|current)|what we (?:\w+ )?(?:do|use)|go (?:by|with)|follow)\b"
    r"|s (?:right|correct)\W*$",
    re.IGNORECASE,
)
REJECTS = re.compile(r"\bis (?:wrong|stale|out of date|outdated|old|a typo|a mistake)\b", re.IGNORECASE)
# "It's 30 days", "use the script", "the second one": the whole answer names one side.
BARE = re.compile(
    r"(?:(?:it['’]?s|it is|use|definitely|the) )*(?P<name>[^\s,]+?)(?: (?:one|days?|weeks?|months?|hours?))?[\s.!]*",
    re.IGNORECASE,
)
PLACES = {"first": 0, "former": 0, "second": 1, "latter": 1}
CALLED = {
    "script code query program": (".py", ".sql", ".r", ".js", ".sh", ".ipynb"),
    "sheet spreadsheet workbook": (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".csv"),
    "document procedure policy manual": (".docx", ".pdf", ".md", ".txt"),
    "mail email": (".eml", ".msg"),
}


def side_taken(answer: str, sides: Sequence[Quote]) -> int | None:
    if bare := BARE.fullmatch(answer.strip()):
        named = [number for number in (0, 1) if _names(answer, sides[number], sides[1 - number])]
        if len(named) == 1 and stance_of(answer) == Stance.STATED:
            return named[0]
        return PLACES.get(bare["name"].lower())
    for sentence in sentences(answer):
        for clause in re.split(r"[,;]\s|\s(?:and|but)\s", sentence):
            named = [number for number in (0, 1) if _names(clause, sides[number], sides[1 - number])]
            if len(named) != 1 or NEGATION.search(clause) or stance_of(sentence) != Stance.STATED:
                continue
            if UPHOLDS.search(clause):
                return named[0]
            if REJECTS.search(clause):
                return 1 - named[0]
    return None


def _names(clause: str, side: Quote, other: Quote) -> bool:
    own = [
        value for value in quantities(side.quote) if not any(agree(value, rival) for rival in quantities(other.quote))
    ]
    by_value = any(agree(said, value) for said in quantities(clause) for value in own)
    return by_value or bool(set(terms(clause)) & _called(side) - _called(other))


def _called(side: Quote) -> set[str]:
    suffix = PurePosixPath(side.file).suffix.lower()
    return set(terms(next((names for names, suffixes in CALLED.items() if suffix in suffixes), "")))
