"""The recurring duties and coming dates, for any calendar program."""

from datetime import date, datetime, time
from typing import Any

from dateutil.rrule import rrulestr
from django.utils import timezone
from django.utils.text import Truncator
from icalendar import Calendar, Event, vRecur

from core.language.recurrence import Recurrence
from offboarding.exports.word_parts import printable
from offboarding.package.content import Part
from offboarding.package.layout import Layout, Statement

DAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
FREQUENCIES = {
    "daily": ("DAILY", 1),
    "weekly": ("WEEKLY", 1),
    "fortnightly": ("WEEKLY", 2),
    "monthly": ("MONTHLY", 1),
    "quarterly": ("MONTHLY", 3),
    "yearly": ("YEARLY", 1),
}


def write(layout: Layout) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Handover//Package//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", printable(layout.title))
    for statement in layout.statements.values():
        entry = statement.entry
        if entry.part == Part.CALENDAR and (entry.recurs or entry.due) and not entry.follows:
            calendar.add_component(_event(layout, statement))
    return bytes(calendar.to_ical())


def _event(layout: Layout, statement: Statement) -> Event:
    entry, event = statement.entry, Event()
    summary = Truncator(entry.text.rstrip(".")).chars(90)
    event.add("uid", f"{entry.key}.{layout.handover.pk}@handover")
    event.add("dtstamp", layout.revision.created_at)
    event.add("sequence", layout.revision.number)
    event.add("transp", "TRANSPARENT")
    if entry.recurs:
        rule = vRecur(rule_of(entry.recurs))
        event.add("dtstart", _first_day(rule, timezone.localdate(layout.revision.created_at)))
        event.add("rrule", rule)
        summary += "" if _is_exact(entry.recurs) else " (exact day not recorded)"
    else:
        event.add("dtstart", entry.due)
    sources = [f"{citation.place}: “{citation.evidence.quote}”" for citation in statement.citations]
    notes = [f"{s.entry.text} ({s.trust})" for s in layout.statements.values() if s.entry.follows == entry.key]
    notes += [f"See “{link.text}” in the package." for link in statement.links]
    event.add("summary", printable(summary))
    event.add(
        "description", printable("\n".join([f"{entry.title}: {entry.text}", *notes, "", statement.trust, *sources]))
    )
    return event


def rule_of(recurs: Recurrence) -> dict[str, Any]:
    """Where no day was given, it falls at the start of its period."""
    frequency, interval = FREQUENCIES[recurs.cadence]
    rule: dict[str, Any] = {"FREQ": frequency, "INTERVAL": interval}
    if frequency == "DAILY":
        return rule | {"BYDAY": DAYS[:5]}
    if frequency == "WEEKLY":
        return rule | {"BYDAY": DAYS[recurs.weekday or 0]}
    if frequency == "YEARLY":
        return rule | {"BYMONTH": recurs.month or 1, "BYMONTHDAY": recurs.day or 1}
    if recurs.cadence == "quarterly":
        rule |= {"INTERVAL": 1, "BYMONTH": [1, 4, 7, 10]}
    if recurs.day:
        return rule | {"BYMONTHDAY": recurs.day if recurs.day < 31 else -1}
    days = DAYS[:5] if recurs.weekday is None else [DAYS[recurs.weekday]]
    return rule | {"BYDAY": days, "BYSETPOS": recurs.position or 1}


def _is_exact(recurs: Recurrence) -> bool:
    known = {"daily": True, "weekly": recurs.weekday is not None, "monthly": recurs.day or recurs.position}
    return bool(known.get(recurs.cadence) or (recurs.month and recurs.day))


def _first_day(rule: vRecur, start: date) -> date:
    return next(iter(rrulestr(rule.to_ical().decode(), dtstart=datetime.combine(start, time())))).date()
