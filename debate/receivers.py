"""What a debate does when its sources change."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from core import hooks
from core.access import Member
from core.jobs import enqueue
from core.models import Document, Passage, State
from debate.models import Debate


@receiver(hooks.document_settled)
def carry_on(document: Document, **_: Any) -> None:
    """A debate may be started while its files are still being read."""
    for debate in Debate.objects.filter(workspace_id=document.workspace_id, status=Debate.Status.RUNNING):
        from debate.running import run_debate

        enqueue(run_debate, document.workspace, debate_id=debate.pk)


@receiver(hooks.document_retired)
def forget_removed_file(document: Document, **_: Any) -> None:
    if document.state != State.WITHDRAWN:
        return
    involved = Debate.objects.filter(Q(seats__document=document) | Q(question_document=document)).distinct()
    for debate in involved:
        debate.seats.filter(document=document).delete()
        Debate.objects.filter(pk=debate.pk, question_document=document).update(question_document=None)
        _reset(debate, f"This debate was reset because {document.name} was removed.")


@receiver(hooks.words_changed)
def forget_withdrawn_words(passage: Passage, **_: Any) -> None:
    """Agents repeat what they read in their own words, so hiding the quote would not be enough."""
    if passage.state == State.WITHDRAWN and passage.origin == Passage.Origin.INTERVIEW:
        heard = Debate.objects.filter(workspace_id=passage.workspace_id, hears_interview=True)
        for debate in heard.exclude(status=Debate.Status.READY):
            _reset(debate, "This debate was reset because an answer in the interview was withdrawn.")


def _reset(debate: Debate, note: str) -> None:
    from debate.services import debate_reset  # Which loads the agents; most processes never need them.

    debate_reset(member=Member.system(debate.workspace), debate=debate, note=note)
