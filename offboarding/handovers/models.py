from django.db import models
from django.utils import timezone

from core.models import Workspace


class Handover(models.Model):
    """One person leaving one job. It shares its workspace's id."""

    workspace = models.OneToOneField(Workspace, models.CASCADE, primary_key=True, related_name="handover")
    leaver_name = models.CharField(max_length=150)
    role_title = models.CharField(max_length=140)
    last_day = models.DateField()
    successor_starts = models.DateField(null=True, blank=True)
    approvals_needed = models.PositiveSmallIntegerField(default=1)

    def __str__(self) -> str:
        return f"{self.role_title}: {self.leaver_name}"

    @property
    def days_left(self) -> int:
        return (self.last_day - timezone.localdate()).days

    @property
    def leaver_first_name(self) -> str:
        first = self.leaver_name.split()[0]
        return self.leaver_name if first.rstrip(".").lower() in ("the", "dr", "mr", "mrs", "ms", "prof") else first
