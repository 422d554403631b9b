"""Dates, periods and times of day."""

import re
from datetime import date

from core.language.calendar_names import FULL_MONTH, MONTH_NUMBERS, SHORT_MONTH
from core.language.quantities.types import CalendarPart, Quantity

ORDINALS = ["first", "second", "third", "fourth"]

MONTH = rf"(?P<month>{FULL_MONTH}|(?-i:May|MAY)|{SHORT_MONTH})"
DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
YEAR = r"(?P<year>(?:1[5-9]|20)\d\d)"
NOT_AN_AMOUNT = r"(?![.,]\d| ?(?:%|kg|km|rpm|hours|days|units|rows|words|pounds|dollars|euros))"

# Most specific first: a stretch of text goes to the first pattern that takes it.
PATTERNS = [
    re.compile(rf"(?<![A-Za-z\d£$€.]){pattern}(?![A-Za-z\d])", re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"{YEAR}[-/](?P<month>\d\d)[-/](?P<day>\d\d)(?:T[\d:]+Z?)?",
        rf"(?P<day>\d\d?)[/.-](?P<month>\d\d?)[/.-]{YEAR}",
        r"(?P<day>\d\d?)/(?P<month>\d\d?)/(?P<year>\d\d)",
        rf"{DAY}(?: of |[ -]){MONTH}(?:,?[ -]{YEAR})?",
        rf"{MONTH}\.? {DAY}(?![.,:]?\d|%)(?:,? {YEAR})?",
        rf"{MONTH}(?:\.? | of |[_-]){YEAR}",
        rf"{YEAR}[ _-]?(?:Q(?P<quarter>[1-4])|H(?P<half>[12]))",
        rf"(?:Q(?P<quarter>[1-4])|H(?P<half>[12]))(?:(?: of |[ _/-])?(?:FY ?)?{YEAR})?",
        rf"(?P<quarter>{'|'.join(ORDINALS)}) quarter(?:(?: of)? {YEAR})?",
        rf"{YEAR}-(?P<month>0[1-9]|1[0-2])",
        r"FY ?(?P<year>(?:20)?\d\d)(?:[/-]\d\d)?",
        rf"(?<![A-Za-z]-){YEAR}(?:/\d\d)?{NOT_AN_AMOUNT}",
        rf"(?P<month>(?-i:(?=[A-Z]))(?:{FULL_MONTH})|(?-i:(?<=[a-z] )May))",
    )
]
TIME = re.compile(
    r"(?<![\w:.])(?:(?P<hour>[01]?\d|2[0-3])(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>[ap]m)"
    r"|(?P<hour24>[01]?\d|2[0-3]):(?P<minute24>[0-5]\d)(?::\d\d)?|(?P<noon>noon|midday)|midnight)(?!\w)",
    re.IGNORECASE | re.ASCII,
)


def dates(text: str) -> list[Quantity]:
    found = [Quantity("time", match[0], *match.span(), _minutes(match)) for match in TIME.finditer(text)]
    taken = {position for time in found for position in range(time.start, time.end)}
    for pattern in PATTERNS:
        for match in pattern.finditer(text):
            if taken.isdisjoint(range(*match.span())) and (when := _calendar_part(match.groupdict())):
                taken.update(range(*match.span()))
                found.append(Quantity("date" if when.day else "period", match[0], *match.span(), when=when))
    return sorted(found, key=lambda quantity: quantity.start)


def _minutes(match: re.Match[str]) -> int:
    if match["half"]:
        return (int(match["hour"]) % 12 + 12 * (match["half"].lower() == "pm")) * 60 + int(match["minute"] or 0)
    if match["hour24"]:
        return int(match["hour24"]) * 60 + int(match["minute24"])
    return 720 if match["noon"] else 0


def _calendar_part(groups: dict[str, str | None]) -> CalendarPart | None:
    year, half, quarter, month, day = (
        _number(groups.get(name)) for name in ("year", "half", "quarter", "month", "day")
    )
    if year is not None and year < 100:
        year += 2000 if year < 70 else 1900
    if day and month and month > 12:  # Day first, unless only the American order can be meant.
        day, month = month, day
    if month is not None:
        try:
            date(year or 2000, month, 1 if day is None else day)
        except ValueError:
            return None
        quarter = (month + 2) // 3
    return CalendarPart(year, (quarter + 1) // 2 if quarter else half, quarter, month, day)


def _number(written: str | None) -> int | None:
    if written is None:
        return None
    if written.isdigit():
        return int(written)
    word = written.lower()
    return ORDINALS.index(word) + 1 if word in ORDINALS else MONTH_NUMBERS[word]
