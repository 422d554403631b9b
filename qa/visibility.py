"""What a member may see of the ledger. Pages, search, history and exports all start here."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from core.access import Member, hidden_passage_ids
from core.models import Audience
from qa.models import Question, Status
from qa.models.questions import QuestionQuerySet


def visible_questions(member: Member, *, deleted: bool = False) -> QuestionQuerySet:
    questions = Question.objects.filter(workspace=member.workspace, audience__in=member.audiences)
    return questions if deleted else questions.filter(deleted_at=None)


def may_see(member: Member, question: Question) -> bool:
    return question.audience in member.audiences and question.deleted_at is None


class Sight:
    """Answers and context repeat people's words, so they are shown only while those words may be. One query in all."""

    def __init__(self, member: Member) -> None:
        self.member = member

    @cached_property
    def hidden(self) -> set[int]:
        return hidden_passage_ids(self.member)

    def sees_words(self, evidence: Iterable[dict[str, Any]]) -> bool:
        return not any(item.get("spoken") and item["passage"] in self.hidden for item in evidence)

    def sees_answer(self, status: str, passage_id: int | None, evidence: list[dict[str, Any]]) -> bool:
        if status == Status.ANSWERED_BY_INTERVIEW and not (passage_id or evidence):
            return Audience.TEAM in self.member.audiences
        return passage_id not in self.hidden and not any(item["passage"] in self.hidden for item in evidence)

    def answer(self, question: Question) -> str:
        seen = self.sees_answer(question.status, question.answer_passage_id, question.answer_evidence)
        return question.answer if seen else ""

    def context(self, question: Question) -> str:
        return question.context if self.sees_words(question.evidence) else ""
