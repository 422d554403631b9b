from typing import Any

from django.contrib import admin
from django.db.models import QuerySet

from core.admin import ReadOnlyAdmin
from offboarding.interview import models


class InterviewAdmin(ReadOnlyAdmin):
    workspace_path = "handover__workspace"


class StandingAdmin(InterviewAdmin):
    def get_queryset(self, request: Any) -> QuerySet:
        return super().get_queryset(request).filter(withdrawn=False)


admin.site.register(models.Sitting, InterviewAdmin, list_display=["handover", "number", "started_at", "ended_at"])
admin.site.register(models.Turn, StandingAdmin, list_display=["text", "mode", "response", "handover"])
admin.site.register(models.DecisionItem, StandingAdmin, list_display=["key", "value", "label", "lock", "handover"])
admin.site.register(models.Contradiction, InterviewAdmin, list_display=["subject", "kind", "state", "handover"])
admin.site.register(models.Summary, InterviewAdmin, list_display=["handover", "engine", "updated_at"])
