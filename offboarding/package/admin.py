"""Packages change only through their own pages, so the admin shows them and no more."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet

from core.admin.base import ReadOnlyAdmin
from offboarding.package.models import Amendment, Comment, Revision, Thread, Verdict


class HandoverAdmin(ReadOnlyAdmin):
    workspace_path = "handover__workspace"


@admin.register(Revision)
class RevisionAdmin(HandoverAdmin):
    """Its text is left to the package's page, which holds back words that were withdrawn."""

    list_display = ["__str__", "handover", "state", "author", "engine", "created_at"]
    list_filter = ["state", "engine"]

    def get_queryset(self, request: Any) -> QuerySet:
        return super().get_queryset(request).defer("stored")


@admin.register(Verdict)
class VerdictAdmin(ReadOnlyAdmin):
    workspace_path = "revision__handover__workspace"
    list_display = ["__str__", "revision", "user", "given_at"]


@admin.register(Amendment)
class AmendmentAdmin(HandoverAdmin):
    list_display = ["__str__", "handover", "created_at"]


@admin.register(Thread)
class ThreadAdmin(HandoverAdmin):
    list_display = ["__str__", "handover", "resolved_by"]
    exclude = ["question"]


@admin.register(Comment)
class CommentAdmin(ReadOnlyAdmin):
    workspace_path = "thread__handover__workspace"
    list_display = ["__str__", "created_at"]
