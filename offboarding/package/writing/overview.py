"""The start of the package, and its calendar. They are worked out from its other entries, again after each change."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby

from core.evidence.trust import Label
from core.language.composing import counted, listed, long_date
from core.language.recurrence import days_due
from offboarding.job.details import day_in
from offboarding.job.fields import DATE, SCHEDULE, TRAPS
from offboarding.package.content import DEADLINES, DERIVED, RECURRING, Entry, Part, Particulars, within

FIRST_DAYS, DATES_LISTED = timedelta(days=30), 5
MAIN_DUTIES, WARNINGS, PEOPLE_TO_MEET = 3, 3, 5
A_WARNING = 3  # Fewer words mean nothing without their question.
ABSTRACT = "abstract-job"


def with_overview(entries: list[Entry], particulars: Particulars, today: date) -> list[Entry]:
    """An abstract that a person or a model wrote stays, and so does the lack of one that a reviewer removed."""
    body = [entry for entry in entries if not entry.is_derived]
    body = [
        abstract(body, particulars) if e.key == ABSTRACT and not e.edited_by and e.label == Label.ASSUMED else e
        for e in body
    ]
    traps = [
        pointer(entry, "trap", Part.RISKS, title=entry.topic, is_echo=True)
        for entry in body
        if entry.field == TRAPS and entry.is_statement and not entry.title
    ]
    calendar = list(_calendar(body, today))
    soon = _first_days([*calendar, *within(body, Part.CALENDAR)], particulars.first_day(today))
    return [*body, *_duties(body), *soon, *_warnings(body), *_people(body), *calendar, *traps]


def pointer(target: Entry, role: str, part: Part, **fields: object) -> Entry:
    plain = {
        "text": "",
        "label": target.label,
        "evidence": target.evidence[:1],
        "stake": target.stake,
        "row": target.row,
    }
    links = {"key": f"{DERIVED}{role}-{target.key}", "see": [target.key], "rests_on": sorted(target.passage_ids)}
    return Entry.model_validate(plain | links | {"part": part} | fields)


def abstract(entries: list[Entry], particulars: Particulars) -> Entry:
    duties, unknown = _titles(entries, Part.HOW_TO), within(entries, Part.UNKNOWNS)
    last_day = long_date(particulars.last_day)
    text = f"{particulars.leaver_name} hands over the job of {particulars.role_title} on {last_day}."
    if duties:
        main = "; ".join(entry.text for entry in duties[:MAIN_DUTIES])
        text += (
            f" It has {counted(len(duties), 'duty', 'duties')}{', above all' * (len(duties) > MAIN_DUTIES)}: {main}."
        )
    if unknown:
        text += f" {counted(len(unknown), 'question')} about it {'is' if len(unknown) == 1 else 'are'} still open."
    named_by = sorted({passage for entry in duties[:MAIN_DUTIES] for passage in entry.passage_ids})
    return Entry(key=ABSTRACT, part=Part.ABSTRACT, text=text, label=Label.ASSUMED, rests_on=named_by)


def _titles(entries: list[Entry], part: Part) -> list[Entry]:
    return [entry for entry in within(entries, part) if entry.is_title]


def _duties(entries: list[Entry]) -> Iterator[Entry]:
    schedules = {entry.row: entry for entry in entries if entry.field == SCHEDULE and entry.recurs}
    for title in _titles(entries, Part.HOW_TO):
        listing = pointer(title, "duty", Part.DUTIES, title=title.text, is_step=True)
        if (when := schedules.get(title.row)) and when.recurs:
            listing.text, listing.rests_on = f"{when.recurs.words}.", sorted(title.passage_ids | when.passage_ids)
            listing.label = Label.ASSUMED if when.label == Label.ASSUMED else title.label
            listing.see.append(when.key)
        yield listing


def _calendar(entries: list[Entry], today: date) -> Iterator[Entry]:
    dated = set()
    for entry in (entry for entry in entries if entry.part != Part.CALENDAR):
        name = entry.topic if entry.part == Part.HOW_TO and entry.field == SCHEDULE else entry.title
        if entry.recurs and entry.is_statement:
            when = {"topic": RECURRING, "title": entry.recurs.words, "recurs": entry.recurs}
            yield pointer(entry, "when", Part.CALENDAR, text=name or entry.text, **when)
        elif entry.due and entry.due >= today and (entry.due, entry.gap or entry.key) not in dated:
            dated.add((entry.due, entry.gap or entry.key))
            when = {"topic": DEADLINES, "title": long_date(entry.due), "due": entry.due}
            is_its_date = entry.field == DATE and entry.title
            told = (
                entry.context.evidence[0].quote
                if entry.context and entry.context.evidence and not day_in(entry.text, today)
                else entry.text
            )
            yield pointer(entry, "date", Part.CALENDAR, text=entry.title if is_its_date else told, **when)


def _first_days(calendar: list[Entry], start: date) -> list[Entry]:
    found, end = [], start + FIRST_DAYS
    for entry in calendar:
        if days := days_due(entry.recurs, entry.due, start, end):
            title = _in_words(days) if len(days) <= DATES_LISTED else f"{entry.title}, from {_in_words(days[:1])}"
            see = entry.see if entry.is_derived else [entry.key]
            found.append(pointer(entry, "soon", Part.FIRST_DAYS, title=title, text=entry.text, due=days[0], see=see))
    return found


def _in_words(days: list[date]) -> str:
    if len(days) == 1:
        return f"{days[0]:%A} {days[0].day} {days[0]:%B}"
    months = groupby(days, lambda day: f"{day:%B}")
    return "; ".join(f"{listed([str(day.day) for day in own], None)} {month}" for month, own in months)


def _warnings(entries: list[Entry]) -> Iterator[Entry]:
    """What people warned of, and then what the audit found. Each duty has one turn."""
    said = [
        entry for entry in entries if entry.category == "gotcha_or_failure_mode" and (entry.speaker or entry.edited_by)
    ]
    found = [entry for entry in within(entries, Part.RISKS) if entry not in said]
    said = [entry for entry in said if len(entry.text.split()) >= A_WARNING]
    worst: dict[object, Entry] = {}
    for entry in (entry for group in (said, found) for entry in sorted(group, key=lambda entry: -entry.stake)):
        worst.setdefault(entry.row if entry in said and entry.row else entry.text, entry)
    for entry in list(worst.values())[:WARNINGS]:
        title = entry.title or (entry.topic if entry.row else "In the whole job")
        yield pointer(entry, "watch", Part.WATCH, title=title, is_echo=True)


def _people(entries: list[Entry]) -> Iterator[Entry]:
    known = [entry for entry in within(entries, Part.PEOPLE) if entry.is_statement]
    about = {entry.row: entry for field in ("role", "purpose") for entry in known if entry.field == field}
    with_a_purpose = {entry.row for entry in known if entry.field == "purpose"}
    titles = sorted(_titles(entries, Part.PEOPLE), key=lambda title: title.row not in with_a_purpose)
    for title in titles[:PEOPLE_TO_MEET]:
        yield pointer(about.get(title.row, title), "meet", Part.MEET, title=title.text, is_echo=title.row in about)
