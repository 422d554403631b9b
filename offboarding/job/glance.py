"""The month and the year at a glance."""

import calendar
from collections import Counter
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from offboarding.job.cards import Card, JobMap
from offboarding.job.models import Kind


class Day(NamedTuple):
    day: date
    is_in_month: bool
    due: list[Card]


class YearLine(NamedTuple):
    card: Card
    counts: list[int]  # How often it falls due in each of the twelve months.


def month_after(first: date, months: int = 1) -> date:
    years, month = divmod(first.month - 1 + months, 12)
    return date(first.year + years, month + 1, 1)


def weeks_of(job: JobMap, first: date) -> list[list[Day]]:
    """Without daily duties, which would fill every square."""
    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    cards = [
        card for card in _dated(job) if not card.recurs or (card.recurs.is_exact and card.recurs.cadence != "daily")
    ]
    days = [(card, _days(card, weeks[0][0], weeks[-1][-1])) for card in cards]
    return [
        [Day(day, day.month == first.month, [card for card, own in days if day in own]) for day in week]
        for week in weeks
    ]


def year_of(job: JobMap, first: date) -> list[YearLine]:
    """A duty whose months are not known has no line."""
    months = [month_after(first, n) for n in range(13)]
    lines = []
    for card in _dated(job):
        if (
            not card.recurs
            or card.recurs.months
            or card.recurs.is_exact
            or card.recurs.cadence not in ("quarterly", "yearly")
        ):
            counts = Counter(day.replace(day=1) for day in _days(card, first, months[-1]))
            lines.append(YearLine(card, [counts[month] for month in months[:-1]]))
    return [line for line in lines if any(line.counts)]


def _dated(job: JobMap) -> list[Card]:
    return [card for card in (*job.duties, *job.of_kind(Kind.OPEN_ITEM)) if card.recurs or card.next_date]


def _days(card: Card, start: date, end: date) -> set[date]:
    days = card.recurs.dates(start) if card.recurs else iter(filter(None, [card.next_date]))
    return set(takewhile(lambda day: day <= end, days))
