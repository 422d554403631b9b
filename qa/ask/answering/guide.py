"""Answers from the job map: the duties, what is due, how one is done, its traps, who to go to, what a file is for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any

from django.utils import timezone

from core.access import Member
from core.evidence import Evidence, distinct
from core.language.composing import listed, shortened
from core.language.quantities import periods
from core.language.recurrence import Recurrence
from qa import hooks
from qa.ask.answering.asked import Asked
from qa.ask.answering.quoting import cut_to_fit
from qa.ask.answering.types import Answer, Form, Outcome

NAMES_THE_ROW = 0.7
A_HINT, OF_THE_WHOLE_JOB = 0.3, 0.7
FIELDS_WANTED = {
    "steps": ("steps",),
    "time": ("schedule", "date"),
    "contact": ("contact", "grantor"),
    "traps": ("traps", "story"),
}
FAR_AHEAD = timedelta(days=120)
NAMES_FILES = ("files", "inputs", "outputs")
_COMING = re.compile(r"\b(today|tomorrow)\b|\b(this|next) (week|month)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    field: str
    text: str
    evidence: list[Evidence]
    command: str = ""
    recurs: Recurrence | None = None
    due: date | None = None


@dataclass(frozen=True)
class Note:
    """A row of the job map, or a file of the package's guide, as this member may read it."""

    kind: str
    title: str
    evidence: list[Evidence]
    lines: list[Line] = field(default_factory=list)
    new_owner: str = ""

    def on(self, *fields: str) -> list[Line]:
        return [line for line in self.lines if line.field in fields]


def notes_for(member: Member) -> list[Note]:
    replies: Any = hooks.notes_wanted.send(None, member=member)
    return [note for _, notes in replies for note in notes]


@dataclass(frozen=True)
class Guide:
    """A member's notes for the length of one question, gathered when they are first wanted."""

    member: Member

    @cached_property
    def notes(self) -> list[Note]:
        return notes_for(self.member)


def from_the_map(guide: Guide, asked: Asked) -> Answer | None:
    if asked.intent not in (*FIELDS_WANTED, "due", "purpose", "duties", "person") or not (notes := guide.notes):
        return None
    if asked.intent == "duties":
        return _duties(notes) if asked.wants("duties") > OF_THE_WHOLE_JOB else None
    if asked.intent == "traps":
        return _of_one_row(asked, notes, FIELDS_WANTED["traps"], A_HINT) or _traps(asked, notes)
    if asked.intent == "purpose":
        return _purpose(asked, notes)
    if asked.intent == "due":
        return _of_one_row(asked, notes, FIELDS_WANTED["time"]) or _due(asked, notes, timezone.localdate())
    if asked.intent == "person":
        return _person(asked, notes)
    by_row = _of_one_row(asked, notes, FIELDS_WANTED[asked.intent])
    return by_row or (_person(asked, notes) if asked.intent == "contact" else None)


def said_of_the_row_named(guide: Guide, asked: Asked) -> list[Evidence]:
    """What people have said of the row that a question names, the nearest to the question first."""
    named = [note for note in guide.notes if note.kind != "file" and asked.spells_out(note.title) >= 0.5]
    note = max(named, key=lambda each: asked.coverage(each.title), default=None)
    if not note or asked.coverage(note.title) < A_HINT:
        return []
    wanted = FIELDS_WANTED.get(asked.intent, ())
    lines = sorted(note.lines, key=lambda line: (line.field not in wanted, -asked.coverage(line.text)))
    return distinct(item for line in lines for item in line.evidence[:1] if item.spoken)


def _answer(
    lines: Iterable[str], notes: Iterable[Note], told: Iterable[Line], form: Form = Form.QUOTED
) -> Answer | None:
    evidence = distinct(
        [*(item for line in told for item in line.evidence), *(e for note in notes for e in note.evidence)]
    )
    text = cut_to_fit("\n".join(lines), "\nThere is more on the job map.")
    return Answer(outcome=Outcome.ANSWERED, text=text, evidence=evidence, form=form) if evidence else None


def _of_one_row(
    asked: Asked, notes: list[Note], fields: tuple[str, ...], least: float = NAMES_THE_ROW
) -> Answer | None:
    named = (note for note in notes if note.on(*fields) and asked.spells_out(note.title) >= 0.5)
    note = max(named, key=lambda each: asked.coverage(each.title) + asked.spells_out(each.title) / 4, default=None)
    if not note or asked.coverage(note.title) < least:
        return None
    told = note.on(*fields)
    if fields != FIELDS_WANTED["steps"]:
        coming = (
            line.recurs.next_dates(timezone.localdate(), 1) for line in told if line.recurs and line.recurs.is_exact
        )
        dates = [f"Next on {_day(day)}." for days in coming for day in days]
        return _answer(
            [*(line.text for line in told), " ".join([f"From the job map: {note.title}.", *dates])], [note], told
        )
    steps = [
        f"{number}. {line.text}".rstrip() + (f"\n```\n{line.command}\n```" if line.command else "")
        for number, line in enumerate(told, 1)
    ]
    traps = note.on("traps")
    return _answer(
        [note.title, *steps, *(f"Watch out: {line.text}" for line in traps)], [note], told + traps, Form.STEPS
    )


