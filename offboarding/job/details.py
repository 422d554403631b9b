"""A row's details. Words are kept as they were given; a schedule or a date is read from them, and shown."""

from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from core import evidence as proofs
from core.access import Member
from core.errors import Problem
from core.evidence import Evidence, cite
from core.evidence.scenes import screenshot_to_keep
from core.evidence.spoken import storable, words_record, words_retire
from core.evidence.trust import Label
from core.language.quantities import periods
from core.language.recurrence import Recurrence
from core.language.timing import schedule_in
from core.models import Audience, Passage, Role, State
from offboarding import hooks
from offboarding.handovers.locking import hold
from offboarding.job.cards import Card
from offboarding.job.fields import DATE, SCHEDULE, STEPS, field_of
from offboarding.job.holes import map_changed
from offboarding.job.models import Detail, Row

EDITORS = (Role.MANAGER, Role.LEAVER)
LONGEST_DETAIL = 5000


def checked(text: str, longest: int) -> str:
    if not (text := storable(text)):
        raise Problem("Type something first.")
    if len(text) > longest:
        raise Problem(f"That is over {longest:,} characters. Shorten it, or attach it as a file.")
    return text


def said_on_the_map(member: Member, text: str, about: str, locator: str, screenshot: UUID | None = None) -> Passage:
    return words_record(
        member=member,
        origin=Passage.Origin.MAP,
        text=text,
        question=about,
        source=f"Job map, by {member.name}",
        locator=locator,
        audience=Audience.TEAM,
        screenshot=screenshot,
    )


def read_from(text: str, row: Row, field: str) -> dict[str, Any]:
    """What the words of this field amount to, as a detail stores it."""
    if field == SCHEDULE:
        known = Card(Row.objects.get(pk=row.pk)).recurs
        recurs = schedule_in(text, known.cadence if known and not known.is_exact else None)
        return {"rule": recurs and recurs.model_dump(mode="json"), "due": None}
    return {"rule": None, "due": day_in(text, timezone.localdate()) if field == DATE else None}


def day_in(text: str, today: date) -> date | None:
    """The one day that the words name. With no year, it is the next such day."""
    named = [found.when for found in periods(text) if found.when and found.when.month and found.when.day]
    if len(named) != 1:
        return None
    [when] = named
    years = [when.year] if when.year else range(today.year, today.year + 9)
    days = (_day(year, when.month or 0, when.day or 0) for year in years)
    return next((day for day in days if day and (when.year or day >= today)), None)


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def detail_put(row: Row, field: str, text: str, evidence: Sequence[Evidence], **values: Any) -> Detail:
    """For words that are on the record already. It goes last in its field."""
    last = row.details.filter(field=field).aggregate(last=Max("position"))["last"] or 0
    values = {"position": last + 1, "label": Label.USER_SAID} | read_from(text, row, field) | values
    return row.details.create(field=field, text=text, evidence=proofs.dump(evidence), **values)


@transaction.atomic
def detail_add(*, member: Member, row: Row, field: str, text: str) -> None:
    """Steps may come several at once, one to a line."""
    member.require(*EDITORS)
    hold(row.handover)
    text, label = checked(text, LONGEST_DETAIL), field_of(row.kind, field).label
    if row.details.filter(field=field, is_struck=False, text=text).exists():
        return
    words = said_on_the_map(member, text, f"{row.title}: {label}", label.lower())
    for line in filter(str.strip, text.split("\n")) if field == STEPS else [text]:
        detail_put(row, field, line.strip(), _quoting(words, line), source=Detail.Source.MAP)
    keep(member, row)
    map_changed(row.handover)


@transaction.atomic
def detail_edit(*, member: Member, detail: Detail, text: str, command: str = "") -> None:
    member.require(*EDITORS)
    row = detail.row
    hold(row.handover)
    command = storable(command)
    text = storable(text)
    whole = checked(f"{text}\n{command}", LONGEST_DETAIL)
    if (text, command) == (detail.text, detail.command):
        return
    if detail.source == Detail.Source.INTERVIEW:
        hooks.answer_amended.send(Detail, member=member, detail=detail, text=whole)
    else:
        label = field_of(row.kind, detail.field).label
        screenshot = screenshot_to_keep(proofs.load(detail.evidence))
        words = said_on_the_map(member, whole, f"{row.title}: {label}", label.lower(), screenshot)
        _strike(detail)
        values = {"position": detail.position, "command": command, "source": Detail.Source.MAP}
        detail_put(row, detail.field, text, _quoting(words), **values)
    keep(member, row)
    map_changed(row.handover)


@transaction.atomic
def detail_remove(*, member: Member, detail: Detail) -> None:
    member.require(*EDITORS)
    hold(detail.row.handover)
    if detail.source == Detail.Source.INTERVIEW:
        hooks.answer_amended.send(Detail, member=member, detail=detail, text="")
    else:
        _strike(detail)
    map_changed(detail.row.handover)


@transaction.atomic
def schedule_set(*, member: Member, row: Row, recurs: Recurrence) -> None:
    """From the editor. The words that gave an earlier rule stay as words, unless the two disagree."""
    member.require(*EDITORS)
    hold(row.handover)
    for detail in row.details.filter(field=SCHEDULE, is_struck=False).exclude(rule=None):
        if detail.source != Detail.Source.INTERVIEW:
            _strike(detail)
        elif detail.recurs and detail.recurs.differs_from(recurs):
            hooks.answer_amended.send(Detail, member=member, detail=detail, text="")
        else:
            row.details.filter(pk=detail.pk).update(rule=None)
    words = said_on_the_map(member, recurs.words, f"{row.title}: When", "when")
    rule = recurs.model_dump(mode="json")
    detail_put(row, SCHEDULE, recurs.words, _quoting(words), source=Detail.Source.MAP, rule=rule)
    keep(member, row)
    map_changed(row.handover)


def keep(member: Member, row: Row) -> None:
    """Whoever adds to a draft agrees that it is part of the job."""
    if row.state != Row.State.KEPT:
        row.state, row.kept_by = Row.State.KEPT, member.name
        row.save(update_fields=["state", "kept_by"])


def _quoting(words: Passage, part: str | None = None) -> list[Evidence]:
    return [found] if (found := cite(words, part)) else []


def _strike(detail: Detail) -> None:
    if detail.source != Detail.Source.MAP:
        Detail.objects.filter(pk=detail.pk).update(is_struck=True)
        return
    passage = detail.evidence[0]["passage"]
    Detail.objects.filter(pk=detail.pk).delete()
    if detail.evidence[0]["spoken"] and not any(
        each.evidence[0]["passage"] == passage for each in detail.row.details.filter(source=detail.source)
    ):
        Passage.objects.filter(pk=passage).update(clip=None)
        words_retire(Passage.objects.get(pk=passage), State.SUPERSEDED)
