"""Every way that the leaver can respond to a prompt. A response to a prompt that already has one is ignored."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.db import transaction

from core import evidence as proofs
from core.access import Member
from core.errors import Problem
from core.evidence.spoken import storable
from core.evidence.trust import Label
from core.jobs import enqueue
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.interview import choices, items, passing, record
from offboarding.interview.agenda import CHECK, waiting_questions
from offboarding.interview.conductor import advance, sitting_end
from offboarding.interview.contradictions import contradiction_uphold
from offboarding.interview.discovery import kind_asked_for
from offboarding.interview.follow_ups import follow_up_add
from offboarding.interview.language.judges import REMARKS
from offboarding.interview.language.vagueness import HIGH
from offboarding.interview.learning import NOT_SURE
from offboarding.interview.models import DecisionItem, Lock, Mode, Response, Turn
from offboarding.job.models import Kind
from offboarding.job.rows import Verdict, row_add, rows_review

MAX_ANSWER = 20_000
DEFERRED = "Deferred by the leaver."
STOPPED = "You stopped for now."


def _once(respond: Callable[..., None]) -> Callable[..., None]:
    @wraps(respond)
    @transaction.atomic
    def guarded(*, member: Member, turn: Turn, **details: Any) -> None:
        hold(turn.handover)
        if asked := turn.handover.turns.filter(pk=turn.pk, state=Turn.State.ASKED).first():
            asked.speaker = member.user
            respond(member=member, turn=asked, **details)
            asked.save()
            enqueue(advance, member.workspace, handover_id=turn.handover_id)
            record.tell_pages_and_map(turn.handover)

    return guarded


def check_words(text: str) -> None:
    if not text.replace("\0", "").strip():
        raise Problem("Type something first.")
    if len(text) > MAX_ANSWER:
        raise Problem(f"That is over {MAX_ANSWER:,} characters. Send it in parts, or attach it as a file.")


@transaction.atomic
def turn_answer(*, member: Member, handover: Handover, turn_id: int, text: str, is_meant: bool = False) -> None:
    """Words that arrive after their prompt has gone, from another tab say, are kept as something volunteered."""
    check_words(text)
    hold(handover)
    turn = handover.turns.filter(pk=turn_id).first()
    if turn and turn.state == Turn.State.ASKED and turn.mode != Mode.CHECKPOINT:
        _answer(member=member, turn=turn, text=text, is_meant=is_meant)
    elif not (turn and storable(text) in (turn.answer, turn.typed)):
        turn_volunteer(
            member=member, handover=handover, text=text, subject=turn.subject if turn else "", is_meant=False
        )


@_once
def _answer(*, member: Member, turn: Turn, text: str, is_meant: bool) -> None:
    turn.passage, turn.typed, turn.is_meant = record.record_words(member, turn, text), "", is_meant
    turn.response, turn.state = Response.WORDS, Turn.State.STORED


@transaction.atomic
def turn_volunteer(*, member: Member, handover: Handover, text: str, subject: str = "", is_meant: bool = True) -> None:
    check_words(text)
    hold(handover)
    if handover.turns.filter(mode=Mode.VOLUNTEERED, withdrawn=False, passage__text=storable(text)).exists():
        return
    subject = storable(subject)[:200] or "Also worth knowing"
    turn = Turn(
        handover=handover, number=record.next_number(handover), mode=Mode.VOLUNTEERED, subject=subject, text=subject
    )
    turn.response, turn.state, turn.speaker = Response.WORDS, Turn.State.STORED, member.user
    turn.passage, turn.is_meant = record.record_words(member, turn, text), is_meant
    turn.save()
    enqueue(advance, member.workspace, handover_id=handover.pk)
    record.tell_pages(handover)


@_once
def turn_pass(*, member: Member, turn: Turn, response: Response) -> None:
    """A button that stands in for an answer."""
    turn.typed = ""
    if response in passing.REASONS:
        passing.pass_over(member, turn, response)
    elif response == Response.NO_ISSUE and passing.can_dismiss(turn):
        passing.dismiss(member, turn)
    elif response == Response.SAME and (last := passing.last_one(turn)):
        passing.repeat(member, turn, last)
    else:
        raise Problem("That is not one of the ways to respond to this question.")


@_once
def turn_refer(*, member: Member, turn: Turn, name: str) -> None:
    check_words(name)
    turn.typed = ""
    passing.refer(member, turn, storable(name)[:200])


@_once
def turn_review(*, member: Member, turn: Turn, verdicts: Sequence[Verdict]) -> None:
    """The leaver has gone through one of the map's lists. Unfinished work that they add as a duty is an open item."""
    if turn.mode != Mode.DISCOVERY or not (kind := kind_asked_for(turn.area)):
        raise Problem("This question has no list to go through.")
    added = [each for each in verdicts if each.row is None and each.is_kept and kind == Kind.DUTY]
    unfinished = [
        v for v in added if REMARKS.judge(v.title, usually=kind, unless=0.85, by_words=True) == Kind.OPEN_ITEM
    ]
    for each in unfinished:
        row_add(member=member, handover=turn.handover, kind=Kind.OPEN_ITEM, title=each.title)
    rows_review(member=member, handover=turn.handover, kind=kind, verdicts=[v for v in verdicts if v not in unfinished])
    turn.response, turn.state, turn.confidence, turn.typed = Response.REVIEWED, Turn.State.DONE, HIGH, ""


