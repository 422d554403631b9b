"""The map follows the Q&A table, where a hole's question can be answered too."""

from typing import Any

from django.dispatch import receiver

from core import evidence as proofs
from core import hooks as core_hooks
from core.access import Member
from core.evidence.sight import Sight
from core.models import Passage, State
from offboarding.handovers.models import Handover
from offboarding.job.details import detail_put
from offboarding.job.erasure import erase_from_map
from offboarding.job.holes import map_changed
from offboarding.job.models import Detail, Kind, Placement, Row
from qa.hooks import question_answered
from qa.models import Question


@receiver(question_answered)
def fill_the_hole(question: Question, **_: Any) -> None:
    if question.answer and (placed := Placement.objects.filter(question=question).first()):
        if question.answer_evidence in placed.row.details.values_list("evidence", flat=True):
            return  # A disputed answer was upheld, and had never left the map.
        evidence = proofs.load(question.answer_evidence)
        detail_put(placed.row, placed.field, question.answer, evidence, source=Detail.Source.TABLE)
        map_changed(placed.row.handover)


@receiver(core_hooks.words_changed)
def follow_the_table(passage: Passage, **_: Any) -> None:
    if passage.origin == Passage.Origin.ANSWER and (
        handover := Handover.objects.filter(pk=passage.workspace_id).first()
    ):
        erase_from_map(handover, [passage.pk])
        if passage.state == State.CURRENT and (question := Question.objects.filter(answer_passage=passage).first()):
            fill_the_hole(question)


@receiver(core_hooks.terms_wanted)
def name_the_rows(member: Member, **_: Any) -> list[str]:
    rows = Row.objects.filter(handover_id=member.workspace.pk).exclude(state=Row.State.DROPPED)
    named = rows.filter(kind__in=[Kind.PERSON, Kind.ACCESS]).order_by("-state", "rank")
    sight = Sight(member)
    leaver = Handover.objects.filter(pk=member.workspace.pk).values_list("leaver_name", flat=True)
    return [*leaver, *(row.title for row in named if sight.sees(row.evidence[:1]))]
