"""The job that moves an interview on: learn from what was said, then ask, pause or end."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from core.access import Member
from core.jobs import LIVE, enqueue, job
from core.live import announce
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.interview import choices, fatigue, record
from offboarding.interview.agenda import CHECK, Agenda, Candidate, check_key
from offboarding.interview.asking import chosen
from offboarding.interview.asking.types import Plan
from offboarding.interview.learning import learn_from
from offboarding.interview.models import Lock, Mode, Sitting, Turn
from offboarding.interview.summary import summarise
from offboarding.job.fields import TITLE
from offboarding.job.models import Row
from qa.models import Origin, Status


@job("advance-interview", "Preparing the next question", queue=LIVE, rank=-10)
def advance(handover_id: str) -> None:
    handover = Handover.objects.select_related("workspace").filter(workspace__pk=handover_id).first()
    if handover is None:
        return
    plan = None
    for turn in handover.turns.filter(state=Turn.State.STORED).select_related("question", "passage", "item"):
        plan = learn_from(turn)
    _clear_what_is_settled(handover)
    sitting = current_sitting(handover)
    if sitting is None:
        enqueue(summarise, handover.workspace, handover_id=handover.pk)
        return
    if _is_idle(sitting):
        _go_on(sitting, plan)


def answers_changed(member: Member, turn: Turn) -> None:
    enqueue(advance, member.workspace, handover_id=turn.handover_id)
    record.tell_pages_and_map(turn.handover)


def current_sitting(handover: Handover) -> Sitting | None:
    return handover.sittings.filter(ended_at=None).first()


@transaction.atomic
def sitting_end(*, handover: Handover, ending: str) -> None:
    """A prompt that was not answered is forgotten, so the next sitting can ask it."""
    hold(handover)
    if handover.sittings.filter(ended_at=None).update(ended_at=timezone.now(), ending=ending):
        handover.turns.filter(state=Turn.State.ASKED).delete()
        enqueue(summarise, handover.workspace, handover_id=handover.pk)
        record.tell_pages(handover)


@transaction.atomic
def _clear_what_is_settled(handover: Handover) -> None:
    """The prompt on screen may since have been answered in the table or on the board, merged or deleted."""
    hold(handover)
    asked, in_doubt = handover.turns.filter(state=Turn.State.ASKED), handover.items.standing().filter(lock=Lock.OPEN)
    stale = asked.exclude(question=None).exclude(question__status=Status.OPEN, question__deleted_at=None)
    if stale.delete()[0] + asked.exclude(item=None).exclude(item__in=in_doubt).delete()[0]:
        record.tell_pages(handover)
    # Once a quick check has been put, its item is the record of it.
    checks = handover.workspace.questions.filter(key__startswith=CHECK, status=Status.OPEN)
    if checks.exclude(key__in=[check_key(item) for item in in_doubt]).delete()[0]:
        announce(handover.pk, "questions")


def _is_idle(sitting: Sitting) -> bool:
    is_running = Sitting.objects.filter(pk=sitting.pk, ended_at=None).exists()
    return is_running and not sitting.handover.turns.exclude(state=Turn.State.DONE).exists()


def _go_on(sitting: Sitting, plan: Plan | None) -> None:
    turns = list(sitting.turns.select_related("question", "passage"))
    rounds = max((turn.round for turn in turns), default=0)
    agenda = Agenda(sitting.handover, sitting)
    candidates = agenda.askable
    if rounds >= settings.MAX_INTERVIEW_ROUNDS:
        candidates = [candidate for candidate in candidates if not candidate.uses_a_round]
        if not candidates:
            return sitting_end(handover=sitting.handover, ending=f"That was this sitting's {rounds} rounds.")
    elif not candidates and agenda.is_analysing:
        return record.tell_pages(sitting.handover)
    elif not candidates:
        return sitting_end(handover=sitting.handover, ending="That was the last important question.")
    best = candidates[0]
    if fatigue.is_weary(turns) and not best.is_follow_up:
        text = "Is this a good time? We can go on, stop for now, or defer the rest and record them as unknown."
        return _put(sitting, _checkpoint(text, rounds, choices.GO_ON, choices.STOP, choices.DEFER_REST))
    if best.is_demanding and fatigue.is_at_the_cap(turns):
        text = "That was a demanding stretch. Shall we go on, or stop for now?"
        return _put(sitting, _checkpoint(text, rounds, choices.GO_ON, choices.STOP))
    best, plan = chosen(sitting, candidates, turns[-1] if turns else None, plan)
    return _put(sitting, _prompt(best, plan.lead, plan.text, rounds))


def _checkpoint(text: str, rounds: int, *options: choices.Option) -> Turn:
    return Turn(mode=Mode.CHECKPOINT, text=text, round=rounds, options=[option.model_dump() for option in options])


def _prompt(candidate: Candidate, lead: str, text: str, rounds: int) -> Turn:
    question = candidate.question
    options: list[choices.Option] = []
    evidence = question.evidence if question and question.origin != Origin.MAP else []
    row, field = candidate.card.row if candidate.card else None, candidate.field
    if candidate.item:
        row, field = candidate.item.row, candidate.item.field.replace(TITLE, "")
        (text, options), evidence = choices.for_item(candidate.item), []
    elif candidate.contradiction:
        options, evidence = choices.for_contradiction(candidate.contradiction), candidate.contradiction.sides
    elif question:
        options = choices.for_question(question)
    return Turn(
        mode=Mode.CHOICE if options and candidate.mode == Mode.CLARIFICATION else candidate.mode,
        round=rounds + candidate.uses_a_round,
        is_demanding=candidate.is_demanding,
        question=question,
        item=candidate.item,
        contradiction=candidate.contradiction,
        area=candidate.area,
        row=row,
        field=field,
        subject=candidate.subject,
        lead=lead,
        text=text,
        why=candidate.why,
        options=[option.model_dump() for option in options],
        evidence=evidence,
    )


@transaction.atomic
def _put(sitting: Sitting, turn: Turn) -> None:
    handover = sitting.handover
    hold(handover)
    if turn.row and not Row.objects.filter(pk=turn.row.pk).exists():  # It went while the question was being worded.
        turn.row, turn.field = None, ""
    if _is_idle(sitting):
        turn.handover, turn.sitting, turn.engine = handover, sitting, handover.workspace.engine
        turn.number = 0 if turn.mode == Mode.CHECKPOINT else record.next_number(handover)
        turn.save()
        record.tell_pages(handover)
