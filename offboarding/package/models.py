"""The package's revisions, and what people have said about them."""

from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db import models

from core.models import Passage
from offboarding.handovers.models import Handover
from offboarding.package.content import Content, Entry, Particulars
from qa.models import Question


class Revision(models.Model):
    """One version of the package. Only its state ever changes, unless a file that it quotes is removed."""

    class State(models.TextChoices):
        DRAFT = "draft"
        IN_REVIEW = "in_review", "In review"
        CHANGES_REQUESTED = "changes_requested", "Changes requested"
        APPROVED = "approved"
        PUBLISHED = "published"

    CHANGEABLE = {"state", "published_at"}

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=20, choices=State, default=State.DRAFT)
    stored = models.JSONField(editable=False)
    engine = models.CharField(max_length=20)
    cause = models.TextField(help_text="Why it was made, as its history says.")
    author = models.CharField(max_length=300)
    baseline = models.PositiveIntegerField(help_text="Entries changed since the revision of this number are marked.")
    generated_at = models.DateTimeField(help_text="When its sources were read. An edit does not read them again.")
    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["handover", "number"], name="one_revision_for_each_number")]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    def save(self, **options: Any) -> None:
        if not self._state.adding and not set(options.get("update_fields") or ["stored"]) <= self.CHANGEABLE:
            raise ValueError("A revision is immutable: make a new one.")
        super().save(**options)

    @cached_property
    def content(self) -> Content:
        return Content.model_validate(self.stored)

    @property
    def particulars(self) -> Particulars:
        return self.content.particulars or Particulars.model_validate(self.handover)

    @property
    def is_published(self) -> bool:
        return self.state == self.State.PUBLISHED


class Verdict(models.Model):
    """One person's approval of one revision, or their request for changes."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="verdicts")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    approves = models.BooleanField()
    note = models.TextField(blank=True)
    given_at = models.DateTimeField(auto_now=True)
    closed_by = models.CharField(max_length=300, blank=True, help_text="A request outlasts its revision until then.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["revision", "user"], name="one_verdict_for_each_person")]

    def __str__(self) -> str:
        return "Approved" if self.approves else "Changes requested"


class Amendment(models.Model):
    """What a person did to an entry. It is applied again each time that the package is generated."""

    class Kind(models.TextChoices):
        EDIT = "edit"
        CONFIRMATION = "confirmation"
        NEW_DATE = "new_date", "New date for checking"
        REMOVAL = "removal"

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="amendments")
    entry_key = models.CharField(max_length=100)
    kind = models.CharField(max_length=20, choices=Kind)
    original = models.JSONField(editable=False, help_text="The entry that was acted on.")
    passage = models.ForeignKey(Passage, models.CASCADE, null=True, blank=True, related_name="+")
    command = models.TextField(blank=True, help_text="The part of an edit's words that is a step's command.")
    check_by = models.DateField(null=True, blank=True)
    is_undone = models.BooleanField(default=False, help_text="A removal that still holds for what was published.")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    author = models.CharField(max_length=300)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} by {self.author}"

    @cached_property
    def entry(self) -> Entry:
        return Entry.model_validate(self.original)


class Thread(models.Model):
    """A conversation about an entry. It follows the entry from revision to revision."""

    class Kind(models.TextChoices):
        COMMENT = "comment"
        DISPUTE = "dispute", "Disputed"
        QUESTION = "question", "Asked the leaver"

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="threads")
    entry_key = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.COMMENT)
    question = models.ForeignKey(Question, models.SET_NULL, null=True, blank=True, related_name="+")
    resolved_by = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()


class Comment(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="comments")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    author = models.CharField(max_length=300)
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Comment by {self.author}"
