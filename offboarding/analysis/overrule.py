"""A manager's last word on the backlog. Analysing again leaves what they decided alone."""

from django.db import transaction

from core.access import Member
from core.audit import audit
from core.errors import Problem
from core.models import Role
from offboarding.analysis.ledger import BY_ANALYSIS
from qa.ledger.transitions import question_move
from qa.models import Priority, Question, QuestionChange, Status


@transaction.atomic
def question_overrule(*, member: Member, question: Question, status: str = "", priority: str = "") -> None:
    """Reopen a question or set it aside, or change its priority."""
    member.require(Role.MANAGER)
    question = Question.objects.select_for_update(no_key=True).get(pk=question.pk)
    if question.status not in BY_ANALYSIS:
        raise Problem("Somebody has dealt with this question since. Open it in the Q&A table to change it.")
    if status in (Status.OPEN, Status.DEPRIORITIZED):
        done = "reopened" if status == Status.OPEN else "set aside"
        # The interview never reaches P2, so reopening one would otherwise change nothing.
        priority = min(question.priority, Priority.P1) if status == Status.OPEN else question.priority
    elif priority in Priority.values and not status:
        done, status = "reprioritised", question.status
    else:
        raise Problem("Choose to reopen the question, set it aside, or give it a priority.")
    if priority != question.priority:
        QuestionChange.objects.create(
            question=question, user=member.user, field="priority", before=question.priority, after=priority
        )
    question_move(
        member=member,
        question=question,
        status=Status(status),
        reason=f"{done.capitalize()} by {member.name}.",
        priority=priority,
        edited=True,
        merged_into=question.merged_into if status == Status.MERGED else None,
    )
    audit(member, done, question.text)
