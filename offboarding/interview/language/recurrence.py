"""Cuts a person's words into recurring duties: what is done, and the words for when, which `recurrence_in` reads."""

import re
from typing import NamedTuple

from core.language.recurrence import DAY, MONTH, SHORT_MONTH
from core.language.terms import terms

_DAY, _MONTH = f"(?:{DAY})", f"(?:{MONTH}|{SHORT_MONTH})"
_NTH = r"(?:\d{1,2}(?:st|nd|rd|th)|first|second|third|fourth|fifth|last)"
_EVERY = r"(?:every|each|once an?|twice an?)"
_CLOCK = r"(?:\d{1,2}(?:[:.]\d\d)? ?(?:[ap]m)?|noon|midday)"
_HOUR = rf"(?: (?:morning|afternoon|evening|night)s?)?(?:,? (?:at|by|before) {_CLOCK})?"
_NTH_DAY = rf"{_NTH}(?: (?:working |business )?(?:day|week|{_DAY}))?"
_POINT = rf"(?:(?:on|by|before|in|at|around) )?the (?:{_NTH_DAY}|start|end|middle)"
CADENCES = [
    (cadence, re.compile(rf"\b(?:{source})\b", re.IGNORECASE))
    for cadence, source in (
        (
            "fortnightly",
            rf"every (?:other|second) (?:week|{_DAY})|every (?:two|2) weeks|{_EVERY} fortnight|fortnightly",
        ),
        (
            "quarterly",
            rf"{_POINT} of (?:every|each|the) quarter|{_EVERY} quarter|every (?:three|3) months|quarterly|qtrly|(?:at "
            r"|by )?quarter[ -]end",
        ),
        (
            "monthly",
            rf"{_POINT} of (?:every|each|the) month|(?:{_EVERY} month|monthly)(?:,? {_POINT})?|(?:at |by |every "
            r"|each )?month[ -]end"
            r"|(?:on|by) (?:the )?working day \d+|(?:on|by) the \d{1,2}(?:st|nd|rd|th)(?! (?:of )?[A-Za-z]+ ?\d"
            r"| of| floor)",
        ),
        (
            "weekly",
            rf"(?:(?:every|each) {_DAY}|(?:on )?{_DAY}s)(?: and {_DAY}s?)?{_HOUR}|(?:{_EVERY} week"
            rf"|weekly)(?: (?:on|by) {_DAY}s?)?{_HOUR}",
        ),
        (
            "yearly",
            rf"(?:every|each) (?:{_MONTH}(?: and {_MONTH})?|spring|summer|autumn|winter)|(?:{_EVERY} year|annually"
            rf"|yearly)(?:,? (?:in|by) {_MONTH})?|(?:at |by )?year[ -]end",
        ),
        ("daily", rf"(?:{_EVERY} (?:working day|weekday|day|morning|afternoon|evening|night)|daily|nightly){_HOUR}"),
    )
]
# Asked for their routine, people also just name the day: "Monday is the stock report".
BARE_DAY = re.compile(rf"\b(?:on |by )?(?:{_DAY}|(?:mon|tues?|weds?|thur?s?|fri)\b){_HOUR}", re.IGNORECASE)
BARE_DATE = re.compile(r"\b(?:the )?\d{1,2}(?:st|nd|rd|th)$", re.IGNORECASE)
OTHER_TIME = re.compile(rf"\b(?:every|each|before|after|whenever|{_MONTH}|{_NTH})\b|\b(?:start|end) of\b", re.I)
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
    patterns = [*CADENCES, ("weekly", BARE_DAY), ("monthly", BARE_DATE)] if is_routine else CADENCES
    return next(((cadence, match) for cadence, pattern in patterns if (match := pattern.search(text))), None)


def _duty(text: str, is_routine: bool) -> Recurring | None:
    if not (timing := _timing(text, is_routine)):
        return None
    cadence, when = timing
    name = " ".join(f"{text[: when.start()]} {text[when.end() :]}".split()).replace(" ,", ",")
    name = OPENING.sub("", name.strip(" ,:-–")).strip(" ,:-–")
    if not terms(name):
        return None
    return Recurring(
        name[0].upper() + name[1:],
        cadence,
        re.sub(r"^(Every|Each|On|At|By|Once|In)\b", lambda m: m[0].lower(), when[0]),
    )
