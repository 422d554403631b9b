"""The one ledger: the pipeline's backlog and the Q&A table are the same rows."""

from django.contrib.auth.models import User
from django.db import models

from core.models import Audience, Document, Passage, Workspace
from core.pages import address


class Origin(models.TextChoices):
    PER_FILE = "PER_FILE", "One file"
    GLOBAL = "GLOBAL", "Across files"
    FOLLOW_UP = "FOLLOW_UP", "Interview"
    PERSON = "PERSON", "A person"
    MAP = "MAP", "The job map"


class Priority(models.TextChoices):
    P0 = "P0", "P0: only in someone's head"
    P1 = "P1", "P1: partly written down"
    P2 = "P2", "P2: nice to have"


class Status(models.TextChoices):
    OPEN = "OPEN", "Open"
    DEFERRED = "DEFERRED", "Still unknown"
    DEPRIORITIZED = "DEPRIORITIZED", "Set aside"
    MERGED = "MERGED", "Merged"
    ANSWERED_BY_FILES = "ANSWERED_BY_FILES", "Answered by the files"
    ANSWERED_BY_INTERVIEW = "ANSWERED_BY_INTERVIEW", "Answered in the interview"
    ANSWERED_BY_PERSON = "ANSWERED_BY_PERSON", "Answered by a person"


ANSWERED = (Status.ANSWERED_BY_FILES, Status.ANSWERED_BY_INTERVIEW, Status.ANSWERED_BY_PERSON)


class QuestionQuerySet(models.QuerySet["Question"]):
    def kept(self) -> "QuestionQuerySet":
        return self.filter(deleted_at=None)


class Question(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="questions")
    key = models.CharField(max_length=60, help_text="As commands and exports give it: 12-q3, global-1a2b3c4d.")
    text = models.TextField("question")
    context = models.TextField(blank=True, help_text="What is known, and what is not.")
    subject = models.TextField(blank=True, help_text="A short noun phrase, fit for a heading.")
    value = models.TextField(blank=True, help_text="The number, id, name or date at issue.")
    need = models.CharField(max_length=20, default="reason", help_text="What is asked for: a reason, steps, a person.")
    origin = models.CharField(max_length=20, choices=Origin)
    source = models.CharField(max_length=600, blank=True, help_text="Where it came up: a file, Ask, a debate.")
    evidence = models.JSONField(default=list, blank=True)
    documents = models.ManyToManyField(Document, blank=True, related_name="questions")
    audience = models.CharField(max_length=20, choices=Audience, default=Audience.EVERYONE)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="follow_ups")

    priority = models.CharField(max_length=2, choices=Priority, default=Priority.P1)
    stake = models.FloatField(default=0.5, help_text="What the successor stands to lose, from 0 to 1.")
    status = models.CharField(max_length=30, choices=Status, default=Status.OPEN)
    reason = models.TextField(blank=True, help_text="Why it has this status and priority.")
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="duplicates")
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="assigned_questions")

    answer = models.TextField(blank=True)
    answer_evidence = models.JSONField(default=list, blank=True)
    answer_passage = models.ForeignKey(Passage, models.SET_NULL, null=True, blank=True, related_name="+")
    answered_at = models.DateTimeField(null=True, blank=True)
    # What the published package gives as its answer, for those who may not see the one above.
    released_answer = models.TextField(blank=True)
    released_evidence = models.JSONField(default=list, blank=True)
    released_by = models.CharField(max_length=300, blank=True)

    fingerprint = models.CharField(max_length=64, blank=True, help_text="Matches it when files are analysed again.")
    engine = models.CharField(max_length=20, blank=True)
    asked_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    followers = models.ManyToManyField(User, blank=True, related_name="+", help_text="Others who want the answer.")
    edited = models.BooleanField(default=False, help_text="A person changed it, so analysis leaves it alone.")
    version = models.PositiveIntegerField(default=1, help_text="Rises with each change, to catch two people's edits.")
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = QuestionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "key"], name="one_question_for_each_key")]
        # It holds all that the table counts and sorts by, so that neither reads the rows' long texts.
        indexes = [
            models.Index(fields=["workspace", "status", "priority", "stake", "audience", "deleted_at", "edited"])
        ]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return address("qa:question", self.workspace_id, self.pk)

    @property
    def is_answered(self) -> bool:
        return self.status in ANSWERED


class QuestionChange(models.Model):
    """One line of a question's history."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="history")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    field = models.CharField(max_length=30)
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    passage = models.ForeignKey(
        Passage,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="An answer, which may be withdrawn.",
    )
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.field}: {self.before} to {self.after}"
