"""Putting the leaver's words on the record, and keeping the ledger in step with the items."""

from collections.abc import Sequence

from core.access import Member
from core.evidence import Evidence
from core.evidence.spoken import words_record
from core.evidence.trust import Label
from core.live import announce
from core.models import Audience, Passage
from offboarding.handovers.models import Handover
from offboarding.interview.items import evidence_of
from offboarding.interview.models import Contradiction, Turn
from offboarding.job.holes import holes_renew
from qa.ledger.transitions import question_move, question_settle
from qa.models import Question, Status


def tell_pages(handover: Handover) -> None:
    announce(handover.pk, "interview", team_only=True)


def tell_pages_and_map(handover: Handover) -> None:
    """After items have changed."""
    holes_renew(handover)
    tell_pages(handover)


def next_number(handover: Handover) -> int:
    return (handover.turns.order_by("-number").values_list("number", flat=True).first() or 0) + 1


def record_words(member: Member, turn: Turn, text: str, corrects: Sequence[Evidence] = ()) -> Passage:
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
        author=handover.leaver_name if member.is_leaver else member.name,
        audience=Audience.TEAM,
        corrects=corrects,
    )


def update_question(member: Member, question: Question | None, passage: Passage | None, reason: str = "") -> None:
    """A question is answered while the leaver has said something on it that is more than a "maybe"."""
    if question is None:
        return
    question.refresh_from_db()
    if question.status == Status.MERGED or (question.status == Status.ANSWERED_BY_PERSON and not passage):
        return
    items = list(question.items.standing().filter(confidence__gt=0))
    # Words alone do not settle a contradiction: a side must be taken, or both upheld.
    is_disputed = any(each.is_unresolved for each in Contradiction.objects.filter(question=question))
    if is_disputed and not reason:
        return
    if not is_disputed and any(item.label != Label.UNKNOWN for item in items):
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
