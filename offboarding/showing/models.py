"""A recording of a duty being done, and the steps made from it. Only its maker sees either."""

from pathlib import Path
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from core.documents.storage import stored_path
from core.evidence.scenes import screenshot_path
from core.readers.locators import time_locator
from offboarding.handovers.models import Handover
from offboarding.job.models import Row


class Showing(models.Model):
    class State(models.TextChoices):
        RECORDING = "recording", "Unfinished"
        DRAFTING = "drafting", "Making steps"
        DRAFT = "draft", "To check"
        RELEASING = "releasing", "Being released"
        RELEASED = "released", "Released"

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="showings")
    row = models.ForeignKey(Row, models.SET_NULL, null=True, related_name="showings")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    name = models.UUIDField(default=uuid4, help_text="Names the stored recording.")
    take = models.CharField(max_length=64, blank=True, help_text="Tells its pieces from another recording's.")
    state = models.CharField(max_length=10, choices=State, default=State.RECORDING)
    trouble = models.TextField(blank=True, help_text="Why it went back to the state before.")
    version = models.PositiveIntegerField(default=0)
    saved_from = models.CharField(max_length=32, blank=True, help_text="The page that made the last change.")
    replaces_steps = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Recording {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("showing:page", args=[self.handover_id, self.pk])

    def private_file(self, ending: str) -> Path:
        return stored_path(self.handover_id, f"{self.name.hex}.{ending}")

    def private_files(self) -> list[Path]:
        """With whatever a failed job left behind."""
        return list(self.path.parent.glob(f"{self.name.hex}.*"))

    @property
    def path(self) -> Path:
        return self.private_file("showing")

    @property
    def received(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    @property
    def duty(self) -> Row | None:
        return self.row if self.row and self.row.state != Row.State.DROPPED else None


class Step(models.Model):
    showing = models.ForeignKey(Showing, models.CASCADE, related_name="steps")
    start = models.FloatField(help_text="In seconds, like the next two.")
    end = models.FloatField()
    moment = models.FloatField(help_text="When its screenshot was taken.")
    text = models.TextField()
    screenshot = models.UUIDField(default=uuid4, help_text="Names its picture, and its clip.")
    boxes = models.JSONField(default=list, blank=True, help_text="To black out: left, top, width and height, 0 to 1.")
    keeps_clip = models.BooleanField(default=True)
    is_dropped = models.BooleanField(default=False)

    class Meta:
        ordering = ["start", "id"]

    def __str__(self) -> str:
        return self.locator

    @property
    def locator(self) -> str:
        return time_locator(self.start)

    @property
    def screenshot_path(self) -> Path:
        if self.showing.state == Showing.State.RELEASED:
            return screenshot_path(self.showing.handover_id, self.screenshot)
        return self.showing.private_file(f"{self.screenshot.hex}.jpg")
