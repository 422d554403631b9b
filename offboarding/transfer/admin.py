from django.contrib import admin

from core.admin.base import ReadOnlyAdmin
from offboarding.transfer.models import Transfer


@admin.register(Transfer)
class TransferAdmin(ReadOnlyAdmin):
    workspace_path = "row__handover__workspace"
    list_display = ["owner", "due", "done_on"]
    fields = ["owner", "due", "done_on"]
