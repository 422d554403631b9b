"""Which of two conflicting sources a typed answer upholds. In any doubt it is neither, and the leaver is asked."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from core.language.calendar_names import WEEKDAY
from core.language.quantities import quantities
from core.language.quotes import Quote
from core.language.sentences import sentences
from core.language.terms import terms
from offboarding.findings.across.conflicts import agree
from offboarding.interview.language.judges import SIDES
from offboarding.interview.language.stance import Stance, stance_of

KINDS_OF_FILE = {
    "script code query program": (".py", ".sql", ".r", ".js", ".sh", ".ipynb"),
    "sheet spreadsheet workbook": (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".csv"),
    "document procedure policy manual": (".docx", ".pdf", ".md", ".txt"),
    "mail email": (".eml", ".msg"),
}
SURE_ENOUGH = 0.85


def side_taken(answer: str, sides: Sequence[Quote]) -> int | None:
    verdicts = set()
    for sentence in (each for each in sentences(answer) if stance_of(each) == Stance.STATED):
        is_about_both = all(_mention(sentence, sides[n], sides[1 - n]) for n in (0, 1))
        for clause in re.split(r"[,;]\s|\s(?:and|but|(?=not\b))\s?", sentence) if is_about_both else [sentence]:
            named = {n: words for n in (0, 1) if (words := _mention(clause, sides[n], sides[1 - n]))}
            if len(named) == 1:
                [(side, words)] = named.items()
                [odds] = SIDES.likelihoods([clause.replace(words, "THIS", 1)])
                verdicts |= {side} if odds["upholds"] >= SURE_ENOUGH else set()
                verdicts |= {1 - side} if odds["rejects"] >= SURE_ENOUGH else set()
    return verdicts.pop() if len(verdicts) == 1 else None


def _mention(clause: str, side: Quote, other: Quote) -> str:
    """The words that name this side and not the other: its file, or else its figure or its day."""
    called = _called(side) - _called(other)
    for word in re.finditer(r"(?:\b[Tt]he )?\b([^\W\d_]+)\b", clause):
        if called & set(terms(word[1])):
            return word[0]
    own = [ours for ours in quantities(side.quote) if not any(agree(ours, rival) for rival in quantities(other.quote))]
    return next((said.text for said in quantities(clause) if any(agree(said, value) for value in own)), "")


def _called(side: Quote) -> set[str]:
    suffix = PurePosixPath(side.file).suffix.lower()
    kind = next((names for names, suffixes in KINDS_OF_FILE.items() if suffix in suffixes), "")
    return set(terms(" ".join([kind, *re.findall(WEEKDAY, side.quote, re.IGNORECASE)])))
