"""A spreadsheet that has been read, and waits for a person to look over its changes."""

from django.contrib.auth.models import User
from django.db import models

from core.models import Workspace


class SheetImport(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="sheet_imports")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=300)
    rows = models.JSONField()
    notes = models.JSONField(default=list, blank=True, help_text="What could not be read, and why.")

    def __str__(self) -> str:
        return self.name
