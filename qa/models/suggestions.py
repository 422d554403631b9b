"""A question that Handover proposes. It is not in the ledger until a person adds it."""

from django.contrib.auth.models import User
from django.db import models

from core.models import Audience, Workspace
from qa.models.questions import Priority, Question


class Suggestion(models.Model):
    class State(models.TextChoices):
        OFFERED = "offered"
        ADDED = "added"
        FOLLOWED = "followed", "Joined a like question"
        SKIPPED = "skipped"

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="suggestions")
    place = models.CharField(max_length=100, blank=True, help_text="What shows it, such as dry-run:4.")
    text = models.TextField("question")
    known = models.TextField(blank=True)
    unknown = models.TextField(blank=True)
    source = models.CharField(max_length=600, blank=True, help_text="Where it came up: a file, Ask, a debate.")
    evidence = models.JSONField(default=list, blank=True)
    need = models.CharField(max_length=20, default="reason")
    priority = models.CharField(max_length=2, choices=Priority, default=Priority.P1)
    audience = models.CharField(max_length=20, choices=Audience, default=Audience.EVERYONE)
    only_for = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=20, choices=State, default=State.OFFERED)
    like = models.ForeignKey(Question, models.SET_NULL, null=True, blank=True, related_name="+")
    question = models.ForeignKey(Question, models.SET_NULL, null=True, blank=True, related_name="suggestions")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["workspace", "place"])]

    def __str__(self) -> str:
        return self.text
