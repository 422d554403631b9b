"""Taking a removed file's words out of the ledger, its suggestions and Ask. What people said is kept."""

from typing import Any

from django.db.models import F
from django.utils import timezone

from core.access import Member
from core.documents.erasure import Erased
from core.evidence.spoken import words_retitle
from core.live import announce
from core.models import Passage
from qa import hooks
from qa.ask.models import Turn
from qa.ledger.transitions import GONE, question_move
from qa.ledger.wordings import wordings_renew
from qa.models import Origin, Question, Status, Suggestion

ERASED_SUBJECT = "About a file that was removed"
ERASED_QUESTION = "This question was about a file that has since been removed."


def erase_from_ledger(erased: Erased, **_: Any) -> None:
    workspace = erased.workspace
    member = Member.system(workspace)
    for question in erased.quoted_by(workspace.questions.all(), "answer_evidence"):
        if question.answer_passage_id is None or question.answer_passage_id in erased.passages:
            question_move(member=member, question=question, status=Status.OPEN, reason="Its answer's file was removed.")
        else:
            workspace.questions.filter(pk=question.pk).update(answer_evidence=erased.without(question.answer_evidence))
    for question in erased.quoted_by(workspace.questions.all(), "evidence"):
        _erase_question(member, erased, question)
    suggestions = erased.quoted_by(workspace.suggestions.all(), "evidence")
    suggestions.filter(only_for=None).delete()
    suggestions.update(known="", unknown="", evidence=[])
    for turn in Turn.objects.filter(conversation__workspace=workspace).iterator():
        if erased.is_in(turn.evidence) or not erased.passages.isdisjoint(turn.rests_on):
            _erase_turn(turn)
    wordings_renew(workspace.pk)
    announce(workspace, "questions")
    reworded = set(workspace.questions.filter(text=ERASED_QUESTION).values_list("pk", flat=True))
    hooks.questions_erased.send(Question, erased=erased, questions=reworded)


def _erase_turn(turn: Turn) -> None:
    turn.answer, turn.calculation, turn.understood_as, turn.working = "", "", turn.question, None
    turn.evidence = [item | {"quote": ""} for item in turn.evidence]  # So that it is known to be withheld.
    turn.save(update_fields=["answer", "calculation", "understood_as", "working", "evidence"])
    if turn.rests_on and turn.suggestion_id:  # Its card may repeat what the model saw and did not cite.
        Suggestion.objects.filter(pk=turn.suggestion_id).update(known="", unknown="")


def _erase_question(member: Member, erased: Erased, question: Question) -> None:
    changes = {"evidence": erased.without(question.evidence), "context": "", "reason": "", "version": F("version") + 1}
    question.history.update(reason="")
    question.history.filter(field="context").update(before="", after="")
    if _was_typed(question):
        changes["subject"] = ""
    elif _is_worded_from(erased, question):
        changes |= {"text": ERASED_QUESTION, "subject": ERASED_SUBJECT, "value": "", "source": "", "fingerprint": ""}
        question.history.filter(field="text").update(before="", after="")
        member.workspace.notifications.filter(url=question.get_absolute_url()).delete()
        words_retitle(Passage.objects.filter(pk__in=question.history.values("passage")), ERASED_QUESTION)
        if not (question.is_answered and question.answer_passage):
            changes |= {"deleted_at": timezone.now(), "reason": GONE, "edited": False}
            for duplicate in question.duplicates.all():
                question_move(member=member, question=duplicate, status=Status.OPEN)
    Question.objects.filter(pk=question.pk).update(**changes)


def _was_typed(question: Question) -> bool:
    """One that a debate or a dry run suggested was worded from the files."""
    return question.origin == Origin.PERSON and not question.suggestions.filter(only_for=None, state="added").exists()


def _is_worded_from(erased: Erased, question: Question) -> bool:
    """Evidence that came with a duplicate is in none of its words."""
    own = question.evidence[: 2 if question.need == "conflict" else 1] if question.duplicates.exists() else None
    return erased.is_in(own or question.evidence)
