"""A rule for when work falls due: its words, and its dates."""

import calendar
from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import islice, takewhile
from typing import Annotated, Any, Literal

from dateutil.rrule import rrulestr
from pydantic import BaseModel, Field, model_validator

from core.language.composing import listed

Cadence = Literal["daily", "weekly", "fortnightly", "monthly", "quarterly", "yearly"]
CADENCES: tuple[Cadence, ...] = ("daily", "weekly", "fortnightly", "monthly", "quarterly", "yearly")
PERIODS = dict(zip(CADENCES, ("day", "week", "fortnight", "month", "quarter", "year"), strict=True))
PLACES = ("first", "second", "third", "fourth", "fifth")
DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
COMMON_YEAR, LAST = 2001, -1
_ONE_OF = {"weekday": "weekdays", "day": "days", "month": "months"}


class Recurrence(BaseModel, frozen=True):
    """As much as was said. A position or a day of -1 is the last."""

    cadence: Cadence
    weekdays: tuple[Annotated[int, Field(ge=0, le=6)], ...] = ()  # Monday is 0.
    position: Annotated[int, Field(ge=LAST, le=20)] | None = None  # Which such weekday, or else which working day.
    days: tuple[Annotated[int, Field(ge=LAST, le=31)], ...] = ()
    months: tuple[Annotated[int, Field(ge=1, le=12)], ...] = ()
    times: int = 1  # In each period: "twice a month".
    since: date | None = None  # One of its dates, which tells one fortnight from the other.

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """Which held one weekday, day and month at most."""
        return {many: [stored[one]] for one, many in _ONE_OF.items() if stored.get(one) is not None} | stored

    def as_data(self) -> dict[str, Any]:
        firsts = {one: next(iter(getattr(self, many)), None) for one, many in _ONE_OF.items()}
        return firsts | self.model_dump(mode="json") | {"words": self.words}

    @property
    def order(self) -> tuple[int, ...]:
        within_month = (self.position or (self.days or (0,))[0]) % 40
        return (CADENCES.index(self.cadence), *(self.months or (0,))[:1], within_month, *(self.weekdays or (0,))[:1])

    @property
    def is_exact(self) -> bool:
        """Whether its dates can be told. A quarter whose months are not given is the calendar's."""
        if self.cadence in ("daily", "weekly", "fortnightly"):
            has_days = self.cadence == "daily" or len(self.weekdays) >= self.times
            return has_days and (self.cadence != "fortnightly" or self.since is not None)
        in_a_month = len(self.days) or bool(self.position)
        return in_a_month * (len(self.months) if self.cadence == "yearly" else 1) >= self.times

    @property
    def words(self) -> str:
        period, weekdays = PERIODS[self.cadence], listed([calendar.day_name[day] for day in self.weekdays], None)
        months, within = listed([calendar.month_name[month] for month in self.months], None), self._within(weekdays)
        if self.times > max(1, len(self.weekdays), len(self.days), len(self.months)):
            return f"{'Twice' if self.times == 2 else f'{self.times} times'} a {period}"
        if self.cadence == "fortnightly":
            return f"Every other {weekdays or 'week'}"
        if self.cadence in ("daily", "weekly"):
            return (
                "Every weekday"
                if self.weekdays == tuple(range(5)) or self.cadence == "daily"
                else f"Every {weekdays or period}"
            )
        if within:
            return f"The {within} of {months or f'each {period}'}"
        return f"Every {months or period}"

    def _within(self, weekdays: str) -> str:
        if self.position:
            place = "last" if self.position == LAST else PLACES[self.position - 1] if weekdays else _nth(self.position)
            return f"{place} {weekdays or 'working day'}"
        return listed(["last day" if day == LAST else _nth(day) for day in self.days], None)

    @property
    def rule(self) -> str:
        """As iCalendar writes it. Where no day was given, it falls at the start of its period."""
        working = ",".join(DAY_CODES[:5])
        weekdays = ",".join(DAY_CODES[day] for day in self.weekdays)
        if self.cadence == "daily":
            return f"FREQ=DAILY;BYDAY={working}"
        if self.cadence in ("weekly", "fortnightly"):
            return f"FREQ=WEEKLY;INTERVAL={1 + (self.cadence == 'fortnightly')};BYDAY={weekdays or 'MO'}"
        quarters = (3, 6, 9, 12) if LAST in (self.position, *self.days) else (1, 4, 7, 10)
        months = self.months or {"quarterly": quarters, "yearly": (1,)}.get(self.cadence, ())
        rule = "FREQ=MONTHLY" + f";BYMONTH={','.join(map(str, months))}" * bool(months)
        if self.position or not (self.days or self.cadence == "yearly"):
            return f"{rule};BYDAY={weekdays or working};BYSETPOS={self.position or 1}"
        shortest = min(calendar.monthrange(COMMON_YEAR, month)[1] for month in months or range(1, 13))
        if len(self.days) == 1 and self.days[0] > shortest:  # A short month has it on its last day.
            return f"{rule};BYMONTHDAY={','.join(map(str, range(shortest, self.days[0] + 1)))};BYSETPOS=-1"
        return f"{rule};BYMONTHDAY={','.join(str(day if day <= shortest else LAST) for day in self.days or (1,))}"

    def dates(self, start: date) -> Iterator[date]:
        """From that day on, without end. Public holidays count as working days."""
        first = start
        if self.since and self.cadence == "fortnightly":
            first = date.fromordinal(start.toordinal() - (start - self.since).days % 14)
        days = (each.date() for each in rrulestr(self.rule, dtstart=datetime.combine(first, time())))
        return (day for day in days if day >= start)

    def next_dates(self, start: date, count: int = 3) -> list[date]:
        return list(islice(self.dates(start), count)) if self.is_exact else []

    def differs_from(self, other: "Recurrence") -> bool:
        """Whether the two cannot be one schedule. Saying less, such as only one of its days, is no difference."""
        if self.cadence != other.cadence and not (self.months and other.months):
            return True
        pairs = ((self.weekdays, other.weekdays), (self.days, other.days), (self.months, other.months))
        apart = any(ours and theirs and set(ours).isdisjoint(theirs) for ours, theirs in pairs)
        return apart or bool(self.position and other.position and self.position != other.position)


def days_due(recurs: Recurrence | None, due: date | None, start: date, end: date) -> list[date]:
    """From `start` up to the day before `end`: the days of an exact schedule, or else the one date."""
    days = recurs.dates(start) if recurs and recurs.is_exact else filter(None, [due])
    return [day for day in takewhile(lambda day: day < end, days) if day >= start]


def _nth(number: int) -> str:
    return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
