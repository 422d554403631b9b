"""The interview's record: sittings, their turns, and what was learnt from them."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models

from core.evidence.trust import Label
from core.models import Passage
from offboarding.handovers.models import Handover
from offboarding.job.models import Detail, Row
from qa.models import Question


class Mode(models.TextChoices):
    DISCOVERY = "discovery", "About the job"
    CLARIFICATION = "clarification", "One detail"
    CHOICE = "choice", "Quick check"
    CONTRADICTION = "contradiction", "Two versions"
    CHECKPOINT = "checkpoint", "Checkpoint"
    VOLUNTEERED = "volunteered", "Added unasked"


class Response(models.TextChoices):
    WORDS = "words", "Answered"
    OPTION = "option", "Chosen"
    DONT_KNOW = "dont_know", "Does not know"
    SKIP = "skip", "Skipped"
    LATER = "later", "Left for later"
    REFERRAL = "referral", "Someone else knows"
    NO_ISSUE = "no_issue", "Not an issue"
    SAME = "same", "Same as the last one"
    REVIEWED = "reviewed", "Went through the list"


class Lock(models.TextChoices):
    OPEN = "open", "Open"
    CANDIDATE = "candidate", "Noted"
    LOCKED = "locked", "Confirmed"
    DEFERRED = "deferred", "Deferred"


class Category(models.TextChoices):
    DECISION = "decision_rationale", "Decision and its reason"
    OVERRIDE = "manual_override_rule", "Manual override"
    STEP = "workflow_step", "Step of the work"
    GOTCHA = "gotcha_or_failure_mode", "What can go wrong"
    STAKEHOLDER = "stakeholder_constraint", "People and what they need"


class Theme(models.TextChoices):
    """The summary's topics, in its order."""

    DECISIONS = "decisions", "Decisions and rationale"
    RULES = "rules", "Undocumented rules"
    DEPENDENCIES = "dependencies", "Dependencies"
    RISKS = "risks", "Risks"
    HISTORY = "history", "History"


class Area(models.TextChoices):
    """What discovery asks about: the parts of a job that no file shows."""

    DUTIES = "duties", "Recurring duties"
    FAILURES = "failures", "What goes wrong"
    PEOPLE = "people", "Who depends on the job"
    IN_PROGRESS = "in_progress", "Work in progress"
    ACCESS = "access", "Systems and access"
    CONSTRAINTS = "constraints", "Constraints"
    GOALS = "goals", "What the job is for"


class Sitting(models.Model):
    handover = models.ForeignKey(Handover, models.CASCADE, related_name="sittings")
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=200, blank=True, help_text="Why it ended.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["handover", "number"], name="one_sitting_for_each_number")]

    def __str__(self) -> str:
        return f"Sitting {self.number}"


class Turn(models.Model):
    """One prompt and its response. A response is stored before anything is done with it."""

    class State(models.TextChoices):
        ASKED = "asked"
        STORED = "stored"
        DONE = "done"

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="turns")
    sitting = models.ForeignKey(Sitting, models.CASCADE, null=True, blank=True, related_name="turns")
    number = models.PositiveIntegerField(default=0, help_text="Its answer is cited as “answer 7”. 0 for a checkpoint.")
    mode = models.CharField(max_length=20, choices=Mode)
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)
    round = models.PositiveIntegerField(
        default=0, help_text="Quick checks and checkpoints share the last one's number."
    )
    is_demanding = models.BooleanField(default=False, help_text="It counts towards the cap between checkpoints.")
    question = models.ForeignKey(Question, models.SET_NULL, null=True, blank=True, related_name="turns")
    item = models.ForeignKey("DecisionItem", models.SET_NULL, null=True, blank=True, related_name="checks")
    contradiction = models.ForeignKey("Contradiction", models.SET_NULL, null=True, blank=True, related_name="turns")
    area = models.CharField(max_length=20, choices=Area, blank=True)
    row = models.ForeignKey(Row, models.SET_NULL, null=True, blank=True, related_name="+")
    field = models.CharField(max_length=20, blank=True, help_text="Where on that row of the map its answer goes.")
    subject = models.TextField(blank=True)
    lead = models.TextField(blank=True, help_text="Acknowledges what was just said.")
    text = models.TextField()
    why = models.TextField(blank=True)
    options = models.JSONField(default=list, blank=True)
    evidence = models.JSONField(default=list, blank=True)
    engine = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    response = models.CharField(max_length=10, choices=Response, blank=True)
    chosen = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The option's position, from 0.")
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, blank=True, related_name="+")
    speaker = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    confidence = models.FloatField(null=True, blank=True, help_text="0.9, 0.6 or 0.3; 0 for “I don't know”.")
    withdrawn = models.BooleanField(default=False)
    typed = models.TextField(blank=True, help_text="Words that were taken for no answer, or were undone. Never cited.")
    is_meant = models.BooleanField(default=False, help_text="The leaver says that its words are an answer.")
    also_settled = models.ManyToManyField(Question, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["handover"], condition=models.Q(state="asked"), name="one_prompt_at_a_time")
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def answers(self) -> Question | None:
        """The question that its words go to. A quick check belongs to the one that left the doubt."""
        return self.item.question if self.item else self.question

    @property
    def locator(self) -> str:
        return f"answer {self.number}"

    @property
    def answer(self) -> str:
        return self.passage.text if self.passage and not self.withdrawn else ""


