"""The rules of the ledger: how a question enters it, and how its status may change."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from core import evidence as proofs
from core.access import Member
from core.errors import Problem
from core.evidence import Evidence
from core.evidence.spoken import words_retire
from core.live import announce
from core.models import Document, Notification, Passage, State
from qa import hooks
from qa.ledger import notices
from qa.ledger.wordings import wordings_renew
from qa.models import Origin, Question, QuestionChange, Status
from qa.models.questions import ANSWERED

TRANSITIONS: dict[str, set[Status]] = {
    Status.OPEN: {Status.DEFERRED, Status.DEPRIORITIZED, Status.MERGED, *ANSWERED},
    Status.DEFERRED: {Status.OPEN, Status.MERGED, *ANSWERED},
    Status.DEPRIORITIZED: {Status.OPEN, Status.DEFERRED, Status.MERGED, *ANSWERED},
    Status.MERGED: {Status.OPEN},
    Status.ANSWERED_BY_FILES: {Status.OPEN, Status.ANSWERED_BY_INTERVIEW, Status.ANSWERED_BY_PERSON},
    Status.ANSWERED_BY_INTERVIEW: {Status.OPEN, Status.DEFERRED, Status.ANSWERED_BY_PERSON},
    Status.ANSWERED_BY_PERSON: {Status.OPEN, Status.ANSWERED_BY_INTERVIEW},
}
GONE = "The files no longer raise this."
BATCH = 200


def new_key(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(4)}"


def locked(question_id: int) -> Question:
    """The question as it is now, held until the transaction ends."""
    return Question.objects.select_for_update(no_key=True).get(pk=question_id)


def own_answer(question: Question) -> Passage | None:
    """Words given in the table exist only as this question's answer. An interview's words have a life of their own."""
    passage = question.answer_passage
    return passage if passage and passage.origin == Passage.Origin.ANSWER else None


@transaction.atomic
def question_add(
    *,
    member: Member,
    text: str,
    origin: Origin,
    key: str = "",
    evidence: Sequence[Evidence] = (),
    documents: Iterable[Document | int] = (),
    **fields: Any,
) -> Question:
    question = Question.objects.create(
        workspace=member.workspace,
        key=key or new_key("asked"),
        text=text,
        origin=origin,
        evidence=proofs.dump(evidence),
        asked_by=member.user if origin == Origin.PERSON else None,
        **fields,
    )
    question.documents.add(*documents)
    announce(member.workspace, "questions")
    return question


def questions_set_aside(*, member: Member, questions: Sequence[tuple[Question, Iterable[int]]]) -> None:
    """Add unsaved questions, each with its documents' ids, that nobody is to be asked yet. A batch at a time."""
    link = Question.documents.through
    for start in range(0, len(questions), BATCH):
        batch = questions[start : start + BATCH]
        for question, _ in batch:
            question.status = Status.DEPRIORITIZED
        with transaction.atomic():
            Question.objects.bulk_create(question for question, _ in batch)
            link.objects.bulk_create(link(question_id=q.pk, document_id=pk) for q, ids in batch for pk in ids)
            QuestionChange.objects.bulk_create(
                QuestionChange(question=q, user=member.user, field="status", after=q.status, reason=q.reason)
                for q, _ in batch
            )


@transaction.atomic
def question_move(*, member: Member, question: Question, status: Status, reason: str = "", **fields: Any) -> None:
    """The one way a status changes. `fields` are saved with it; leaving an answered status clears the answer."""
    before = locked(question.pk)
    if status != before.status and status not in TRANSITIONS[before.status]:
        was = Status(before.status).label.lower()
        raise Problem(f"This question is {was}, so it cannot become {status.label.lower()}. Reopen it first.")
    if status == Status.MERGED and not fields.get("merged_into"):
        raise Problem("Choose the question that this one is merged into.")
    if status not in ANSWERED:
        fields = {"answer": "", "answer_evidence": [], "answer_passage": None, "answered_at": None} | fields
    changes = {"merged_into": None} | fields | {"status": status, "reason": reason, "version": before.version + 1}
    for name, value in changes.items():
        setattr(question, name, value)
    question.save(update_fields=changes)
    passage = fields.get("answer_passage")
    has_new_words = "answer_passage" in fields and (passage and passage.pk) != before.answer_passage_id
    if has_new_words and (earlier := own_answer(before)) and earlier.state == State.CURRENT:
        words_retire(earlier, State.SUPERSEDED)
    if status != before.status or has_new_words:
        given = passage if status in ANSWERED else None
        question.history.create(
            user=member.user, field="status", before=before.status, after=status, reason=reason, passage=given
        )
    if before.merged_into_id or (has_new_words and question.duplicates.exists()):
        wordings_renew(question.workspace_id, question.pk, before.merged_into_id)
    if status in ANSWERED and (status != before.status or (has_new_words and status == Status.ANSWERED_BY_PERSON)):
        notices.tell_askers(member, question, again=before.is_answered)
    if before.status == Status.OPEN != status:
        hooks.question_left.send(Question, question=question)
    announce(question.workspace_id, "questions")


def question_settle(
    *,
    member: Member,
    question: Question,
    status: Status,
    answer: str,
    evidence: Sequence[Evidence],
    passage: Passage | None = None,
    reason: str = "",
) -> None:
    """Record an answer. `passage` holds the person's words, where a person gave it."""
    answered = {"answer_evidence": proofs.dump(evidence), "answer_passage": passage, "answered_at": timezone.now()}
    question_move(member=member, question=question, status=status, reason=reason, answer=answer, **answered)


@transaction.atomic
def question_merge(*, member: Member, question: Question, into: Question, reason: str = "") -> None:
    """The survivor takes the duplicate's evidence and files, and the higher priority."""
    into = locked(into.pk)
    into = locked(into.merged_into_id) if into.merged_into_id else into
    if into.pk == question.pk or into.workspace_id != question.workspace_id:
        raise Problem("A question can only be merged into another question of the same workspace.")
    question_move(member=member, question=question, status=Status.MERGED, reason=reason, merged_into=into)
    question.duplicates.update(merged_into=into)
    into.evidence = proofs.dump(proofs.distinct(proofs.load([*into.evidence, *question.evidence])))
    into.priority = into.priority if into.edited else min(into.priority, question.priority)
    into.version += 1
    into.save(update_fields=["evidence", "priority", "version"])
    into.documents.add(*question.documents.all())
    wordings_renew(into.workspace_id, into.pk, question.pk)
    if into.is_answered:
        notices.tell_askers(member, question)


@transaction.atomic
def question_erase(*, member: Member, question: Question) -> None:
    """For good, with all that repeats its wording: for a question that quotes words which have been withdrawn."""
    for duplicate in question.duplicates.all():
        question_move(member=member, question=duplicate, status=Status.OPEN, reason="What it was merged into is gone.")
    answers = question.history.filter(passage__origin=Passage.Origin.ANSWER).values("passage")
    for passage in Passage.objects.filter(pk__in=answers):
        words_retire(passage, State.WITHDRAWN)
    Notification.objects.filter(workspace=question.workspace_id, url=question.get_absolute_url()).delete()
    Question.objects.filter(pk=question.pk).delete()
    if question.merged_into_id:
        wordings_renew(question.workspace_id, question.merged_into_id)
    announce(question.workspace_id, "questions")
