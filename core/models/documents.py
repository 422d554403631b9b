"""Files, and the passages that can be cited."""

from pathlib import PurePosixPath

from django.contrib.auth.models import User
from django.db import models

from core.models.workspaces import Workspace


class State(models.TextChoices):
    CURRENT = "current"
    SUPERSEDED = "superseded"
    WITHDRAWN = "withdrawn"


class Audience(models.TextChoices):
    EVERYONE = "everyone"
    TEAM = "team", "The team, and successors where the interview is shared early"
    SEALED = "sealed", "The team alone"
    RELEASED = "released", "Everyone, for as long as a published revision holds it"


class FileRole(models.TextChoices):
    CURRENT = "current", "Current work"
    REFERENCE = "reference", "Reference"
    TEMPLATE = "template", "Template"
    OUTPUT = "output", "Generated output"
    OLDER = "older", "Older version"
    THIRD_PARTY = "third_party", "Third-party"
    PERSONAL = "personal", "Personal"


class Document(models.Model):
    """One version of one file."""

    class Stage(models.TextChoices):
        WAITING = "waiting"
        READING = "reading"
        READ = "read"
        FAILED = "failed", "Could not be read"
        COPY = "copy", "Same as another file"

    class Awaits(models.TextChoices):
        OCR = "ocr", "Looking for text"
        SPEECH = "speech", "Transcribing"

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="documents")
    path = models.CharField(max_length=600)
    version = models.PositiveIntegerField(default=1)
    state = models.CharField(max_length=20, choices=State, default=State.CURRENT)
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()
    container = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="contents")
    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="copies")
    uploaded_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    stage = models.CharField(max_length=20, choices=Stage, default=Stage.WAITING)
    kind = models.CharField(max_length=30, blank=True)
    awaits = models.CharField(
        max_length=10, choices=Awaits, blank=True, help_text="Slow reading that is still to come."
    )
    notes = models.JSONField(default=list, blank=True, help_text="What could not be read, and why.")
    has_secrets = models.BooleanField(default=False)
    is_scanned = models.BooleanField(default=False, help_text="No part of it was passed over in looking for secrets.")
    role = models.CharField(max_length=20, choices=FileRole, default=FileRole.CURRENT)
    role_reason = models.TextField(blank=True)
    role_by = models.CharField(max_length=300, blank=True, help_text="Who chose its role. Analysis leaves that alone.")
    passage_count = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["path", "-version"]
        constraints = [
            models.UniqueConstraint(fields=["workspace", "path", "version"], name="one_row_for_each_version")
        ]
        indexes = [models.Index(fields=["workspace", "sha256"])]

    def __str__(self) -> str:
        return self.path

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def is_settled(self) -> bool:
        return self.stage not in (self.Stage.WAITING, self.Stage.READING)

    @property
    def is_read_through(self) -> bool:
        """Analysis goes ahead once a file is settled. OCR or speech may add to it later."""
        return self.is_settled and not self.awaits


class Passage(models.Model):
    """Whatever can be cited. Its words never change, though they are erased with their file."""

    class Origin(models.TextChoices):
        FILE = "file"
        INTERVIEW = "interview"
        ANSWER = "answer", "Q&A answer"
        REVIEW = "review"
        MAP = "map", "Job map"

    # The row stays, so that whatever cited it knows that it is gone.
    EMPTIED = {"text": "", "search_text": "", "heading": "", "author": "", "embedding": None, "corrects": None}
    EMPTIED |= {"screenshot": None, "clip": None}

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="passages", db_index=False)
    origin = models.CharField(max_length=20, choices=Origin, default=Origin.FILE)
    document = models.ForeignKey(Document, models.CASCADE, null=True, blank=True, related_name="passages")
    file = models.CharField(max_length=600, help_text="The file's path, or a name such as “Interview with Sam”.")
    ordinal = models.PositiveIntegerField(default=0)
    locator = models.TextField()
    kind = models.CharField(max_length=30, blank=True)
    heading = models.TextField(blank=True, help_text="The section's heading, or the question that was answered.")
    text = models.TextField()
    search_text = models.TextField(blank=True)
    bulk = models.BooleanField(default=False, help_text="A row of a large table: found by its words, never embedded.")
    author = models.CharField(max_length=300, blank=True)
    speaker = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    dated = models.DateTimeField(null=True, blank=True)
    audience = models.CharField(max_length=20, choices=Audience, default=Audience.EVERYONE)
    state = models.CharField(max_length=20, choices=State, default=State.CURRENT)
    embedding = models.BinaryField(null=True)
    excerpt_of = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="excerpts")
    corrects = models.JSONField(null=True, blank=True, help_text="The evidence that these words overrule.")
    screenshot = models.UUIDField(null=True, blank=True, help_text="Names the stored picture of a step that was shown.")
    clip = models.UUIDField(null=True, blank=True, help_text="Names the stored recording of these words.")

    class Meta:
        indexes = [
            models.Index(fields=["workspace", "state", "audience"]),
            models.Index(fields=["workspace", "origin"]),
        ]

    def __str__(self) -> str:
        return f"{self.file}, {self.locator}"

    @property
    def is_spoken(self) -> bool:
        return self.origin != self.Origin.FILE
