"""Core's rows in the admin, read-only."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django_q import admin as _  # noqa: F401  (registers what is taken out below)
from django_q import models as tasks

from core import models
from core.admin.base import ReadOnlyAdmin, admin_member
from core.models import Role, State
from core.workspaces.services import member_add

admin.site.site_header = admin.site.site_title = "Handover admin"
# The job table says all there is to say about background work.
admin.site.unregister(
    [model for model in (tasks.Success, tasks.Failure, tasks.Schedule, tasks.OrmQ) if admin.site.is_registered(model)]
)


@admin.register(models.Workspace)
class WorkspaceAdmin(ReadOnlyAdmin):
    workspace_path = "pk"
    list_display = ["name", "kind", "created_at", "archived_at"]
    list_filter = ["kind"]
    search_fields = ["name"]


@admin.register(models.Membership)
class MembershipAdmin(ReadOnlyAdmin):
    list_display = ["user", "role", "workspace"]

    def has_add_permission(self, request: Any) -> bool:
        """So that a superuser can appoint a new manager when the only one has left."""
        return bool(request.user.is_superuser)

    def save_model(self, request: Any, obj: models.Membership, form: Any, change: bool) -> None:
        member_add(member=admin_member(request, obj.workspace), user=obj.user, role=obj.role)
        obj.pk = obj.workspace.memberships.get(user=obj.user, role=obj.role).pk


@admin.register(models.Invitation)
class InvitationAdmin(ReadOnlyAdmin):
    roles = (Role.MANAGER,)
    list_display = ["workspace", "role", "invited_by", "expires_at", "used_at"]


@admin.register(models.Document)
class DocumentAdmin(ReadOnlyAdmin):
    list_display = ["path", "version", "state", "stage", "workspace"]
    list_filter = ["state", "stage"]
    search_fields = ["path"]


@admin.register(models.Passage)
class PassageAdmin(ReadOnlyAdmin):
    list_display = ["file", "locator", "origin", "state", "workspace"]
    list_filter = ["origin", "state"]
    search_fields = ["file", "text"]

    def get_queryset(self, request: Any) -> QuerySet:
        return super().get_queryset(request).exclude(state=State.WITHDRAWN)


@admin.register(models.Job)
class JobAdmin(ReadOnlyAdmin):
    roles = (Role.MANAGER,)
    list_display = ["handler", "status", "attempts", "error", "touched_at", "workspace"]
    list_filter = ["status", "queue"]


@admin.register(models.Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["workspace", "sequence", "kind", "created_at"]
    exclude = ["payload"]  # Streamed text may since have been withdrawn.

    def get_queryset(self, request: Any) -> QuerySet:
        return super().get_queryset(request).filter(Q(only_for=None) | Q(only_for=request.user))


@admin.register(models.AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    roles = (Role.MANAGER,)
    list_display = ["created_at", "actor", "action", "subject", "workspace_name"]
    search_fields = ["actor", "action", "subject", "workspace_name"]


@admin.register(models.ModelCall)
class ModelCallAdmin(ReadOnlyAdmin):
    roles = (Role.MANAGER,)
    list_display = ["created_at", "step", "model", "input_tokens", "output_tokens", "seconds", "workspace"]
    exclude = ["reply"]  # It may answer somebody's private question.


@admin.register(models.Notification)
class NotificationAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "text", "read_at"]

    def get_queryset(self, request: Any) -> QuerySet:
        return super().get_queryset(request).filter(user=request.user)
