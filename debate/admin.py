from django.contrib import admin

from core.admin.base import ReadOnlyAdmin
from debate.models import Debate, DebateQuestion, Line, Seat


@admin.register(Debate)
class DebateAdmin(ReadOnlyAdmin):
    list_display = ["title", "workspace", "status", "rounds", "created_by", "created_at"]
    list_filter = ["status"]
    list_select_related = ["workspace", "created_by"]
    search_fields = ["title"]


class PartOfDebateAdmin(ReadOnlyAdmin):
    workspace_path = "debate__workspace"
    list_select_related = ["debate"]


@admin.register(Seat)
class SeatAdmin(PartOfDebateAdmin):
    list_display = ["name", "debate"]


@admin.register(DebateQuestion)
class DebateQuestionAdmin(PartOfDebateAdmin):
    list_display = ["text", "debate", "final_answer", "disputed", "engine"]
    list_filter = ["disputed"]
    search_fields = ["text", "final_answer"]


@admin.register(Line)
class LineAdmin(PartOfDebateAdmin):
    list_display = ["number", "debate", "speaker", "message"]
    ordering = ["-debate_id", "number"]
