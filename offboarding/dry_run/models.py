"""Dry runs, what each looked for, and the duties that people have tried for themselves."""

from django.contrib.auth.models import User
from django.db import models

from offboarding.handovers.models import Handover
from offboarding.job.models import Row
from qa.models import Question, Suggestion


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
    """One thing that a newcomer must find out about a duty, and what the package says."""

    class Aspect(models.TextChoices):
        WHEN = "when"
        INPUT = "input", "With what"
        STEPS = "steps", "How"
        CONTACT = "contact", "Who to ask"
        RECIPIENT = "recipient", "Who receives it"  # This and the next are only in runs from before the job map.
        FAILURE = "failure", "If it fails"

    run = models.ForeignKey(DryRun, models.CASCADE, related_name="probes")
    duty = models.TextField()
    row = models.ForeignKey(Row, models.SET_NULL, null=True, blank=True, related_name="+")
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


class Trial(models.Model):
    """Somebody did a duty by themselves, from its runbook."""

    row = models.ForeignKey(Row, models.CASCADE, related_name="trials")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    done_on = models.DateField()
    missing = models.ForeignKey(Question, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Done on {self.done_on}"
