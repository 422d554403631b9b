"""A quantity, and what it means for two of them to agree."""

import math
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

Kind = Literal["number", "percent", "money", "duration", "measure", "date", "period", "time"]

SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800, "month": 2629800, "year": 31557600}


@dataclass(frozen=True, slots=True)
class CalendarPart:
    """As much of a date as the text gave. A month brings its quarter and half with it."""

    year: int | None = None
    half: int | None = None
    quarter: int | None = None
    month: int | None = None
    day: int | None = None

    def overlaps(self, other: "CalendarPart") -> bool:
        ours = (self.year, self.half, self.quarter, self.month, self.day)
        theirs = (other.year, other.half, other.quarter, other.month, other.day)
        return all(a is None or b is None or a == b for a, b in zip(ours, theirs, strict=True))

    def last_day(self) -> date | None:
        if self.year is None:
            return None
        month = self.month or 3 * (self.quarter or 2 * (self.half or 2))
        if self.day:
            return date(self.year, month, self.day)
        return date(self.year + month // 12, month % 12 + 1, 1) - timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Quantity:
    kind: Kind
    text: str  # As written: text[start:end].
    start: int
    end: int
    value: float = 0  # 2.5% is 0.025, £3k is 3000, 14:30 is 870 minutes. Dates and periods use `when`.
    unit: str = ""  # A currency code, or a singular unit such as "day", "working day" or "kg".
    when: CalendarPart | None = None

    def comparable_with(self, other: "Quantity") -> bool:
        """Whether the two could be values of one thing. A bare number may be any amount."""
        if self.when or other.when:
            return bool(self.when and other.when)
        if "time" in (self.kind, other.kind):
            return self.kind == other.kind
        if "number" in (self.kind, other.kind):
            return True
        return self.kind == other.kind and (self.kind == "duration" or self.unit == other.unit)

    def same_as(self, other: "Quantity") -> bool:
        """2.5% is 0.025, two weeks are 14 days, and March 2024 is within Q1 2024."""
        if not self.comparable_with(other):
            return False
        if self.when and other.when:
            return self.when.overlaps(other.when)
        if self.unit != other.unit and self.unit in SECONDS and other.unit in SECONDS:
            return math.isclose(self.value * SECONDS[self.unit], other.value * SECONDS[other.unit])
        return math.isclose(self.value, other.value, rel_tol=1e-9)
