"""What a member may see of the ledger. Pages, search, history and exports all start here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.access import Member
from core.evidence.sight import Sight
from core.models import Audience
from qa.models import Question, Status
from qa.models.questions import QuestionQuerySet


def visible_questions(member: Member, *, deleted: bool = False) -> QuestionQuerySet:
    questions = Question.objects.filter(workspace=member.workspace, audience__in=member.audiences)
    return questions if deleted else questions.filter(deleted_at=None)


def may_see(member: Member, question: Question) -> bool:
    return question.audience in member.audiences and question.deleted_at is None


class ShownAnswer(NamedTuple):
    text: str = ""
    evidence: Sequence[dict[str, Any]] = ()
    is_from_the_package: bool = False


def answer_to(question: Question, sight: Sight) -> ShownAnswer:
    """Its present answer or, for a successor who may not see that, the published one."""
    if question.answer and sees_answer(sight, question.status, question.answer_passage_id, question.answer_evidence):
        return ShownAnswer(question.answer, question.answer_evidence)
    if question.released_answer and not sight.member.is_team:
        return ShownAnswer(question.released_answer, question.released_evidence, is_from_the_package=True)
    return ShownAnswer()


def sees_answer(sight: Sight, status: str, passage_id: int | None, evidence: list[dict[str, Any]]) -> bool:
    if status == Status.ANSWERED_BY_INTERVIEW and not (passage_id or evidence):
        return Audience.TEAM in sight.member.audiences
    return passage_id not in sight.hidden and not any(item["passage"] in sight.hidden for item in evidence)


def context_of(question: Question, sight: Sight) -> str:
    return question.context if question.context and sight.sees(question.evidence) else ""
