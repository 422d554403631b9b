"""When recurring work falls due, read from the way that people write it."""

import calendar
import re
from typing import Literal

from pydantic import BaseModel

from core.language.calendar_names import FULL_MONTH, MONTH_NUMBERS, MONTHS, SHORT_MONTH, WEEKDAY, WEEKDAYS

Cadence = Literal["daily", "weekly", "fortnightly", "monthly", "quarterly", "yearly"]
CADENCES: tuple[Cadence, ...] = ("daily", "weekly", "fortnightly", "monthly", "quarterly", "yearly")
COMMON_YEAR = 2001
PLACES = ("first", "second", "third", "fourth", "fifth")

DAY, MONTH = f"(?:{WEEKDAY})", f"(?:may|{FULL_MONTH}|{SHORT_MONTH})"
NTH = rf"(?:{'|'.join(PLACES)}|last|\d\d?(?:st|nd|rd|th))"
PLACE = rf"(?P<place>{NTH})"
SHORT_DAY = r"(?:mon|tues?|weds?|thur?s?|fri)"
CLOCK = r"(?:\d\d?(?:[:.]\d\d)? ?(?:[ap]m)?|noon|midday)"
HOUR = rf"(?: (?:morning|afternoon|evening|night)s?)?(?:,? (?:at|by|before) {CLOCK})?"
NTH_DAY = rf"{NTH}(?: (?:working |business )?(?:day|week|{DAY}))?"
POINT = rf"(?:(?:on|by|before|in|at|around) )?the (?:{NTH_DAY}|start|end|middle)"
NOTED_DAY = re.compile(rf"^(?P<day>{SHORT_DAY}|(?!s){DAY})\s*[-:–—]\s+", re.IGNORECASE)
NAMED_DAY = re.compile(rf"\b(?:{PLACE} )?(?P<day>{DAY})s?\b", re.IGNORECASE)
WORKING_DAY = re.compile(
    r"\b(?:(?:on|by) (?:the )?)?"
    rf"(?:(?:WD|BD|(?:working|business) day:?) ?(?P<number>\d\d?)|{PLACE} (?:working|business) day)\b",
    re.IGNORECASE,
)
DAY_OF_MONTH = re.compile(
    r"\b(?:by|on|before) the (?P<day>[12]?\d|3[01])(?:st|nd|rd|th)\b"
    rf"(?! (?:(?:of )?{MONTH}|floor|line|row|page|column|attempt|time)\b)",
    re.IGNORECASE,
)
IN_MONTH = re.compile(rf"\b(?:(?P<day>[12]?\d|3[01])(?:st|nd|rd|th)? (?:of )?)?(?P<month>May|(?ai:(?!may){MONTH}))\b")
MONTH_END = re.compile(r"\bmonth[- ]end\b|\b(?:end|last day) of (?:the|each|every) month\b", re.IGNORECASE)
TIMING = re.compile(
    rf"\b(?:on|by|before) (?:{DAY}s?|the {NTH}(?: working day| day| {DAY})?(?: of (?:the|every|each) \w+)?)\b",
    re.IGNORECASE,
)


def _grammar(*, is_own_work: bool) -> list[tuple[Cadence, re.Pattern[str]]]:
    """The rarer cadence first: "the first Monday of each quarter" is quarterly.

    What follows `own` counts only where people speak of their own work. In a file, "the monthly report" is just a name.
    """
    own = "" if is_own_work else "(?!)"
    alone = rf"(?:{own}|(?=$|[,.;:)]| (?:on|at|by|and)\b))"
    each, every = "(?:every|each)", f"(?:every|each|once an?|{own}twice an?)"
    patterns: dict[Cadence, str] = {
        "yearly": rf"{each} (?:(?:{own}|(?-i:(?=[A-Z]))){MONTH}(?: and {MONTH})?|spring|summer|autumn|winter)"
        rf"|(?:{every} year|annually|yearly{alone})(?:,? (?:in|by) {MONTH})?",
        "quarterly": rf"{POINT} of (?:{each}|{own}the) quarter|{every} quarter|{each} (?:three|3) months"
        rf"|(?:quarterly|qtrly){alone}|{own}(?:at |by )?quarter[ -]end",
        "fortnightly": rf"(?:every other|alternate|{own}every second) (?:week|{DAY})s?|{each} (?:two|2) weeks"
        rf"|{every} fortnight|fortnightly",
        "monthly": rf"{POINT} of (?:{each}|{own}the) month|(?:{NTH} )?(?:{DAY}|day) of the month"
        rf"|(?:at |{each} |{own}(?:by )?)month[ -]end|(?:{every} month|monthly{alone})(?:,? {POINT})?",
        "weekly": rf"(?:{each} {DAY}|(?:on )?{DAY}s)(?: and {DAY}s?)?{HOUR}"
        rf"|(?:{every} week|weekly{alone})(?: (?:on|by) {DAY}s?)?{HOUR}",
        "daily": rf"(?:{every} (?:working day|weekday|day|morning|afternoon|evening|night)"
        rf"|(?:daily|nightly){alone}){HOUR}",
    }
    return [(cadence, re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)) for cadence, pattern in patterns.items()]


