"""When recurring work falls due, read from the way that people write it."""

import calendar
import re
from typing import Literal

from pydantic import BaseModel

Cadence = Literal["daily", "weekly", "fortnightly", "monthly", "quarterly", "yearly"]
CADENCES: tuple[Cadence, ...] = ("daily", "weekly", "fortnightly", "monthly", "quarterly", "yearly")
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = tuple(calendar.month_name[1:])
COMMON_YEAR = 2001
PLACES = ("first", "second", "third", "fourth", "fifth")

DAY, MONTH = "|".join(DAYS), "|".join(MONTHS)
PLACE = rf"(?P<place>{'|'.join(PLACES)}|last|\d\d?(?:st|nd|rd|th))"
EVERY = r"(?:every|each)"
ALONE = r"(?=$|[,.;:)]| (?:on|at|by|and)\b)"  # "Sent monthly", but not "the monthly report".
NOTED_DAY = re.compile(r"^(?P<day>mon|tue|wed|thu|fri)(?:s|rs?|day|sday|nesday|rsday)?\s*[-:–—]\s+", re.IGNORECASE)
WEEKDAY = re.compile(rf"\b(?:{PLACE} )?(?P<day>{DAY})s?\b", re.IGNORECASE)
WORKING_DAY = re.compile(
    rf"\b(?:(?:WD|BD|(?:working|business) day:?) ?(?P<number>\d\d?)|{PLACE} (?:working|business) day)\b", re.IGNORECASE
)
DAY_OF_MONTH = re.compile(
    r"\b(?:by|on|before) the (?P<day>[12]?\d|3[01])(?:st|nd|rd|th)\b"
    rf"(?! (?:of )?(?:{MONTH})| (?:floor|line|row|page|column|attempt|time)\b)",
    re.IGNORECASE,
)
SHORT_MONTH = "jan|feb|apr|aug|sept?|oct|nov|dec"
IN_MONTH = re.compile(
    rf"\b(?:(?P<day>[12]?\d|3[01])(?:st|nd|rd|th)? (?:of )?)?(?P<month>May|(?i:(?!may)(?:{MONTH}|{SHORT_MONTH})))\b"
)
MONTH_END = re.compile(r"\bmonth[- ]end\b|\b(?:end|last day) of (?:the|each|every) month\b", re.IGNORECASE)
TIMING = re.compile(
    rf"\b(?:on|by|before) (?:(?:{DAY})s?|the {PLACE}(?: working day| day| (?:{DAY}))?(?: of (?:the|{EVERY}) \w+)?)\b",
    re.IGNORECASE,
)
# The rarer cadence first: "the first Monday of each quarter" is quarterly.
PATTERNS: dict[Cadence, str] = {
    "yearly": rf"{EVERY} (?:year|spring|summer|autumn|winter|(?-i:{MONTH}))|once a year|annually|yearly{ALONE}",
    "quarterly": rf"{EVERY} (?:quarter|(?:three|3) months)|once a quarter|quarterly{ALONE}",
    "fortnightly": rf"{EVERY} (?:fortnight|(?:two|2) weeks)|fortnightly|(?:every other|alternate) (?:week|{DAY})s?",
    "monthly": rf"{EVERY} month|once a month|(?:{DAY}|day) of the month|at month[- ]end|monthly{ALONE}",
    "weekly": rf"{EVERY} (?:week|{DAY})|once a week|(?:{DAY})s|weekly{ALONE}",
    "daily": rf"{EVERY} (?:day|weekday|working day|morning|evening|night)|(?:daily|nightly){ALONE}",
}
CUES = [(cadence, re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)) for cadence, pattern in PATTERNS.items()]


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
        weekday = DAYS[self.weekday] if self.weekday is not None else ""
        match self.cadence:
            case "daily":
                return "Every day"
            case "weekly":
                return f"Every {weekday or 'week'}"
            case "fortnightly":
                return f"Every other {weekday or 'week'}"
            case "yearly":
                month = MONTHS[self.month - 1] if self.month else "year"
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
        named = WEEKDAY.search(text)
        return Recurrence(cadence=cadence, weekday=_weekday(named["day"]) if named else None)
    if cadence == "yearly" and (named := IN_MONTH.search(text)):
        month = [name[:3] for name in MONTHS].index(named["month"][:3].title()) + 1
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
    if (named := WEEKDAY.search(text)) and named["place"] and (position := _place(named["place"])) in (-1, 1, 2, 3, 4):
        return Recurrence(cadence=cadence, weekday=_weekday(named["day"]), position=position)
    if dated := DAY_OF_MONTH.search(text):
        return Recurrence(cadence=cadence, day=int(dated["day"]) or None)
    return Recurrence(cadence=cadence, day=-1 if MONTH_END.search(text) else None)


def _weekday(name: str) -> int:
    return [day[:3].casefold() for day in DAYS].index(name.casefold()[:3])


def _place(word: str) -> int:
    word = word.casefold()
    if word == "last":
        return -1
    return PLACES.index(word) + 1 if word in PLACES else int(re.sub(r"\D", "", word))
