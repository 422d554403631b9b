"""The recurring duties and coming dates, for any calendar program."""

from django.utils import timezone
from django.utils.text import Truncator
from icalendar import Calendar, Event, vRecur

from offboarding.exports.word_parts import printable
from offboarding.package.content import Part
from offboarding.package.layout import Layout
from offboarding.package.outline import Statement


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
        event.add("dtstart", next(entry.recurs.dates(timezone.localdate(layout.revision.created_at))))
        event.add("rrule", vRecur.from_ical(entry.recurs.rule))
        summary += "" if entry.recurs.is_exact else " (exact day not recorded)"
    else:
        event.add("dtstart", entry.due)
    source = layout.statements.get(statement.leads_to, statement)
    sources = [f"{citation.place}: {citation.evidence.quote}" for citation in source.citations]
    notes = [each.words for each in layout.statements.values() if each.entry.follows == entry.key]
    notes += [f"See “{link.text}” in the package." for link in statement.links]
    event.add("summary", printable(summary))
    event.add(
        "description", printable("\n".join([f"{entry.title}: {entry.text}", *notes, "", *source.remarks, *sources]))
    )
    return event
