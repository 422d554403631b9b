"""Answering in the table. The words become a passage under the person's name, so that Ask can cite them."""

from django.db import transaction
from django.utils import timezone
from django.utils.dateformat import format as format_date

from core.access import Member
from core.audit import audit
from core.evidence import cite
from core.evidence.spoken import storable, words_record
from core.language.quotes import squeeze
from core.models import Audience, Passage
from qa import hooks
from qa.ledger.permissions import require_answerer
from qa.ledger.transitions import locked, own_answer, question_settle
from qa.ledger.typed import typed_text
from qa.models import Question, Status

LONGEST_NAME = 100


@transaction.atomic
def question_answer(*, member: Member, question: Question, text: str = "", author: str = "") -> None:
    """With no text it is only marked as answered. `author` names somebody whose answer the member is passing on."""
    current = locked(question.pk)
    require_answerer(member, current)
    text = typed_text(text, "answer")
    if not text and current.is_answered:
        return
    passage = _record(member, current, text, squeeze(storable(author))[:LONGEST_NAME]) if text else None
    if not text and (passage := own_answer(current)):  # A disputed answer is upheld.
        text = passage.text
    evidence = [found] if passage and (found := cite(passage)) else []
    question_settle(
        member=member,
        question=question,
        status=Status.ANSWERED_BY_PERSON,
        answer=text,
        evidence=evidence,
        passage=passage,
    )
    question.edited = True
    question.save(update_fields=["edited"])
    audit(member, "answered", "a question in the Q&A table")
    hooks.question_answered.send(Question, question=question, member=member)


def _record(member: Member, question: Question, text: str, author: str) -> Passage:
    today = format_date(timezone.localdate(), "j F Y")
    is_passed_on = author not in ("", member.name)
    return words_record(
        member=member,
        origin=Passage.Origin.ANSWER,
        text=text,
        question=question.text,
        source=f"Q&A answer by {author or member.name}",
        locator=f"{today}, passed on by {member.name}" if is_passed_on else today,
        author=author,
        search_text=f"{question.subject} {question.value}",
        audience=Audience.EVERYONE if question.audience == Audience.RELEASED else Audience(question.audience),
    )
