"""Doing one thing to many questions. One that cannot be changed is reported, and does not stop the rest."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db import transaction
from django.template.defaultfilters import pluralize

from core.access import Member
from core.errors import Problem
from qa.ledger import notices
from qa.ledger.editing import question_edit
from qa.ledger.stamps import Value
from qa.models import Question


@dataclass
class Outcome:
    done: list[Question] = field(default_factory=list)
    refusals: Counter[str] = field(default_factory=Counter)

    def sentence(self, participle: str) -> str:
        """Such as "3 questions deleted.", followed by why any were left."""
        done = [f"{len(self.done)} question{pluralize(len(self.done))} {participle}."] if self.done else []
        left = [
            f"{count} left as {pluralize(count, 'it was,they were')}: {why}" for why, count in self.refusals.items()
        ]
        return " ".join(done + left) or "Nothing was changed."


def for_each(questions: Iterable[Question], service: Callable[..., object]) -> Outcome:
    outcome = Outcome()
    for question in questions:
        try:
            with transaction.atomic():
                service(question=question)
            outcome.done.append(question)
        except Problem as problem:
            outcome.refusals[str(problem)] += 1
    return outcome


def questions_edit(
    *, member: Member, questions: Iterable[Question], changes: Mapping[str, Value], stamps: Mapping[int, str] = {}
) -> Outcome:
    to_answer = []

    def edit(question: Question) -> None:
        stamp = stamps.get(question.pk)
        changed = question_edit(member=member, question=question, changes=changes, stamp=stamp, tell=False)
        if "assignee" in changed and not question.is_answered:
            to_answer.append(question)

    outcome = for_each(questions, edit)
    if to_answer and isinstance(assignee := changes["assignee"], User):
        notices.tell_assignee(member, assignee, to_answer)
    return outcome
