"""Every way that the leaver can respond to a prompt. A response to a prompt that already has one is ignored."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction

from core import evidence as proofs
from core.access import Member
from core.errors import Problem
from core.evidence import Evidence, cite
from core.evidence.spoken import storable
from core.evidence.trust import Label
from core.jobs import enqueue
from core.language.quotes import squeeze
from core.models import Passage, name_of
from offboarding.handovers.models import Handover
from offboarding.interview import choices, items, record
from offboarding.interview.agenda import CHECK, waiting_questions
from offboarding.interview.conductor import advance, sitting_end
from offboarding.interview.contradictions import contradiction_uphold
from offboarding.interview.language.passing import passed_with, waves_away
from offboarding.interview.language.vagueness import HIGH
from offboarding.interview.learning import DOES_NOT_KNOW, NOT_SURE, follow_up_add
from offboarding.interview.models import (
    Category,
    Contact,
    DecisionItem,
    Lock,
    Mode,
    Response,
    Theme,
    Turn,
)
from qa.ledger.notices import readers_of, tell_assignee
from qa.ledger.transitions import question_move
from qa.models import Status

MAX_ANSWER = 20_000
REASONS = {
    Response.SKIP: "The leaver skipped it.",
    Response.LATER: "The leaver left it for later.",
    Response.DONT_KNOW: DOES_NOT_KNOW,
}
DEFERRED = "Deferred by the leaver."
STOPPED = "You stopped for now."


def _once(respond: Callable[..., None]) -> Callable[..., None]:
    @wraps(respond)
    @transaction.atomic
    def guarded(*, member: Member, turn: Turn, **details: Any) -> None:
        record.lock(turn.handover)
        if asked := turn.handover.turns.filter(pk=turn.pk, state=Turn.State.ASKED).first():
            asked.speaker = member.user
            respond(member=member, turn=asked, **details)
            asked.save()
            enqueue(advance, member.workspace, handover_id=turn.handover_id)
            record.tell_pages(turn.handover)

    return guarded


def check_words(text: str) -> None:
    if not text.replace("\0", "").strip():
        raise Problem("Type something first.")
    if len(text) > MAX_ANSWER:
        raise Problem(f"That is over {MAX_ANSWER:,} characters. Send it in parts, or attach it as a file.")


@transaction.atomic
def turn_answer(*, member: Member, handover: Handover, turn_id: int, text: str, subject: str = "") -> None:
    """Words that arrive after their prompt has gone, from another tab say, are kept as something volunteered."""
    check_words(text)
    record.lock(handover)
    turn = handover.turns.filter(pk=turn_id).first()
    if turn and turn.state == Turn.State.ASKED and turn.mode != Mode.CHECKPOINT:
        _answer(member=member, turn=turn, text=text)
    elif not passed_with(text) and not (turn and turn.answer == storable(text)):
        turn_volunteer(member=member, handover=handover, text=text, subject=turn.subject if turn else subject)


@_once
def _answer(*, member: Member, turn: Turn, text: str) -> None:
    if response := passed_with(text):
        reason = f"The leaver said only “{squeeze(text)[:80]}”." if waves_away(text) else REASONS[response]
        _pass(member, turn, response, reason)
    else:
        turn.passage, turn.response, turn.state = (
            record.record_words(member, turn, text),
            Response.WORDS,
            Turn.State.STORED,
        )


@transaction.atomic
def turn_volunteer(*, member: Member, handover: Handover, text: str, subject: str = "") -> None:
    check_words(text)
    record.lock(handover)
    if handover.turns.filter(mode=Mode.VOLUNTEERED, withdrawn=False, passage__text=storable(text)).exists():
        return
    subject = storable(subject)[:200] or "Also worth knowing"
    turn = Turn(
        handover=handover, number=record.next_number(handover), mode=Mode.VOLUNTEERED, subject=subject, text=subject
    )
    turn.response, turn.state, turn.speaker = Response.WORDS, Turn.State.STORED, member.user
    turn.passage = record.record_words(member, turn, text)
    turn.save()
    enqueue(advance, member.workspace, handover_id=handover.pk)
    record.tell_pages(handover)


@_once
def turn_pass(*, member: Member, turn: Turn, response: Response) -> None:
    """Skip, answer later, or "I don't know". None of them accepts anything."""
    _pass(member, turn, response, REASONS[response])


def _pass(member: Member, turn: Turn, response: Response, reason: str) -> None:
    turn.response, turn.state, turn.confidence = response, Turn.State.DONE, 0
    if turn.item:
        items.item_defer(item=turn.item, reason=reason)
    elif turn.mode != Mode.CHECKPOINT:
        items.unknown_add(turn=turn, reason=reason)
    record.update_question(member, turn.answers, None, reason)


@_once
def turn_refer(*, member: Member, turn: Turn, name: str) -> None:
    """Someone else knows better. If they are a member who may see it, the question becomes theirs."""
    check_words(name)
    name, question = storable(name)[:200], turn.answers
    _pass(member, turn, Response.REFERRAL, f"{name} knows more.")
    turn.passage = record.record_words(member, turn, f"{name} knows more about this.")
    about = {"category": Category.STAKEHOLDER, "theme": Theme.DEPENDENCIES, "confidence": 0}
    item = items.item_add(
        turn=turn,
        value=turn.passage.text,
        label=Label.USER_SAID,
        evidence=_all_of(turn.passage),
        lock=Lock.LOCKED,
        cause="Named by the leaver",
        **about,
    )
    Contact.objects.create(item=item, name=name, about=turn.subject)
    readers = readers_of(member.workspace, question.audience) if question else []
    known = [user for user in readers if name.lower() in (name_of(user).lower(), user.first_name.lower())]
    if question and question.status == Status.DEFERRED and len(known) == 1:
        question_move(
            member=member, question=question, status=Status.DEFERRED, reason=question.reason, assignee=known[0]
        )
        tell_assignee(member, known[0], [question])


@_once
def turn_choose(*, member: Member, turn: Turn, position: int) -> None:
    options = choices.load(turn.options)
    if not 0 <= position < len(options):
        raise Problem(f"There is no option {position + 1} here.")
    option = options[position]
    if option.effect in ("own_words", "explain"):  # The prompt stays, and waits for words.
        turn.options, turn.chosen = [], position
        turn.lead = "When does each of them apply?" if option.effect == "explain" else "In your own words, then."
        return
    turn.response, turn.state, turn.chosen, turn.confidence = Response.OPTION, Turn.State.DONE, position, HIGH
    if option.effect == "defer":
        _pass(
            member, turn, Response.OPTION, "Left uncertain by the leaver." if turn.contradiction else "Not decided yet."
        )
    elif option.effect in ("lock", "assume"):
        _accept(member, turn, option)
    elif option.effect in ("stop", "defer_rest"):
        turn.save()
        _stop(member, turn, defers=option.effect == "defer_rest")


def _accept(member: Member, turn: Turn, option: choices.Option) -> None:
    turn.passage = record.record_words(member, turn, option.statement)
    evidence, cause = _all_of(turn.passage), "Picked from the options"
    if turn.item is None:
        items.item_add(
            turn=turn, value=option.statement, label=Label.USER_SAID, lock=Lock.LOCKED, evidence=evidence, cause=cause
        )
    elif option.effect == "assume":
        items.item_change(item=turn.item, label=Label.ASSUMED, lock=Lock.CANDIDATE, evidence=evidence, cause=cause)
    else:
        if option.leaves:
            _keep_unknown(turn, turn.item, f"{option.leaves.rstrip('.')} ({option.statement.rstrip('.')}).")
        items.item_change(
            item=turn.item,
            label=Label.USER_SAID,
            lock=Lock.LOCKED,
            evidence=evidence,
            cause=cause,
            value=option.statement,
        )
    record.update_question(member, turn.answers, turn.passage)
    if turn.contradiction and option.side is not None:
        contradiction_uphold(member, turn.contradiction, option.side)
    if option.follow_up:
        follow_up_add(member, turn, option.follow_up)


def _keep_unknown(turn: Turn, item: DecisionItem, value: str) -> None:
    items.item_add(
        turn=turn,
        value=value,
        label=Label.UNKNOWN,
        evidence=proofs.load(item.evidence),
        lock=Lock.DEFERRED,
        cause="Left open",
        reason=NOT_SURE,
        key=item.key,
        category=item.category,
        theme=item.theme,
    )


def _stop(member: Member, turn: Turn, *, defers: bool) -> None:
    if defers and turn.sitting:
        for item in turn.handover.items.standing().filter(lock=Lock.OPEN):
            items.item_defer(item=item, reason=DEFERRED)
            record.update_question(member, item.question, None, DEFERRED)
        for question in waiting_questions(turn.handover, turn.sitting).exclude(key__startswith=CHECK):
            record.update_question(member, question, None, DEFERRED)
    sitting_end(handover=turn.handover, ending="You deferred the rest." if defers else STOPPED)


def _all_of(passage: Passage) -> list[Evidence]:
    return [found] if (found := cite(passage)) else []
