"""Asking, answering on the live queue, and what the asker makes of the answer."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import Truncator

from core import evidence as proofs
from core.access import Member, find_member
from core.errors import Problem
from core.evidence.sight import Sight
from core.jobs import LIVE, enqueue, job
from core.live import TextStream, announce
from core.throttle import throttle
from qa.ask.answering import Answer, Exchange, Form, Outcome, Working, answer_question, clean_question
from qa.ask.models import Conversation, Turn
from qa.ask.requests import requested_question
from qa.ledger.disputes import question_dispute
from qa.ledger.suggestions import suggestion_remove, suggestion_suggest
from qa.models import Suggestion

MOST_TURNS = 200
REMEMBERED_TURNS = 4


def conversations_of(member: Member) -> QuerySet[Conversation]:
    return Conversation.objects.filter(workspace=member.workspace, user=member.user)


@transaction.atomic
def turn_ask(
    *, member: Member, question: str, conversation: Conversation | None = None, working: Working | None = None
) -> Turn:
    """With no conversation, it starts one. A question sent again while it is waiting counts once."""
    question = clean_question(question)
    throttle(member)  # Which also makes this person's requests take turns.
    waiting = Turn.objects.filter(conversation__in=conversations_of(member), state=Turn.State.WAITING)
    if (
        twin := (waiting.filter(conversation=conversation) if conversation else waiting)
        .filter(question=question)
        .first()
    ):
        return twin
    if conversation is None:
        assert member.user
        conversation = Conversation(workspace=member.workspace, user=member.user, title=Truncator(question).chars(200))
    elif conversation.turns.count() >= MOST_TURNS:
        raise Problem(f"A conversation holds {MOST_TURNS} questions. Start a new one.")
    conversation.save()
    as_read = working.model_dump(mode="json") if working else None
    turn = conversation.turns.create(question=question, roles=sorted(member.roles), working=as_read)
    _queue(turn)
    return turn


@transaction.atomic
def turn_retry(*, member: Member, turn: Turn) -> None:
    throttle(member)
    if Turn.objects.filter(pk=turn.pk, state=Turn.State.FAILED).update(state=Turn.State.WAITING, error=""):
        _queue(turn)


def turn_judge(*, member: Member, turn: Turn, verdict: str, note: str | None = None) -> None:
    """Wrong offers a Q&A entry, and a change of mind takes the offer back.

    A person's answer is reopened instead, once the asker has sent a note to say what is wrong with it.
    """
    if verdict not in Turn.Verdict.values or turn.state != Turn.State.ANSWERED:
        raise Problem("Only a finished answer can be marked, as helpful or as wrong.")
    turn.verdict = verdict
    if verdict == Turn.Verdict.WRONG and turn.quotes_a_person and note is not None:
        words = member.workspace.passages.get(pk=turn.evidence[0]["passage"])
        turn.reopened = question_dispute(member=member, passage=words, note=note)
    is_left_over = not turn.reopened and (note is not None or not turn.quotes_a_person)
    if verdict == Turn.Verdict.WRONG and turn.suggestion is None and is_left_over:
        turn.suggestion = suggestion_suggest(
            member=member,
            text=turn.understood_as,
            source="Ask",
            known=f"Ask answered: {turn.answer}" if turn.is_open_to(Sight(member)) else "",
            unknown=f"{member.name} marked that answer as wrong. {note or ''}".strip(),
            evidence=proofs.load(turn.evidence),
            place=f"ask:{turn.pk}",
            private=True,
        )
    elif verdict == Turn.Verdict.HELPFUL and turn.outcome == Outcome.ANSWERED and turn.suggestion:
        suggestion_remove(member=member, suggestion=turn.suggestion)
        turn.suggestion = None
    turn.save(update_fields=["verdict", "suggestion", "reopened"])
    _tell(turn)


@transaction.atomic
def conversation_delete(*, conversation: Conversation) -> None:
    """Its cards go with it. Questions that were added from them stay."""
    Suggestion.objects.filter(pk__in=conversation.turns.values("suggestion")).delete()
    conversation.delete()


def _mark_failed(message: str, turn_id: int) -> None:
    if turn := _waiting(turn_id):
        Turn.objects.filter(pk=turn_id).update(state=Turn.State.FAILED, error=message)
        _tell(turn)


@job("answer-question", "Answering a question", queue=LIVE, on_failure=_mark_failed)
def answer_turn(turn_id: int) -> None:
    turn = _waiting(turn_id)
    if turn is None:
        return
    member = _asker(turn)
    history = _history(member, turn)
    if wanted := requested_question(turn.question, history[-1].question if history else ""):
        answer = answer_question(member, wanted)
        _store(turn, Turn.State.DRAFTED, answer, _suggest(member, turn, answer))
        return
    stream = TextStream(member.workspace, f"ask-{turn.pk}", only_for=turn.conversation.user_id)
    working = Working.model_validate(turn.working) if turn.working else None
    answer = answer_question(member, turn.question, history=history, on_text=stream, working=working)
    _store(
        turn,
        Turn.State.ANSWERED,
        answer,
        None if answer.outcome == Outcome.ANSWERED else _suggest(member, turn, answer),
    )


def _asker(turn: Turn) -> Member:
    """With no more roles than they asked in, and none that they have lost since."""
    member = find_member(turn.conversation.user, turn.conversation.workspace_id)
    if member is None:
        raise Problem("You are no longer a member here, so this was not answered.")
    return Member(member.user, member.workspace, member.roles & frozenset(turn.roles))


def _history(member: Member, turn: Turn) -> list[Exchange]:
    earlier = turn.conversation.turns.filter(pk__lt=turn.pk, state=Turn.State.ANSWERED).order_by("-pk")
    earlier = earlier.exclude(form=Form.REMARK)
    sight = Sight(member)
    return [
        Exchange(question=past.understood_as, answer=past.answer, rests_on=past.rests_on or _cited(past))
        if past.is_open_to(sight)
        else Exchange(question=past.question if past.rests_on else past.understood_as, answer="")
        for past in reversed(earlier[:REMEMBERED_TURNS])
    ]


def _cited(turn: Turn) -> list[int]:
    return [item.passage for item in proofs.load(turn.evidence)]


def _suggest(member: Member, turn: Turn, answer: Answer) -> Suggestion:
    is_known = answer.outcome != Outcome.NOT_RECORDED and answer.form not in (Form.NEAREST, Form.NOT_WORKED_OUT)
    unknown = "No file or answer covers it." if answer.outcome == Outcome.NOT_RECORDED else "Ask found no sure answer."
    return suggestion_suggest(
        member=member,
        text=answer.question,
        source="Ask",
        known=answer.text.removesuffix(answer.missing) if is_known else "",
        unknown=answer.missing or ("" if answer.outcome == Outcome.ANSWERED else unknown),
        evidence=answer.evidence if is_known else [],
        place=f"ask:{turn.pk}",
        private=True,
    )


def _store(turn: Turn, state: Turn.State, answer: Answer, suggestion: Suggestion | None) -> None:
    Turn.objects.filter(pk=turn.pk, state=Turn.State.WAITING).update(
        state=state,
        understood_as=answer.question,
        outcome=answer.outcome,
        answer=answer.text,
        form=answer.form,
        working=answer.working.model_dump(mode="json") if answer.working else None,
        label=answer.label,
        evidence=proofs.dump(answer.evidence),
        calculation=answer.calculation,
        rests_on=answer.rests_on,
        unsupported=answer.unsupported,
        engine=answer.engine,
        suggestion=suggestion,
    )
    _tell(turn)


def _waiting(turn_id: int) -> Turn | None:
    return Turn.objects.select_related("conversation__user").filter(pk=turn_id, state=Turn.State.WAITING).first()


def _queue(turn: Turn) -> None:
    enqueue(answer_turn, turn.conversation.workspace, turn_id=turn.pk)
    _tell(turn)


def _tell(turn: Turn) -> None:
    announce(turn.conversation.workspace_id, "ask", only_for=turn.conversation.user_id)
