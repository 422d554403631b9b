"""Each part of a handover registers its own models. Django finds them here."""

from importlib import import_module

from django.contrib import admin

from core.admin import ReadOnlyAdmin
from offboarding.handovers.models import Handover

admin.site.register(Handover, ReadOnlyAdmin, list_display=["role_title", "leaver_name", "last_day"])
for part in ("analysis", "job", "interview", "package", "dry_run", "transfer"):
    import_module(f"offboarding.{part}.admin")
