"""The map's rows, and what is known about each. Every title and detail has a trust label and evidence."""

from django.db import models

from core.evidence.trust import Label
from core.language.recurrence import Recurrence
from offboarding.handovers.models import Handover
from qa.models import Question


class Kind(models.TextChoices):
    DUTY = "duty"
    PERSON = "person"
    ACCESS = "access"
    OPEN_ITEM = "open_item"


class Row(models.Model):
    class State(models.TextChoices):
        DRAFTED = "drafted"
        KEPT = "kept"
        DROPPED = "dropped"  # It stays, so that the files do not draft it again.

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="rows")
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.TextField()
    rank = models.PositiveIntegerField(default=0, help_text="The most important has the lowest.")
    state = models.CharField(max_length=10, choices=State, default=State.DRAFTED)
    kept_by = models.CharField(max_length=300, blank=True)
    label = models.CharField(max_length=10, choices=Label)
    evidence = models.JSONField(default=list, blank=True, help_text="The first is where the title came from.")
    fingerprint = models.CharField(max_length=64, blank=True, help_text="Matches it when files are analysed again.")
    section = models.JSONField(default=list, blank=True, help_text="Ids of the first and last passages on it.")

    class Meta:
        ordering = ["rank", "id"]
        verbose_name = "row of a job map"
        verbose_name_plural = "rows of job maps"

    def __str__(self) -> str:
        return self.title


class Detail(models.Model):
    """One value of one of a row's fields: a step, a trap, a schedule."""

    class Source(models.TextChoices):
        FILES = "files"
        INTERVIEW = "interview"
        TABLE = "table", "The Q&A table"
        MAP = "map"

    row = models.ForeignKey(Row, models.CASCADE, related_name="details")
    field = models.CharField(max_length=20)
    position = models.PositiveIntegerField(default=0)
    text = models.TextField(blank=True)
    command = models.TextField(blank=True, help_text="Word for word.")
    rule = models.JSONField(null=True, blank=True, help_text="A schedule's recurrence.")
    due = models.DateField(null=True, blank=True)
    label = models.CharField(max_length=10, choices=Label)
    evidence = models.JSONField(default=list, blank=True)
    source = models.CharField(max_length=10, choices=Source)
    is_struck = models.BooleanField(default=False, help_text="A person removed it. It stays, as a dropped row does.")

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.text or self.command

    @property
    def recurs(self) -> Recurrence | None:
        return Recurrence.model_validate(self.rule) if self.rule else None


class Placement(models.Model):
    """The row that a question hangs on, and the field that its answer fills."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="placement")
    row = models.ForeignKey(Row, models.CASCADE, related_name="placements")
    field = models.CharField(max_length=20)

    def __str__(self) -> str:
        return f"{self.row}: {self.field}"
