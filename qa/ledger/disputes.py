"""An asker says that a person's answer is wrong, and its question goes back to whoever can put it right."""

from django.db import transaction
from django.db.models import QuerySet

from core.access import Member, visible_passages
from core.audit import audit
from core.live import announce
from core.models import Passage
from qa.ledger import notices
from qa.ledger.permissions import require_changeable
from qa.ledger.transitions import locked, own_answer, question_move
from qa.ledger.typed import typed_text
from qa.ledger.visibility import visible_questions
from qa.models import Question, QuestionChange, Status
from qa.models.questions import ANSWERED


@transaction.atomic
def question_dispute(*, member: Member, passage: Passage, note: str) -> Question | None:
    """Reopen the question that these words answer, or that the words they were cut from do. The note may be empty.

    None, with nothing changed, where there is no such question, the member may not see it, or it has a newer answer.
    """
    require_changeable(member)
    note = typed_text(note, "note")
    if not visible_passages(member, superseded=True).filter(pk=passage.pk).exists():
        return None
    words = passage.excerpt_of or passage
    if (question := _answered_by(member, words)) is None:
        return None
    if earlier := _disputes_of(question).filter(user=member.user).first():
        earlier.reason = note or earlier.reason
        earlier.save(update_fields=["reason"])
    else:
        _reopen(member, question, words, note)
    announce(member.workspace, "questions")
    return question


def _answered_by(member: Member, words: Passage) -> Question | None:
    """Its history knows the words even once it has been reopened, and knows each part of an answer given in turns."""
    once_answered = visible_questions(member).filter(history__passage=words).order_by("pk")
    for question in map(locked, once_answered.values_list("pk", flat=True).distinct()):
        cited = {question.answer_passage_id, *(item["passage"] for item in question.answer_evidence)}
        if question.status != Status.MERGED and (words.pk in cited or not question.is_answered):
            return question
    return None


def _disputes_of(question: Question) -> QuerySet[QuestionChange]:
    """Those since it was last answered."""
    answered = question.history.filter(field="status", after__in=ANSWERED).last()
    return question.history.filter(field="dispute", pk__gt=answered.pk if answered else 0)


def _reopen(member: Member, question: Question, words: Passage, note: str) -> None:
    # The words stand until others replace them. Retiring them would let one reader's doubt take an answer from
    # everybody, off the job map, and from under a published entry.
    standing = own_answer(question)
    # A package may print the reason, so the note is not in it.
    reason = "Somebody who asked found its answer wrong."
    question_move(
        member=member, question=question, status=Status.OPEN, reason=reason, answer_passage=standing, edited=True
    )
    question.history.create(user=member.user, field="dispute", passage=words, reason=note)
    if member.user:
        question.followers.add(member.user)
    audit(member, "disputed", "an answer in the Q&A table")
    notices.tell_of_dispute(member, question, words)
