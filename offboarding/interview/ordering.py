"""The manager's hand on the list of questions."""

from django.db import transaction

from core.access import Member
from core.errors import Problem
from core.jobs import enqueue
from core.live import announce
from core.models import Role
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.interview.conductor import advance, current_sitting
from offboarding.job.fields import NOTES
from offboarding.job.models import Placement, Row
from qa.ledger.editing import question_ask
from qa.models import Question


@transaction.atomic
def question_place(*, member: Member, handover: Handover, question: Question, after: Question | None) -> None:
    """With nothing to follow, it goes first."""
    member.require(Role.MANAGER)
    if question == after:
        raise Problem("A question cannot follow itself.")
    hold(handover)
    handover.moves.create(question=question, after=after)
    announce(handover.pk, "questions")


@transaction.atomic
def question_insert(*, member: Member, handover: Handover, text: str, duty: Row | None) -> None:
    """It goes with that duty's questions, or else first."""
    member.require(Role.MANAGER)
    hold(handover)
    question = question_ask(member=member, text=text, source="Interview")
    if duty:
        Placement.objects.create(question=question, row=duty, field=NOTES)
    else:
        question_place(member=member, handover=handover, question=question, after=None)
    if current_sitting(handover):
        enqueue(advance, member.workspace, handover_id=handover.pk)