CUES = _grammar(is_own_work=False)
CUES_IN_OWN_WORK = [
    *_grammar(is_own_work=True),
    ("monthly", WORKING_DAY),
    ("monthly", DAY_OF_MONTH),
    ("yearly", re.compile(r"\b(?:at |by )?year[ -]end\b", re.IGNORECASE)),
]
# Asked for their routine, people also just name the day: "Monday is the stock report".
CUES_IN_A_ROUTINE = [
    *CUES_IN_OWN_WORK,
    ("weekly", re.compile(rf"\b(?:on |by )?(?:{DAY}|{SHORT_DAY}\b){HOUR}", re.IGNORECASE)),
    ("monthly", re.compile(r"\b(?:the )?\d\d?(?:st|nd|rd|th)$", re.IGNORECASE)),
]


class Recurrence(BaseModel, frozen=True):
    """As much as was said. A position or a day of -1 is the last."""

    cadence: Cadence
    weekday: int | None = None  # Monday is 0.
    position: int | None = None  # With a weekday, which one of the month; without, which working day.
    day: int | None = None
    month: int | None = None

    @property
    def order(self) -> tuple[int, ...]:
        within_month = (self.position or self.day or 0) % 40
        return (CADENCES.index(self.cadence), self.month or 0, within_month, self.weekday or 0)

    @property
    def words(self) -> str:
        weekday = WEEKDAYS[self.weekday].title() if self.weekday is not None else ""
        match self.cadence:
            case "daily":
                return "Every day"
            case "weekly":
                return f"Every {weekday or 'week'}"
            case "fortnightly":
                return f"Every other {weekday or 'week'}"
            case "yearly":
                month = MONTHS[self.month - 1].title() if self.month else "year"
                return f"Every {self.day} {month}" if self.day and self.month else f"Every {month}"
        cadence = self.cadence.capitalize()
        if self.position and weekday:
            return f"{cadence}, {PLACES[self.position - 1] if self.position > 0 else 'last'} {weekday}"
        if self.position:
            return f"{cadence}, " + (f"working day {self.position}" if self.position > 0 else "last working day")
        if self.day:
            return f"{cadence}, " + (f"day {self.day}" if self.day > 0 else "at month end")
        return f"Every {'month' if self.cadence == 'monthly' else 'quarter'}"


def recurrence_in(text: str, cadence: Cadence | None = None) -> Recurrence | None:
    """None where the text does not say that something recurs. Give the cadence where it is known from elsewhere."""
    if noted := NOTED_DAY.match(text):
        return Recurrence(cadence="weekly", weekday=_weekday(noted["day"]))
    cadence = cadence or next((name for name, cue in CUES if cue.search(text.rstrip(". "))), None)
    if cadence is None and (WORKING_DAY.search(text) or DAY_OF_MONTH.search(text)):
        cadence = "monthly"
    if cadence in ("weekly", "fortnightly"):
        named = NAMED_DAY.search(text)
        return Recurrence(cadence=cadence, weekday=_weekday(named["day"]) if named else None)
    if cadence == "yearly" and (named := IN_MONTH.search(text)):
        month = MONTH_NUMBERS[named["month"].lower()]
        day = int(named["day"] or 0)
        return Recurrence(
            cadence=cadence, month=month, day=day if 0 < day <= calendar.monthrange(COMMON_YEAR, month)[1] else None
        )
    if cadence in ("monthly", "quarterly"):
        return _within_the_month(text, cadence)
    return Recurrence(cadence=cadence) if cadence else None


def without_timing(text: str) -> str:
    for pattern in (TIMING, *(cue for _, cue in CUES)):
        text = pattern.sub("", text)
    return re.sub(r"\s+(?:on|at|by|in)?\s*(?=[,.;]|$)", "", " ".join(text.split())).strip(" ,")


def _within_the_month(text: str, cadence: Cadence) -> Recurrence:
    if (working := WORKING_DAY.search(text)) and -1 <= (
        position := _place(working["number"] or working["place"])
    ) <= 20:
        return Recurrence(cadence=cadence, position=position or None)
    if (
        (named := NAMED_DAY.search(text))
        and named["place"]
        and (position := _place(named["place"])) in (-1, 1, 2, 3, 4)
    ):
        return Recurrence(cadence=cadence, weekday=_weekday(named["day"]), position=position)
    if dated := DAY_OF_MONTH.search(text):
        return Recurrence(cadence=cadence, day=int(dated["day"]) or None)
    return Recurrence(cadence=cadence, day=-1 if MONTH_END.search(text) else None)


def _weekday(name: str) -> int:
    return [day[:3] for day in WEEKDAYS].index(name.casefold()[:3])


def _place(word: str) -> int:
    word = word.casefold()
    if word == "last":
        return -1
    return PLACES.index(word) + 1 if word in PLACES else int(re.sub(r"\D", "", word))
