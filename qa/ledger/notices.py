"""Who hears about a question: whoever wants its answer, and whoever is to give it."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.text import Truncator

from core.access import TEAM, Member, people_in
from core.models import Workspace
from core.notifications import notify
from qa.models import Question, Status


def readers_of(workspace: Workspace, audience: str) -> QuerySet[User]:
    is_open_to_all = audience in Member.system(workspace).as_successor.audiences
    return people_in(workspace) if is_open_to_all else people_in(workspace, *TEAM)


def tell_askers(member: Member, question: Question, *, again: bool = False) -> None:
    """The message never holds the answer, which its reader may not be allowed to see yet."""
    asked = Question.objects.filter(Q(pk=question.pk) | Q(merged_into=question))
    waiting = Q(pk__in=asked.values("asked_by")) | Q(pk__in=asked.values("followers"))
    if not (askers := list(readers_of(member.workspace, question.audience).filter(waiting))):
        return
    if again:
        text = f"There is a new answer to {_named(question)}"
    elif question.status == Status.ANSWERED_BY_PERSON and question.answer_passage:
        text = f"{question.answer_passage.author} answered {_named(question)}"
    elif question.status == Status.ANSWERED_BY_PERSON:
        text = f"{member.name} marked {_named(question)} as answered"
    else:
        text = f"Your question {_named(question)} has been answered"
    notify(member.workspace, askers, text, question.get_absolute_url(), by=member.user)


def tell_assignee(member: Member, assignee: User, questions: Sequence[Question]) -> None:
    """One message, however many questions there are."""
    if len(questions) == 1:
        what, url = _named(questions[0]), questions[0].get_absolute_url()
    else:
        what, url = f"{len(questions)} questions", f"{reverse('qa:table', args=[member.workspace.pk])}?assignee=me"
    notify(member.workspace, [assignee], f"{member.name} asked you to answer {what}", url, by=member.user)


def _named(question: Question) -> str:
    return f"“{Truncator(question.text).chars(140)}”"
