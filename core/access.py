"""The one access layer, for views, websockets, downloads, search and the admin."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Concatenate
from uuid import UUID

from django.contrib.auth.models import User
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from core.errors import Problem
from core.models import Audience, Document, FileRole, Membership, Passage, Role, State, Workspace, name_of

TEAM = (Role.MANAGER, Role.LEAVER, Role.REVIEWER)
VIEW_AS = "view_as"


@dataclass(frozen=True)
class Member:
    """Someone in a workspace, with their roles. Jobs and commands act with no user."""

    user: User | None
    workspace: Workspace
    roles: frozenset[str]

    @classmethod
    def system(cls, workspace: Workspace) -> "Member":
        return cls(None, workspace, frozenset(Role.values))

    def acting_as(self, role: str) -> "Member":
        return replace(self, roles=frozenset([role]))

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    def require(self, *roles: str) -> None:
        if not self.has(*roles):
            raise PermissionDenied(f"Only the {' or '.join(roles)} can do that.")

    @property
    def name(self) -> str:
        return name_of(self.user)

    @property
    def is_manager(self) -> bool:
        return self.has(Role.MANAGER)

    @property
    def is_leaver(self) -> bool:
        return self.has(Role.LEAVER)

    @property
    def is_team(self) -> bool:
        return self.has(*TEAM)

    @property
    def as_successor(self) -> "Member":
        return self.acting_as(Role.SUCCESSOR)

    @property
    def audiences(self) -> list[str]:
        if self.is_team:
            return list(Audience.values)
        return [Audience.EVERYONE, Audience.RELEASED, *[Audience.TEAM] * self.workspace.interview_shared]


def find_member(user: Any, workspace_id: UUID | str, session: SessionBase | None = None) -> Member | None:
    """None both for a workspace that does not exist and for one that the user is not in."""
    if not user.is_authenticated:
        return None
    # The stream's position is read first of all, so the page replays whatever happens while it is being built.
    rows = Membership.objects.filter(user=user, user__is_active=True, workspace_id=workspace_id)
    memberships = list(rows.select_related("workspace__stream"))
    if not memberships:
        return None
    member = Member(user, memberships[0].workspace, frozenset(row.role for row in memberships))
    viewed_as = session.get(VIEW_AS, {}).get(str(workspace_id)) if session else None
    return member.acting_as(viewed_as) if member.workspace.is_example and viewed_as in member.roles else member


def member_view(
    *roles: str, when_archived: bool = False
) -> Callable[[Callable[Concatenate[HttpRequest, Member, ...], HttpResponseBase]], Callable[..., HttpResponseBase]]:
    """Turn a route's `workspace_id` into a `Member` with one of the roles, or with any role where none is given."""

    def decorate(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        def guarded(request: HttpRequest, workspace_id: UUID, **arguments: Any) -> HttpResponseBase:
            member = find_member(request.user, workspace_id, request.session)
            if member is None:
                raise Http404
            member.require(*(roles or Role.values))
            if member.workspace.archived_at and request.method == "POST" and not when_archived:
                raise Problem("This is archived, so it can be read but not changed. A manager can restore it.")
            request.member = member  # type: ignore[attr-defined]
            return view(request, member, **arguments)

        return guarded

    return decorate


def workspaces_of(user: Any, *roles: str) -> QuerySet[Workspace]:
    memberships = Membership.objects.filter(user=user, role__in=roles or Role.values)
    return Workspace.objects.filter(pk__in=memberships.values("workspace"))


def people_in(workspace: Workspace, *roles: str) -> QuerySet[User]:
    memberships = workspace.memberships.filter(role__in=roles or Role.values)
    return User.objects.filter(pk__in=memberships.values("user"), is_active=True).order_by("first_name", "username")


def visible_passages(member: Member, *, superseded: bool = False) -> QuerySet[Passage]:
    """What this member may search. With `superseded`, all that they may open from a citation."""
    passages = Passage.objects.filter(workspace=member.workspace)
    if superseded:
        return passages.filter(_may_open(member))
    # An excerpt is left out for those who can search what it was cut from.
    audiences = [each for each in member.audiences if not (member.is_team and each == Audience.RELEASED)]
    passages = passages.filter(state=State.CURRENT, audience__in=audiences)
    is_shared_early = member.workspace.interview_shared and not member.is_team
    return passages.exclude(excerpt_of__audience=Audience.TEAM) if is_shared_early else passages


def hidden_passages(member: Member) -> QuerySet[Passage]:
    return Passage.objects.filter(workspace=member.workspace).exclude(_may_open(member))


def _may_open(member: Member) -> Q:
    return Q(state__in=[State.CURRENT, State.SUPERSEDED], audience__in=member.audiences)


def visible_documents(member: Member, *, superseded: bool = False) -> QuerySet[Document]:
    states = [State.CURRENT, State.SUPERSEDED] if superseded else [State.CURRENT]
    documents = Document.objects.filter(workspace=member.workspace, state__in=states)
    return (
        documents
        if member.is_team
        else documents.exclude(Q(role=FileRole.PERSONAL) | Q(copy_of__role=FileRole.PERSONAL))
    )


def may_download(member: Member, document: Document) -> bool:
    """An original is not masked, so it stays with the manager and the leaver unless all of it was found clean."""
    if member.has(Role.MANAGER, Role.LEAVER):
        return True
    document = document.copy_of or document
    return (
        document.is_scanned
        and not document.has_secrets
        and document.role != FileRole.PERSONAL
        and all(part.state != State.WITHDRAWN and may_download(member, part) for part in document.contents.all())
    )