def _duties(notes: list[Note]) -> Answer | None:
    duties = [note for note in notes if note.kind == "duty"]
    lines = ["The duties, most important first"]
    for number, note in enumerate(duties, 1):
        when = "".join(f" · {line.text.rstrip('.')}" for line in note.on("schedule")[-1:])
        lines.append(f"{number}. {note.title}{when}" + f" · goes to {note.new_owner}" * bool(note.new_owner))
    return _answer(lines, duties, [line for note in duties for line in note.on("schedule")[-1:]], Form.STEPS)


def _traps(asked: Asked, notes: list[Note]) -> Answer | None:
    told = [(note, line) for note in notes for line in note.on(*FIELDS_WANTED["traps"])]
    if asked.wants("traps") <= OF_THE_WHOLE_JOB:
        return None
    lines = ["What to watch out for, in the whole job", *(f"{note.title}: {line.text}" for note, line in told)]
    return _answer(lines, [note for note, _ in told], [line for _, line in told], Form.STEPS)


def _person(asked: Asked, notes: list[Note]) -> Answer | None:
    def fit(note: Note) -> float:
        return asked.coverage(" ".join([note.title, *(line.text for line in note.on("role", "purpose"))]))

    note = max((note for note in notes if note.kind == "person" and note.lines), key=fit, default=None)
    if not note or fit(note) < NAMES_THE_ROW:
        return None
    return _answer([note.title, " · ".join(line.text.rstrip(".") for line in note.lines)], [note], note.lines)


def _purpose(asked: Asked, notes: list[Note]) -> Answer | None:
    def is_named(path: str) -> bool:
        name = PurePosixPath(path.strip())
        is_spelt_out = asked.spells_out(name.stem) == 1 and asked.coverage(name.name) >= NAMES_THE_ROW
        return bool(name.suffix) and (name.name.lower() in asked.text.lower() or is_spelt_out)

    described = [note for note in notes if note.kind == "file" and is_named(note.title)][:1]
    told = [line for note in described for line in note.lines[:2]]
    using = {
        note.title: (note, line)
        for note in notes
        for line in note.on(*NAMES_FILES)
        if any(map(is_named, re.split(r", | and ", line.text)))
    }
    used = [f"It is used in {listed([f'“{title}”' for title in using], 3)}."] * bool(using)
    lines = [" ".join([*(shortened(line.text, 170) for line in told), *used])]
    return _answer(lines, [note for note, _ in using.values()], [*told, *(line for _, line in using.values())])


def _due(asked: Asked, notes: list[Note], today: date) -> Answer | None:
    dated = [(note, line) for note in notes for line in note.lines if line.due or line.recurs]
    first, last = _days_asked_about(asked.text, today)
    due = sorted(
        ((days, note, line) for note, line in dated if (days := _days(line, first, last))), key=lambda each: each[0]
    )
    months = {first.month, last.month}
    loose = [
        (note, line)
        for note, line in dated
        if line.recurs and not line.recurs.is_exact and not months.isdisjoint(line.recurs.months or months)
    ]
    span = f"on {_day(first)}" if first == last else f"from {_day(first)} to {_day(last)}"
    lines = [f"Due {span}" if due else f"Nothing on the job map has a date {span}."]
    lines += [
        f"{listed(list(map(_day, days))) if len(days) <= 2 else line.text.rstrip('.')}: {note.title}"
        for days, note, line in due
    ]
    later = [(days[0], note, line) for note, line in dated if (days := _days(line, last, last + FAR_AHEAD))]
    if later and not due:
        day, note, line = min(later, key=lambda each: each[0])
        lines.append(f"Next, on {_day(day)}: {note.title}")
        due = [([day], note, line)]
    if rhythms := [f"{note.title} ({line.recurs.words})" for note, line in loose if line.recurs]:
        lines.append(f"With no fixed day: {'; '.join(rhythms)}.")
    shown = [*((note, line) for _, note, line in due), *loose] or dated
    return _answer(lines, [note for note, _ in shown], [line for _, line in shown], Form.STEPS)


def _days(line: Line, first: date, last: date) -> list[date]:
    coming = line.recurs.dates(first) if line.recurs and line.recurs.is_exact else filter(None, [line.due])
    return [day for day in takewhile(lambda day: day <= last, coming) if day >= first]


def _days_asked_about(question: str, today: date) -> tuple[date, date]:
    """The coming fortnight, unless the question names a time."""
    if near := _COMING.search(question.lower()):
        if near[1]:
            return (day := today + timedelta(days=near[1] == "tomorrow")), day
        if near[3] == "week":
            sunday = today + timedelta(days=6 - today.weekday())
            return (today, sunday) if near[2] == "this" else (sunday + timedelta(days=1), sunday + timedelta(days=7))
        return (
            (today, _month_end(today))
            if near[2] == "this"
            else (day := _month_end(today) + timedelta(days=1), _month_end(day))
        )
    if when := next((found.when for found in periods(question) if found.when and found.when.month), None):
        start = date(when.year or today.year + ((when.month or 1) < today.month), when.month or 1, 1)
        one_day = start.replace(day=min(when.day, _month_end(start).day)) if when.day else None
        return one_day or start, one_day or _month_end(start)
    return today, today + timedelta(days=13)


def _month_end(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=32)).replace(day=1) - timedelta(days=1)


def _day(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"
