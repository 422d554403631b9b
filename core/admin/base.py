"""The admin obeys the site's access: staff see the workspaces that they are on the team of, superusers see all."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core.access import TEAM, Member, find_member, workspaces_of
from core.models import Role, Workspace


def admin_member(request: Any, workspace: Workspace) -> Member:
    """Who is acting, for calling the same services as the site."""
    if request.user.is_superuser:
        return Member(request.user, workspace, frozenset(Role.values))
    return find_member(request.user, workspace.pk) or Member(request.user, workspace, frozenset())


class ReadOnlyAdmin(admin.ModelAdmin):
    """Rows change through services, so an admin that edits must override the permissions and call them."""

    list_per_page = 50
    workspace_path = "workspace"
    roles: tuple[Role, ...] = TEAM

    def get_queryset(self, request: Any) -> QuerySet:
        rows = super().get_queryset(request)
        if request.user.is_superuser:
            return rows
        return rows.filter(**{f"{self.workspace_path}__in": workspaces_of(request.user, *self.roles)})

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: Any, obj: Any = None) -> bool:
        return bool(request.user.is_active and request.user.is_staff)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
