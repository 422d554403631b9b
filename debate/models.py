"""A debate's set-up, its parties, its questions and its transcript."""

from functools import cached_property

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from core.models import Document, Workspace
from debate.orchestrator import Message
from qa.models import Suggestion

MOST_ROUNDS = 10
MOST_QUESTIONS = 50
MOST_PARTIES = 30


class Debate(models.Model):
    class Status(models.TextChoices):
        READY = "ready", "Not started"
        RUNNING = "running", "Debating"
        STOPPED = "stopped"
        FAILED = "failed"
        FINISHED = "finished"

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="debates")
    title = models.CharField(max_length=300)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    typed_questions = models.JSONField(default=list, blank=True)
    question_document = models.ForeignKey(Document, models.SET_NULL, null=True, blank=True, related_name="+")
    question_count = models.PositiveSmallIntegerField(default=5)
    rounds = models.PositiveSmallIntegerField(default=2)
    output_name = models.CharField(max_length=120, default="debate.md")
    hears_interview = models.BooleanField(default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.READY)
    sitting = models.PositiveIntegerField(default=0, help_text="Rises at each start, so an older worker steps aside.")
    note = models.TextField(blank=True, help_text="Why it failed, or why it was reset.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("debate:page", args=[self.workspace_id, self.pk])


class Seat(models.Model):
    """A party to a debate: a document, or with none, the interview."""

    debate = models.ForeignKey(Debate, models.CASCADE, related_name="seats")
    key = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=700)
    document = models.ForeignKey(Document, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["debate", "key"], name="one_seat_for_each_key")]

    def __str__(self) -> str:
        return self.name


class DebateQuestion(models.Model):
    debate = models.ForeignKey(Debate, models.CASCADE, related_name="questions")
    number = models.PositiveSmallIntegerField()
    text = models.TextField()
    final_answer = models.TextField(blank=True)
    disputed = models.BooleanField(default=False)
    engine = models.CharField(max_length=20, blank=True)
    suggestion = models.ForeignKey(Suggestion, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["debate", "number"], name="one_question_for_each_number")]

    def __str__(self) -> str:
        return self.text


class Line(models.Model):
    """One pair from the orchestrator, as it was yielded."""

    debate = models.ForeignKey(Debate, models.CASCADE, related_name="lines")
    number = models.PositiveIntegerField()
    speaker = models.CharField(max_length=700)
    content = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["debate", "number"], name="one_line_for_each_number")]

    def __str__(self) -> str:
        return f"{self.speaker}: {self.message}"

    @cached_property
    def message(self) -> Message:
        return Message.model_validate(self.content)
