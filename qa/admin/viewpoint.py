"""The admin spans workspaces, so what it knows of each is gathered once for a request."""

from collections import defaultdict
from functools import cached_property
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet

from core.access import TEAM, Member, workspaces_of
from core.admin.base import admin_member
from core.evidence.sight import Sight
from core.models import Membership, Workspace
from qa.models import Question


class Viewpoint:
    def __init__(self, request: Any) -> None:
        self.request = request
        self.on_the_page: set[UUID] | None = None  # Where it is known, only these workspaces' people are needed.
        self._sights: dict[UUID, Sight] = {}

    @classmethod
    def of(cls, request: Any) -> "Viewpoint":
        if not hasattr(request, "viewpoint"):
            request.viewpoint = cls(request)
        viewpoint: Viewpoint = request.viewpoint
        return viewpoint

    @property
    def workspaces(self) -> QuerySet[Workspace]:
        user = self.request.user
        return (Workspace.objects.all() if user.is_superuser else workspaces_of(user, *TEAM)).order_by("name")

    def sight(self, question: Question) -> Sight:
        if question.workspace_id not in self._sights:
            self._sights[question.workspace_id] = Sight(admin_member(self.request, question.workspace))
        return self._sights[question.workspace_id]

    def member(self, question: Question) -> Member:
        return self.sight(question).member

    @cached_property
    def people(self) -> dict[UUID, set[User]]:
        found = defaultdict(set)
        workspaces = self.workspaces if self.on_the_page is None else self.on_the_page
        memberships = Membership.objects.filter(workspace__in=workspaces, user__is_active=True)
        for membership in memberships.select_related("user"):
            found[membership.workspace_id].add(membership.user)
        return found
