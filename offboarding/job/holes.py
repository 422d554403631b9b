"""Holes become questions, a few for each row at a time, so that half an hour covers the whole job."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from core import evidence as proofs
from core.access import Member
from core.live import announce
from core.models import Audience
from offboarding import hooks
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.job.cards import Card, JobMap
from offboarding.job.fields import SCHEDULE, STEPS, Field
from offboarding.job.models import Kind, Placement, Row
from qa.ledger.transitions import GONE, new_key, question_add
from qa.models import Origin, Priority, Question, Status

FIRST_SITTING = (3, 3, 2, 2)  # For the duties in their order. Each of the rest has one.
EACH_LATER_SITTING = 2
ROWS_IN_A_SITTING = {Kind.PERSON: 2, Kind.ACCESS: 3, Kind.OPEN_ITEM: 3}
DRAFTS_ASKED_ABOUT = 3
INNER_QUOTES = str.maketrans("“”", "‘’")
GIVEN_UP_AFTER = 2  # Holes of one row that the leaver passed over.


@transaction.atomic
def map_changed(handover: Handover) -> None:
    """Call it after any change to the rows."""
    holes_renew(handover)
    announce(handover.pk, "map", team_only=True)
    hooks.map_changed.send(Handover, handover=handover)


def holes_renew(handover: Handover) -> None:
    hold(handover)
    job, existing = JobMap(handover), _questions(handover)
    wanted = {_name(card, field): (card, field) for card, field in _to_ask(job, existing, handover.sittings.count())}
    changed = [_write(handover, existing.get(name), *hole) for name, hole in wanted.items()]
    holes = {_name(card, field) for card in job.cards.values() for field in card.unfilled}
    gone = [
        question.pk
        for name, question in existing.items()
        if not question.deleted_at and not question.is_answered
        if name not in (holes if _is_taken(question) else wanted)
    ]
    if Question.objects.filter(pk__in=gone).update(deleted_at=timezone.now(), reason=GONE) or any(changed):
        announce(handover.pk, "questions")


def hole_raise(row: Row, field: Field) -> None:
    """Somebody wants this one asked now, whatever room there is."""
    hold(row.handover)
    name, questions = _name(Card(row), field), row.handover.workspace.questions
    questions.filter(fingerprint=name).exclude(status=Status.OPEN).update(fingerprint="")
    _write(row.handover, questions.filter(fingerprint=name).first(), Card(row), field)
    questions.filter(fingerprint=name).update(edited=True, priority=Priority.P0)
    map_changed(row.handover)


def holes_asked(handover: Handover) -> set[tuple[int, str]]:
    """Each row and field whose question is waiting for an answer."""
    waiting = handover.workspace.questions.kept().filter(origin=Origin.MAP, status=Status.OPEN)
    return set(Placement.objects.filter(question__in=waiting).values_list("row", "field"))


def has_deeper_holes(handover: Handover) -> bool:
    """Whether one more sitting would ask about any."""
    return any(_to_ask(JobMap(handover), _questions(handover), handover.sittings.count() + 1))


def _questions(handover: Handover) -> dict[str, Question]:
    return {each.fingerprint: each for each in handover.workspace.questions.filter(origin=Origin.MAP)}


def _name(card: Card, field: Field) -> str:
    return f"hole-{card.row.pk}-{field.name}"


def _is_taken(question: Question) -> bool:
    """Whether it has been asked, or is in somebody's hands."""
    return question.status != Status.OPEN or question.edited or bool(question.deleted_at and question.reason != GONE)


def _to_ask(job: JobMap, existing: dict[str, Question], sittings: int) -> Iterator[tuple[Card, Field]]:
    taken: dict[int, list[Question]] = defaultdict(list)
    for name, question in existing.items():
        if name and _is_taken(question):
            taken[int(name.split("-")[1])].append(question)
    # The analysis or the interview may have asked the same in words of its own.
    followed = Placement.objects.filter(row__in=job.cards, question__deleted_at=None).exclude(
        question__origin=Origin.MAP
    )
    asked = {f"hole-{row}-{field}" for row, field in followed.values_list("row", "field")}
    asked |= {question.fingerprint for questions in taken.values() for question in questions}
    for card, allowed in _allowances(job, max(sittings - 1, 0)):
        before = taken[card.row.pk]
        if sum(question.status == Status.DEFERRED for question in before) < GIVEN_UP_AFTER:
            holes = [field for field in card.holes if _name(card, field) not in asked]
            if card.row.state == Row.State.DRAFTED:  # Its title may name a subject, which cannot fall due.
                holes = [field for field in holes if field.name != SCHEDULE]
            yield from ((card, field) for field in holes[: max(allowed - len(before), 0)])


def _allowances(job: JobMap, later_sittings: int) -> Iterator[tuple[Card, int]]:
    kept = {kind: [card for card in job.of_kind(kind) if card.row.state == Row.State.KEPT] for kind in Kind}
    for place, card in enumerate(kept[Kind.DUTY]):
        yield card, (FIRST_SITTING[place:] or (1,))[0] + EACH_LATER_SITTING * later_sittings
    for kind, most in ROWS_IN_A_SITTING.items():
        yield from ((card, 1) for card in kept[kind][: most * (1 + later_sittings)])
    if not kept[Kind.DUTY]:  # Nobody has said that these are duties, so they get only the room that the files leave.
        from_files = job.handover.workspace.questions.kept().filter(origin__in=[Origin.PER_FILE, Origin.GLOBAL])
        likely = [card for card in job.duties[:DRAFTS_ASKED_ABOUT] if len(card.details.get(STEPS, [])) > 1]
        room = max(settings.MAX_OPEN_QUESTIONS - from_files.filter(status=Status.OPEN).count(), 0)
        yield from ((card, 1) for card in likely[:room])


def _write(handover: Handover, question: Question | None, card: Card, field: Field) -> bool:
    """Whether anything changed."""
    row = card.row
    fields: dict[str, Any] = {
        "text": field.question.format(row.title.rstrip(".").translate(INNER_QUOTES)),
        "subject": f"{row.title.rstrip('.')}: {field.label.lower()}",
        "priority": Priority.P0 if row.kind == Kind.DUTY and row.state == Row.State.KEPT else Priority.P1,
        "stake": max(0.45, 0.7 - 0.03 * row.rank),
        "reason": "The job map has nothing on this.",
        "deleted_at": None,
    }
    if question is None:
        question = question_add(
            member=Member.system(handover.workspace),
            key=new_key("map"),
            origin=Origin.MAP,
            evidence=proofs.load(row.evidence[:1]),
            need=field.need,
            source="Job map",
            audience=Audience.TEAM,
            fingerprint=_name(card, field),
            **fields,
        )
        Placement.objects.create(question=question, row=row, field=field.name)
        return True
    fields["evidence"] = row.evidence[:1]
    if question.text != fields["text"] and question.audience == Audience.RELEASED:  # Its row's new title is a draft.
        fields["audience"] = Audience.TEAM
    if changes := {name: value for name, value in fields.items() if getattr(question, name) != value}:
        Question.objects.filter(pk=question.pk).update(**changes, version=question.version + 1)
    return bool(changes)
