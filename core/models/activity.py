"""Records of what people and models did."""

from django.contrib.auth.models import User
from django.db import models

from core.models.workspaces import Workspace


class AuditEntry(models.Model):
    """Who did what. It outlives its workspace, so that a deletion is on the record too."""

    workspace = models.ForeignKey(Workspace, models.SET_NULL, null=True, related_name="audit_entries")
    workspace_name = models.CharField(max_length=300)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    actor = models.CharField(max_length=300)
    action = models.CharField(max_length=60)
    subject = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return f"{self.actor} {self.action} {self.subject}"


class Notification(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="notifications")
    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    text = models.TextField()
    url = models.CharField(max_length=500)
    created_at = models.DateTimeField(auto_now_add=True)
    read_at = models.DateTimeField(null=True, blank=True)
    mailed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class ModelCall(models.Model):
    """One call to a language model. Its reply is kept so that a retried job does not pay for it again."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="model_calls")
    step = models.CharField(max_length=80)
    engine = models.CharField(max_length=20)
    model = models.CharField(max_length=200)
    request_hash = models.CharField(max_length=64, db_index=True)
    reply = models.JSONField(null=True, blank=True)
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    cached_tokens = models.PositiveIntegerField(default=0)
    overruns = models.PositiveSmallIntegerField(default=0, help_text="Replies that were cut off or ran in a loop.")
    seconds = models.FloatField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.step} on {self.model}"


class RequestCount(models.Model):
    """How many costly requests a person has made in the current minute, shared by every web process."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    minute = models.DateTimeField()
    count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.count} requests"


class Submission(models.Model):
    """A form that has just created something, and where that led."""

    digest = models.CharField(max_length=64, primary_key=True)
    location = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.location
