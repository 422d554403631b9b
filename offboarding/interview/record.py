"""Putting the leaver's words on the record, and keeping the ledger in step with the items."""

from core.access import Member
from core.evidence.spoken import words_record
from core.evidence.trust import Label
from core.live import announce
from core.models import Audience, Passage
from offboarding.handovers.models import Handover
from offboarding.interview.items import evidence_of
from offboarding.interview.models import Turn
from qa.ledger.transitions import question_move, question_settle
from qa.models import Question, Status


def lock(handover: Handover) -> None:
    """Hold the interview until the transaction ends, so that two tabs and a worker take turns."""
    Handover.objects.select_for_update(no_key=True).get(pk=handover.pk)


def tell_pages(handover: Handover) -> None:
    announce(handover.pk, "interview", team_only=True)


def next_number(handover: Handover) -> int:
    return (handover.turns.order_by("-number").values_list("number", flat=True).first() or 0) + 1


def record_words(member: Member, turn: Turn, text: str) -> Passage:
    handover = turn.handover
    question = turn.answers
    asked = question.text if question else turn.item.turn.text if turn.item and turn.item.turn else turn.text
    return words_record(
        member=member,
        origin=Passage.Origin.INTERVIEW,
        text=text,
        question=asked,
        search_text=f"{turn.subject} {question.parent.text if question and question.parent else ''}",
        source=f"Interview with {handover.leaver_name}",
        locator=turn.locator,
        author=handover.leaver_name,
        audience=Audience.TEAM,
    )


def update_question(member: Member, question: Question | None, passage: Passage | None, reason: str = "") -> None:
    """A question is answered while the leaver has said something on it that is more than a "maybe"."""
    if question is None:
        return
    question.refresh_from_db()
    if question.status == Status.MERGED or (question.status == Status.ANSWERED_BY_PERSON and not passage):
        return
    items = list(question.items.standing().filter(confidence__gt=0))
    if any(item.label != Label.UNKNOWN for item in items):
        question_settle(
            member=member,
            question=question,
            status=Status.ANSWERED_BY_INTERVIEW,
            answer=" ".join(item.value for item in items),
            evidence=evidence_of(items),
            passage=passage or question.answer_passage,
        )
    elif question.status not in (Status.ANSWERED_BY_FILES, Status.ANSWERED_BY_PERSON):
        question_move(
            member=member, question=question, status=Status.DEFERRED, reason=reason or "The leaver was not sure."
        )
