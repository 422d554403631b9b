"""Starting a sitting, and filling it with what is left to ask."""

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from core.access import Member
from core.audit import audit
from core.jobs import enqueue
from offboarding.analysis.reconcile.rules import WEIGHTY
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.interview import items, record
from offboarding.interview.agenda import Agenda
from offboarding.interview.conductor import advance, current_sitting
from offboarding.interview.families import families_of
from offboarding.interview.models import Response, Sitting, Turn
from offboarding.job.holes import has_deeper_holes
from qa.ledger.transitions import question_move
from qa.models import Origin, Priority, Question, Status

URGENT = [Priority.P0, Priority.P1]
MOST_WEIGHED = 200


@transaction.atomic
def sitting_start(*, member: Member, handover: Handover) -> Sitting:
    """Pressing Start twice, or in two tabs, starts one sitting."""
    hold(handover)
    if sitting := current_sitting(handover):
        return sitting
    sitting = Sitting.objects.create(handover=handover, number=handover.sittings.count() + 1)
    if sitting.number > 1:
        _bring_back(member, handover)
        _refill(member, handover)
    audit(member, "started interview sitting", str(sitting.number))
    enqueue(advance, member.workspace, handover_id=handover.pk)
    record.tell_pages_and_map(handover)
    return sitting


def _left_for_later(handover: Handover) -> QuerySet[Turn]:
    """The turns in which a question was put off, and which are still the last word on it."""
    later = Turn.objects.filter(question=OuterRef("question"), pk__gt=OuterRef("pk"))
    return handover.turns.filter(~Exists(later), response=Response.LATER, question__status=Status.DEFERRED)


def _bring_back(member: Member, handover: Handover) -> None:
    for turn in _left_for_later(handover).select_related("question"):
        assert turn.question
        items.items_retire(turn.items.standing(), "Back on the list")
        question_move(member=member, question=turn.question, status=Status.OPEN, reason="You left it for later.")


def _urgent_from_analysis(handover: Handover) -> QuerySet[Question]:
    return handover.workspace.questions.kept().filter(origin__in=[Origin.PER_FILE, Origin.GLOBAL], priority__in=URGENT)


def _worth_asking(handover: Handover) -> list[Question]:
    """Weighty questions for which there was no room, one of each family that the leaver has not met yet."""
    waiting = _urgent_from_analysis(handover).filter(status=Status.DEPRIORITIZED, edited=False, stake__gte=WEIGHTY)
    spare = list(waiting.order_by("priority", "-stake", "pk")[:MOST_WEIGHED])
    met = list(Question.objects.filter(pk__in=handover.turns.values("question")))
    families = families_of(handover, [*spare, *met])
    taken = {families[question.pk] for question in met}
    firsts = {families[question.pk]: question for question in reversed(spare) if families[question.pk] not in taken}
    return [question for question in spare if question in firsts.values()]


def _refill(member: Member, handover: Handover) -> None:
    room = max(0, settings.MAX_OPEN_QUESTIONS - _urgent_from_analysis(handover).filter(status=Status.OPEN).count())
    for question in _worth_asking(handover)[:room]:
        question_move(
            member=member, question=question, status=Status.OPEN, reason="There was room for it in a later sitting."
        )


def has_more(agenda: Agenda) -> bool:
    """Whether another sitting would have anything to ask."""
    handover = agenda.handover
    return (
        bool(agenda.candidates)
        or _left_for_later(handover).filter(question__deleted_at=None).exists()
        or bool(_worth_asking(handover))
        or has_deeper_holes(handover)
    )
