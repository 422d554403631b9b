from django.contrib import admin

from core.admin.base import ReadOnlyAdmin
from offboarding.analysis.models import Analysis, DeepDive, FileAnalysis, StoredFinding


@admin.register(Analysis)
class AnalysisAdmin(ReadOnlyAdmin):
    list_display = ["workspace", "stage", "engine", "finished_at"]
    list_filter = ["stage", "engine"]


@admin.register(FileAnalysis)
class FileAnalysisAdmin(ReadOnlyAdmin):
    workspace_path = "document__workspace"
    list_display = ["document", "stage", "engine", "finding_count", "error"]
    list_filter = ["stage", "engine"]
    search_fields = ["document__path"]


@admin.register(DeepDive)
class DeepDiveAdmin(ReadOnlyAdmin):
    workspace_path = "document__workspace"
    list_display = ["document", "number", "engine"]
    search_fields = ["document__path"]


@admin.register(StoredFinding)
class FindingAdmin(ReadOnlyAdmin):
    list_display = ["summary", "workspace", "stake"]
    search_fields = ["summary"]
