from django.contrib import admin

from core.admin import ReadOnlyAdmin
from offboarding.job import models

admin.site.register(
    models.Row, ReadOnlyAdmin, workspace_path="handover__workspace", list_display=["title", "kind", "state", "handover"]
)
admin.site.register(models.Detail, ReadOnlyAdmin, workspace_path="row__handover__workspace")
