"""A sitting that is under way takes in what happens elsewhere."""

from typing import Any

from django.dispatch import receiver

from core.access import Member
from core.jobs import enqueue
from core.models import Workspace
from offboarding.handovers.models import Handover
from offboarding.hooks import analysis_finished, answer_amended, map_changed
from offboarding.interview import board, items
from offboarding.interview.conductor import advance
from offboarding.interview.contradictions import sides_renew
from offboarding.interview.models import DecisionItem, Sitting, Turn
from offboarding.job.details import detail_add
from offboarding.job.fields import TITLE
from offboarding.job.models import Detail
from qa.hooks import question_answered, question_left
from qa.models import Question


@receiver(analysis_finished)
def take_in_analysis(workspace: Workspace, **_: Any) -> None:
    sides_renew(workspace.handover)
    go_on(workspace)


def go_on(workspace: Workspace) -> None:
    if Sitting.objects.filter(handover_id=workspace.pk, ended_at=None).exists():
        enqueue(advance, workspace, handover_id=workspace.pk)


@receiver(question_answered)
def take_in_answer(question: Question, **_: Any) -> None:
    items.items_retire(question.items.standing().filter(label="UNKNOWN", confidence=0), "Answered in the Q&A table")
    go_on(question.workspace)


@receiver(question_left)
def take_it_off_the_screen(question: Question, **_: Any) -> None:
    if Turn.objects.filter(question=question, state=Turn.State.ASKED).exists():
        go_on(question.workspace)


@receiver(map_changed)
def follow_the_map(handover: Handover, **_: Any) -> None:
    go_on(handover.workspace)


@receiver(answer_amended)
def amend_answer(member: Member, detail: Detail, text: str, **_: Any) -> None:
    item = DecisionItem.objects.filter(detail=detail).first()
    if item is None or item.field == TITLE:  # Only its schedule is meant, and the words are also the row's title.
        DecisionItem.objects.filter(detail=detail).update(field="", row=None)
        Detail.objects.filter(pk=detail.pk).delete()
        if text:
            detail_add(member=member, row=detail.row, field=detail.field, text=text)
    elif text:
        board.item_correct(member=member, item=item, text=text, cause=f"Changed on the job map by {member.name}")
    else:
        board.item_remove(member=member, item=item)
