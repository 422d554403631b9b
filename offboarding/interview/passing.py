"""Responses that give no new words: a skip, a referral, "not an issue", "same as the last one"."""

from core import evidence as proofs
from core.access import Member
from core.evidence import Evidence, cite
from core.evidence.trust import Label
from core.models import Passage, name_of
from offboarding.interview import families, filing, items, record
from offboarding.interview.language.clauses import as_sentence
from offboarding.interview.models import Category, Lock, Mode, Response, Theme, Turn
from offboarding.job.models import Kind
from qa.ledger.notices import readers_of, tell_assignee
from qa.ledger.transitions import question_merge, question_move
from qa.models import Origin, Question, Status

DOES_NOT_KNOW = "The leaver does not know."
REASONS = {
    Response.SKIP: "The leaver skipped it.",
    Response.LATER: "The leaver left it for later.",
    Response.DONT_KNOW: DOES_NOT_KNOW,
}
NO_ISSUE = "The leaver says that it is not an issue."


def all_of(passage: Passage) -> list[Evidence]:
    return [found] if (found := cite(passage)) else []


def pass_over(member: Member, turn: Turn, response: Response, reason: str = "") -> None:
    """It accepts nothing, and what was asked stays unknown."""
    reason = reason or REASONS[response]
    turn.response, turn.state, turn.confidence = response, Turn.State.DONE, 0
    if turn.item:
        items.item_defer(item=turn.item, reason=reason)
    elif turn.mode != Mode.CHECKPOINT:
        items.unknown_add(turn=turn, reason=reason)
    record.update_question(member, turn.answers, None, reason)


def refer(member: Member, turn: Turn, name: str, said: str = "") -> None:
    """`said` is how the leaver put it, if they typed it. A member who may see the question is given it."""
    question = turn.answers
    pass_over(member, turn, Response.REFERRAL, f"{name} knows more.")
    turn.passage = record.record_words(member, turn, said or f"{name} knows more about this.")
    item = items.item_add(
        turn=turn,
        value=as_sentence(turn.passage.text),
        label=Label.USER_SAID,
        evidence=all_of(turn.passage),
        lock=Lock.LOCKED,
        cause="Named by the leaver",
        category=Category.STAKEHOLDER,
        theme=Theme.DEPENDENCIES,
        confidence=0,
        row=None,
        field="",
    )
    filing.row_from(item, Kind.PERSON, name, is_kept=False)
    readers = readers_of(member.workspace, question.audience) if question else []
    known = [user for user in readers if name.lower() in (name_of(user).lower(), user.first_name.lower())]
    if question and question.status == Status.DEFERRED and len(known) == 1:
        question_move(
            member=member, question=question, status=Status.DEFERRED, reason=question.reason, assignee=known[0]
        )
        tell_assignee(member, known[0], [question])


def can_dismiss(turn: Turn) -> bool:
    """What a person asked needs an answer, and a contradiction has an option of its own for this."""
    is_ours = turn.question is not None and turn.question.origin != Origin.PERSON
    return is_ours and not turn.item_id and not turn.contradiction_id


def dismiss(member: Member, turn: Turn) -> None:
    """It is set aside for good with its family, and is neither a fact nor a risk."""
    turn.response, turn.state, turn.confidence = Response.NO_ISSUE, Turn.State.DONE, 0
    for question in _with_its_family(turn):
        question_move(member=member, question=question, status=Status.DEPRIORITIZED, reason=NO_ISSUE, edited=True)


def last_one(turn: Turn) -> Turn | None:
    """The response that "same as the last one" would repeat."""
    if turn.question is None or turn.item_id or turn.contradiction_id:
        return None
    earlier = turn.handover.turns.filter(pk__lt=turn.pk, sitting=turn.sitting, item=None)
    earlier = earlier.exclude(mode=Mode.CHECKPOINT).exclude(response=Response.SAME)
    last = earlier.exclude(question__origin=Origin.FOLLOW_UP).select_related("question").last()
    if not (last and last.question) or last.withdrawn or last.contradiction_id:
        return None
    fills_a_hole = Origin.MAP in (turn.question.origin, last.question.origin)
    return None if fills_a_hole and turn.question.need != last.question.need else last  # A date is no story.


def repeat(member: Member, turn: Turn, last: Turn) -> None:
    """A finding and its family join the last question. A hole takes its words."""
    assert turn.question and last.question
    if last.response == Response.NO_ISSUE:
        return dismiss(member, turn)
    turn.response, turn.state, turn.confidence = Response.SAME, Turn.State.DONE, last.confidence
    if Origin.MAP not in (turn.question.origin, last.question.origin):
        for question in _with_its_family(turn):
            question_merge(
                member=member, question=question, into=last.question, reason="The leaver says it is the same."
            )
            Question.objects.filter(pk=question.pk).update(edited=True)
        return None
    for said in last.question.items.standing().filter(confidence__gt=0).exclude(label=Label.UNKNOWN):
        evidence, cause = proofs.load(said.evidence), "Same as the last one"
        items.item_add(
            turn=turn, value=said.value, label=Label(said.label), evidence=evidence, lock=Lock.CANDIDATE, cause=cause
        )
    return record.update_question(member, turn.question, last.passage, DOES_NOT_KNOW)


def _with_its_family(turn: Turn) -> list[Question]:
    assert turn.question
    others = families.unsettled(turn.handover, like=turn.question)
    turn.also_settled.set(others)
    return [turn.question, *others]
