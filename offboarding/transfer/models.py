from django.contrib.auth.models import User
from django.db import models

from offboarding.job.models import Row


class Transfer(models.Model):
    """Who takes over one row of the job map, by when, and whether they have."""

    row = models.OneToOneField(Row, models.CASCADE, primary_key=True, related_name="transfer")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    due = models.DateField(null=True, blank=True)
    done_on = models.DateField(null=True, blank=True)
    reminded_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return "Handed over" if self.done_on else "Not yet handed over"
