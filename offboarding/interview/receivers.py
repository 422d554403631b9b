"""A sitting that is under way takes in what happens elsewhere."""

from typing import Any

from django.dispatch import receiver

from core.jobs import enqueue
from core.models import Workspace
from offboarding.hooks import analysis_finished
from offboarding.interview import items
from offboarding.interview.conductor import advance
from offboarding.interview.contradictions import sides_renew
from offboarding.interview.models import Sitting
from qa.hooks import question_answered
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
