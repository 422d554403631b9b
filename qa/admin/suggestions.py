from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet

from core.admin.base import ReadOnlyAdmin
from qa.models import Suggestion


@admin.register(Suggestion)
class SuggestionAdmin(ReadOnlyAdmin):
    list_display = ["text", "source", "state", "workspace", "created_at"]
    list_filter = ["state"]
    search_fields = ["text", "source"]
    # What is known may quote words that have since been withdrawn.
    fields = ["workspace", "text", "unknown", "source", "state", "created_at"]

    def get_queryset(self, request: Any) -> QuerySet:
        return super().get_queryset(request).filter(Q(only_for=None) | Q(only_for=request.user))
