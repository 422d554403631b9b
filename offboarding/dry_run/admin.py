from django.contrib import admin

from core.admin.base import ReadOnlyAdmin
from offboarding.dry_run.models import DryRun, Probe, Trial
from offboarding.package.admin import HandoverAdmin


@admin.register(DryRun)
class DryRunAdmin(HandoverAdmin):
    list_display = ["__str__", "handover", "engine", "finished_at"]


@admin.register(Probe)
class ProbeAdmin(ReadOnlyAdmin):
    workspace_path = "run__handover__workspace"
    list_display = ["run", "aspect", "outcome"]
    fields = ["run", "aspect", "outcome"]


@admin.register(Trial)
class TrialAdmin(ReadOnlyAdmin):
    workspace_path = "row__handover__workspace"
    list_display = ["user", "done_on"]
    fields = ["user", "done_on"]
