"""Cuts a person's words into recurring duties: what is done, and the words for when, which `recurrence_in` reads."""

import re
from typing import NamedTuple

from core.language.composing import capitalised
from core.language.recurrence import CUES_IN_A_ROUTINE, CUES_IN_OWN_WORK, MONTH, NTH
from core.language.terms import terms

OTHER_TIME = re.compile(rf"\b(?:every|each|before|after|whenever|{MONTH}|{NTH})\b|\b(?:start|end) of\b", re.I)
BREAK = re.compile(
    r"[;.]\s+|,\s+(?:and\s+|then\s+)?|\s+and\s+(?=(?:then|I|we|on|every|each|at|by|once)\b)", re.IGNORECASE
)
OPENING = re.compile(
    r"^(?:(?:and|then|also|so|plus|is|it['’]s|there['’]s|there is|i|we|you|have to|need to|must|always)\b\W*)+",
    re.IGNORECASE,
)


class Recurring(NamedTuple):
    name: str
    cadence: str
    when: str


def recurring(text: str, *, is_routine: bool = False) -> list[Recurring]:
    """One duty for each time phrase. Words with no time of their own belong to the duty beside them."""
    groups: list[list[str]] = [[]]
    for piece in BREAK.split(text.rstrip(". ")):
        if _timing(piece, is_routine) and _duty(", ".join(groups[-1]), is_routine):
            groups.append([])
        groups[-1].append(piece)
    return [duty for group in groups if (duty := _duty(", ".join(group), is_routine))]


def names_a_time(text: str) -> bool:
    return bool(_timing(text, is_routine=True) or OTHER_TIME.search(text))


def _timing(text: str, is_routine: bool) -> tuple[str, re.Match[str]] | None:
    patterns = CUES_IN_A_ROUTINE if is_routine else CUES_IN_OWN_WORK
    return next(((cadence, match) for cadence, pattern in patterns if (match := pattern.search(text))), None)


def _duty(text: str, is_routine: bool) -> Recurring | None:
    if not (timing := _timing(text, is_routine)):
        return None
    cadence, when = timing
    name = " ".join(f"{text[: when.start()]} {text[when.end() :]}".split()).replace(" ,", ",")
    name = OPENING.sub("", name.strip(" ,:-–")).strip(" ,:-–")
    if not terms(name):
        return None
    timing_words = re.sub(r"^(Every|Each|On|At|By|Once|In)\b", lambda m: m[0].lower(), when[0])
    return Recurring(capitalised(name), cadence, timing_words)