@_once
def turn_choose(*, member: Member, turn: Turn, position: int) -> None:
    options = choices.load(turn.options)
    if not 0 <= position < len(options):
        raise Problem(f"There is no option {position + 1} here.")
    option = options[position]
    turn.typed = ""
    said = turn.handover.turns.filter(
        question=turn.question, response=Response.WORDS, withdrawn=False, confidence__gt=0
    )
    explained = said.last() if option.effect == "explain" else None
    if option.effect in ("own_words", "explain") and not explained:  # The prompt stays, and waits for words.
        turn.options, turn.chosen = [], position
        turn.lead = "When does each of them apply?" if option.effect == "explain" else "In your own words, then."
        return
    turn.response, turn.state, turn.chosen, turn.confidence = Response.OPTION, Turn.State.DONE, position, HIGH
    if explained and turn.contradiction:
        contradiction_uphold(member, turn.contradiction, None, None)
        record.update_question(member, turn.question, explained.passage)
    elif option.effect == "defer":
        passing.pass_over(
            member, turn, Response.OPTION, "Left uncertain by the leaver." if turn.contradiction else "Not decided yet."
        )
    elif option.effect in ("lock", "assume", "both"):
        _accept(member, turn, option)
    elif option.effect in ("stop", "defer_rest"):
        turn.save()
        _stop(member, turn, defers=option.effect == "defer_rest")


def _accept(member: Member, turn: Turn, option: choices.Option) -> None:
    turn.passage = record.record_words(member, turn, option.statement)
    evidence, cause = passing.all_of(turn.passage), "Picked from the options"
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
    if turn.contradiction:
        contradiction_uphold(member, turn.contradiction, option.side, turn.passage)
    record.update_question(member, turn.answers, turn.passage)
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
        row=None,
        field="",
    )


def _stop(member: Member, turn: Turn, *, defers: bool) -> None:
    if defers and turn.sitting:
        for item in turn.handover.items.standing().filter(lock=Lock.OPEN):
            items.item_defer(item=item, reason=DEFERRED)
            record.update_question(member, item.question, None, DEFERRED)
        for question in waiting_questions(turn.handover).exclude(key__startswith=CHECK):
            record.update_question(member, question, None, DEFERRED)
    sitting_end(handover=turn.handover, ending="You deferred the rest." if defers else STOPPED)
