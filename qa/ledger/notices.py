"""Who hears about a question: whoever wants its answer, and whoever is to give it."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.text import Truncator

from core.access import TEAM, Member, people_in
from core.models import Passage, Role, Workspace
from core.notifications import notify
from qa import hooks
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
    what, url = _one_or_many(questions, "assignee=me")
    notify(member.workspace, [assignee], f"{member.name} asked you to answer {what}", url, by=member.user)


def tell_of_new(member: Member, questions: Sequence[Question]) -> None:
    """One message, however many questions there are. They share an audience."""
    what, url = _one_or_many(questions, "status=open&sort=-created")
    told = _answerable(member, questions[0].audience)
    notify(member.workspace, told, f"{member.name} asked {what}", url, by=member.user)


def tell_of_dispute(member: Member, question: Question, words: Passage) -> None:
    """Its assignee, or else whoever answered. The message never holds the note, which not everybody may read."""
    readers = {user.pk: user for user in readers_of(member.workspace, question.audience) if user != member.user}
    nearest = [readers[pk] for pk in (question.assignee_id, words.speaker_id) if pk in readers]
    told = nearest[:1] or _answerable(member, question.audience)
    text = f"{member.name} marked the answer to {_named(question)} as wrong"
    notify(member.workspace, told, text, question.get_absolute_url(), by=member.user)


def _answerable(member: Member, audience: str) -> list[User]:
    """The leaver; failing that, the new owners of the duties; failing them, the managers."""
    workspace = member.workspace
    if leavers := list(people_in(workspace, Role.LEAVER)):
        return leavers
    owners = [pk for _, ids in hooks.owners_sought.send(Question, workspace=workspace) for pk in ids or ()]
    others = [user for user in readers_of(workspace, audience).filter(pk__in=owners) if user != member.user]
    return others or list(people_in(workspace, Role.MANAGER))


def _one_or_many(questions: Sequence[Question], filters: str) -> tuple[str, str]:
    """What a message calls them, and where it leads."""
    if len(questions) == 1:
        return _named(questions[0]), questions[0].get_absolute_url()
    return f"{len(questions)} questions", f"{reverse('qa:table', args=[questions[0].workspace_id])}?{filters}"


def _named(question: Question) -> str:
    return f"“{Truncator(question.text).chars(140)}”"
