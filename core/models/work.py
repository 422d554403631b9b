"""Background work and the events that announce its results."""

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from core.models.workspaces import Workspace


class Job(models.Model):
    """Work that is waiting, running or has failed. A finished job's row is deleted."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FAILED = "failed"

    workspace = models.ForeignKey(Workspace, models.CASCADE, null=True, related_name="jobs")
    handler = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    key = models.CharField(max_length=64, help_text="Jobs with one key never run at the same time.")
    queue = models.CharField(max_length=10)
    rank = models.SmallIntegerField(default=0, help_text="Lower goes first.")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=32, blank=True, help_text="The cluster that last claimed it.")
    error = models.TextField(blank=True)
    touched_at = models.DateTimeField(default=timezone.now, help_text="When it was queued, or its last heartbeat.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "status"], name="one_job_for_each_key_and_status")]
        indexes = [models.Index(fields=["queue", "status", "rank", "id"])]

    def __str__(self) -> str:
        return f"{self.handler} {self.arguments}"


class WorkerBeat(models.Model):
    queue = models.CharField(max_length=10, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.queue


class Stream(models.Model):
    """Numbers a workspace's events. Taking a number locks this row, so events commit in their order."""

    workspace = models.OneToOneField(Workspace, models.CASCADE, primary_key=True, related_name="stream")
    sequence = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Stream at {self.sequence}"


class Event(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="events", db_index=False)
    sequence = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=40)
    payload = models.JSONField(default=dict)
    only_for = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    team_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "sequence"], name="one_event_for_each_number")]

    def __str__(self) -> str:
        return f"{self.kind} {self.sequence}"
