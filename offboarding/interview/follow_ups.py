"""The further questions that an answer raises."""

from typing import Any

from django.db.models import Q

from core import evidence as proofs
from core.access import Member, visible_passages
from core.evidence import Evidence, cite
from core.models import Audience, Passage
from offboarding.interview import choices, items
from offboarding.interview.agenda import check_key
from offboarding.interview.asking.types import Plan
from offboarding.interview.contradictions import contradiction_add, raised_by
from offboarding.interview.extraction.types import Extraction, Lead
from offboarding.interview.language.vagueness import HIGH
from offboarding.interview.models import DecisionItem, Mode, Turn
from offboarding.job.cards import Card
from offboarding.job.fields import SCHEDULE
from offboarding.job.models import Kind, Placement, Row
from offboarding.job.rows import row_named
from qa.ledger.transitions import new_key, question_add
from qa.models import Origin, Priority, Question

FOLLOW_UPS_IN_A_ROW = 2
LEADS_TO = {"person": (Kind.PERSON, "purpose"), "access": (Kind.ACCESS, "grantor")}


def raise_more(member: Member, turn: Turn, answer: Passage, extraction: Extraction, unsure: list[DecisionItem]) -> None:
    for clash in extraction.clashes[:1]:
        earlier, later = cite(clash.passage, clash.passage_quote), cite(answer, clash.quote)
        if earlier and later:
            contradiction_add(member=member, turn=turn, earlier=earlier, later=later, kind=clash.kind)
    is_a_follow_up = bool(turn.question and turn.question.origin == Origin.FOLLOW_UP)
    if turn.item or turn.contradiction or (is_a_follow_up and not extraction.plan):
        return
    if unsure:
        follow_up_add(member, turn, choices.for_item(unsure[0])[0], key=check_key(unsure[0]))
    elif extraction.plan:
        _ask_its_own(member, turn, extraction.plan, extraction.plan_fills)
    elif turn.row and turn.field == SCHEDULE and (recurs := Card(turn.row).recurs):
        if not recurs.is_exact and recurs.cadence != "fortnightly":
            follow_up_add(member, turn, f"{recurs.words}, then. On which {'days' if recurs.times > 1 else 'day'}?")
    elif turn.confidence != HIGH and extraction.follow_up:
        follow_up_add(member, turn, extraction.follow_up)
    if lead := next((lead for lead in extraction.leads if _is_news(member, lead.name, answer)), None):
        said = next((quote for found in extraction.statements if lead.name in (quote := found.quote)), None)
        _follow_lead(member, turn, lead, cite(answer, said))


def may_follow_up(turn: Turn) -> bool:
    """One story must not use up the sitting."""
    recent = turn.handover.turns.filter(pk__lte=turn.pk).exclude(mode=Mode.CHECKPOINT).order_by("-pk")
    origins = list(recent.values_list("question__origin", flat=True)[:FOLLOW_UPS_IN_A_ROW])
    return origins != [Origin.FOLLOW_UP] * FOLLOW_UPS_IN_A_ROW and not (turn.item or turn.contradiction)


def _ask_its_own(member: Member, turn: Turn, plan: Plan, fills: tuple[Card, str] | None) -> None:
    if plan.text and plan.question is None and may_follow_up(turn):
        question = follow_up_add(member, turn, plan.text)
        if fills and Row.objects.filter(pk=fills[0].row.pk).exists():
            Placement.objects.update_or_create(question=question, defaults={"row": fills[0].row, "field": fills[1]})


def _follow_lead(member: Member, turn: Turn, lead: Lead, said: Evidence | None) -> None:
    about = {"subject": lead.name[0].upper() + lead.name[1:], "value": lead.name, "need": lead.need, "stake": 0.3}
    question = _ask(member, turn, lead.question, new_key("discovered"), Priority.P1, [said], **about)
    kind, field = LEADS_TO.get(lead.need, ("", ""))
    if row := row_named(turn.handover, kind, lead.name):
        Placement.objects.create(question=question, row=row, field=field)


def follow_up_add(member: Member, turn: Turn, text: str, key: str = "") -> Question:
    first = turn.question
    evidence = [cite(turn.passage) if turn.passage else None, *proofs.load(turn.evidence[:1])]
    about = {"subject": turn.subject, "need": items.topic_of(turn), "stake": first.stake if first else 0.5}
    question = _ask(member, turn, text, key or new_key("followup"), Priority.P0, evidence, **about)
    if turn.row and turn.field:
        Placement.objects.create(question=question, row=turn.row, field=turn.field)
    return question


def _ask(
    member: Member,
    turn: Turn,
    text: str,
    key: str,
    priority: Priority,
    evidence: list[Evidence | None],
    **about: Any,
) -> Question:
    return question_add(
        member=member,
        key=key,
        text=text,
        origin=Origin.FOLLOW_UP,
        priority=priority,
        evidence=[found for found in evidence if found],
        parent=turn.question,
        audience=Audience.TEAM,
        source="Interview",
        reason="It came up in the interview.",
        fingerprint=raised_by(turn),
        engine=member.workspace.engine,
        **about,
    )


def _is_news(member: Member, name: str, answer: Passage) -> bool:
    """Whether no file and no earlier answer names it."""
    elsewhere = visible_passages(member).exclude(pk=answer.pk).filter(Q(text__icontains=name) | Q(file__icontains=name))
    return not elsewhere.exists()
