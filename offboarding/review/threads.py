"""Comments, disputes and questions to the leaver, each on one entry."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from core import evidence as proofs
from core.access import TEAM, Member, people_in
from core.errors import Problem
from core.live import announce
from core.models import Audience, Role
from core.notifications import notify
from offboarding.package.content import Entry
from offboarding.package.models import Thread
from offboarding.review.amendments import current_entry
from qa.ledger.editing import question_edit
from qa.ledger.transitions import question_add
from qa.ledger.typed import typed_question, typed_text
from qa.models import Origin, Question


@transaction.atomic
def thread_start(*, member: Member, key: str, text: str, kind: Thread.Kind = Thread.Kind.COMMENT) -> Thread:
    """An open dispute stops the package from being published. A question goes to the Q&A table, for the leaver."""
    latest, entry = current_entry(member, key)
    question = _ask_the_leaver(member, entry, text) if kind == Thread.Kind.QUESTION else None
    thread = latest.handover.threads.create(entry_key=key, kind=kind, question=question)
    _comment(member, thread, text)
    if kind != Thread.Kind.QUESTION:
        verb = "disputes" if kind == Thread.Kind.DISPUTE else "commented on"
        text = f"{member.name} {verb} an entry of the package, under {entry.part.heading}."
        _tell(member, thread, _concerned(member, key), text)
    return thread


def _concerned(member: Member, key: str) -> list[User]:
    """The managers, the leaver, and whoever on the team has changed this entry or written about it."""
    handover, team = member.workspace.handover, people_in(member.workspace, *TEAM)
    amended = handover.amendments.filter(entry_key=key).values("user")
    wrote = handover.threads.filter(entry_key=key).values("comments__user")
    return [*people_in(member.workspace, Role.MANAGER, Role.LEAVER), *team.filter(Q(pk__in=amended) | Q(pk__in=wrote))]


def _ask_the_leaver(member: Member, entry: Entry, text: str) -> Question:
    question = question_add(
        member=member,
        text=typed_question(text),
        origin=Origin.PERSON,
        evidence=proofs.distinct(entry.all_evidence)[:4],
        subject=entry.name,
        context=f"The package says: {entry.wording}" if entry.wording else "",
        source="Review of the package",
        audience=Audience.SEALED,
    )
    if leaver := people_in(member.workspace, Role.LEAVER).first():
        question_edit(member=member, question=question, changes={"assignee": leaver})
    return question


@transaction.atomic
def thread_reply(*, member: Member, thread: Thread, text: str) -> None:
    member.require(*TEAM)
    _comment(member, thread, text)
    others = [comment.user for comment in thread.comments.select_related("user") if comment.user]
    _tell(member, thread, others, f"{member.name} replied to a comment on the package.")


@transaction.atomic
def thread_resolve(*, member: Member, thread: Thread, resolved: bool = True) -> None:
    member.require(*TEAM)
    opener = thread.comments.first()
    if (
        resolved
        and thread.kind == Thread.Kind.DISPUTE
        and not member.is_manager
        and opener
        and opener.user != member.user
    ):
        raise Problem(f"Only {opener.author} or a manager can close this dispute.")
    thread.resolved_by = member.name if resolved else ""
    thread.save(update_fields=["resolved_by"])
    announce(member.workspace, "package", team_only=True)


def _comment(member: Member, thread: Thread, text: str) -> None:
    if not (text := typed_text(text, "comment")):
        raise Problem("Write something first.")
    thread.comments.create(user=member.user, author=member.name, text=text)
    announce(member.workspace, "package", team_only=True)


def _tell(member: Member, thread: Thread, users: list[User], text: str) -> None:
    url = reverse("package:entry", args=[member.workspace.pk, thread.entry_key])
    notify(member.workspace, users, text, url, by=member.user)
