"""Dry runs, and the questions that each asked."""

from django.contrib.auth.models import User
from django.db import models

from offboarding.handovers.models import Handover
from qa.models import Suggestion


class DryRun(models.Model):
    """The handover tested as its successor will test it."""

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="dry_runs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    engine = models.CharField(max_length=20)
    asked = models.PositiveIntegerField(default=0)
    answered = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.answered} of {self.asked} answered"

    @property
    def score(self) -> int | None:
        return round(100 * self.answered / self.asked) if self.finished_at and self.asked else None


class Probe(models.Model):
    """One question of a dry run, and what Ask made of it."""

    class Aspect(models.TextChoices):
        WHEN = "when"
        INPUT = "input"
        STEPS = "steps"
        RECIPIENT = "recipient", "Who receives it"
        FAILURE = "failure", "If it fails"

    run = models.ForeignKey(DryRun, models.CASCADE, related_name="probes")
    duty = models.TextField()
    aspect = models.CharField(max_length=10, choices=Aspect)
    question = models.TextField()
    about = models.JSONField(default=list, blank=True, help_text="The evidence that names the duty.")
    outcome = models.CharField(max_length=20, blank=True, help_text="Empty until it has been asked.")
    answer = models.TextField(blank=True)
    evidence = models.JSONField(default=list, blank=True)
    suggestion = models.ForeignKey(Suggestion, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.question

    @property
    def is_answered(self) -> bool:
        return self.outcome == "answered"