class Move(models.Model):
    """The manager dragged a question. The list is its natural order with each move made in turn."""

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="moves")
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")
    after = models.ForeignKey(Question, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Moved: {self.question}"


class DecisionItemQuerySet(models.QuerySet["DecisionItem"]):
    def standing(self) -> "DecisionItemQuerySet":
        return self.filter(withdrawn=False)


class DecisionItem(models.Model):
    """One thing that the leaver said, implied or left unknown."""

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="items")
    turn = models.ForeignKey(Turn, models.SET_NULL, null=True, blank=True, related_name="items")
    question = models.ForeignKey(Question, models.SET_NULL, null=True, blank=True, related_name="items")
    topic = models.TextField(help_text="What was being discussed: the question's subject, or discovery's area.")
    key = models.TextField(help_text="What this item settles, in a few words.")
    value = models.TextField()
    label = models.CharField(max_length=10, choices=Label)
    evidence = models.JSONField(default=list, blank=True)
    confidence = models.FloatField(default=0.9)
    lock = models.CharField(max_length=10, choices=Lock, default=Lock.OPEN)
    reason = models.TextField(blank=True, help_text="Why it is not known.")
    alternatives = models.JSONField(default=list, blank=True, help_text="Readings that a quick check can offer.")
    is_trade_off = models.BooleanField(default=False, help_text="Its alternatives are two aims that pull apart.")
    category = models.CharField(max_length=30, choices=Category)
    theme = models.CharField(max_length=20, choices=Theme)
    area = models.CharField(max_length=20, choices=Area, blank=True)
    row = models.ForeignKey(Row, models.SET_NULL, null=True, blank=True, related_name="items")
    field = models.CharField(max_length=20, blank=True)
    detail = models.OneToOneField(Detail, models.SET_NULL, null=True, blank=True, related_name="item")
    first_words = models.TextField(blank=True, help_text="What it quoted from the answer, before a correction.")
    withdrawn = models.BooleanField(default=False)

    objects = DecisionItemQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.key}: {self.value}"


class ItemChange(models.Model):
    item = models.ForeignKey(DecisionItem, models.CASCADE, related_name="history")
    label = models.CharField(max_length=10, choices=Label)
    lock = models.CharField(max_length=10, choices=Lock)
    cause = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.cause


class Contradiction(models.Model):
    """Two claims that cannot both hold."""

    class Kind(models.TextChoices):
        SCOPE = "scope"
        TIME = "time"
        PRIORITY = "priority"
        POLICY = "policy"

    class State(models.TextChoices):
        OPEN = "open", "Not yet discussed"
        RESOLVED = "resolved"
        BOTH_HOLD = "both_hold", "Both hold"
        UNCERTAIN = "uncertain", "Left uncertain"
        LAPSED = "lapsed", "No longer applies"

    handover = models.ForeignKey(Handover, models.CASCADE, related_name="contradictions")
    question = models.OneToOneField(Question, models.CASCADE, related_name="contradiction")
    subject = models.TextField()
    kind = models.CharField(max_length=10, choices=Kind)
    sides = models.JSONField(help_text="Two pieces of evidence, the earlier first.")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    upheld = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The side that was picked, from 0.")
    first_kind = models.CharField(max_length=10, choices=Kind, blank=True, help_text="Set once it is reclassified.")
    reclassified_by = models.CharField(max_length=300, blank=True)
    reclassified_because = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.subject

    @property
    def is_unresolved(self) -> bool:
        return self.state in (self.State.OPEN, self.State.UNCERTAIN)

    @property
    def blocks_publishing(self) -> bool:
        return self.is_unresolved and self.kind in settings.BLOCKING_CONTRADICTIONS


class Summary(models.Model):
    """The interview by topic, not by time."""

    handover = models.OneToOneField(Handover, models.CASCADE, related_name="interview_summary")
    themes = models.JSONField(default=dict, help_text="For each theme, a list of claims.")
    engine = models.CharField(max_length=20)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "summaries"

    def __str__(self) -> str:
        return f"Summary of {self.handover}"
