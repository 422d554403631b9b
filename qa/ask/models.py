from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from core.evidence.sight import Sight
from core.evidence.trust import Label
from core.models import Workspace
from qa.ask.answering.types import LONGEST_HEADLINE, Form, Outcome
from qa.ask.layout import OPENS_A_BLOCK, Stretch, stretches
from qa.models import Question, Suggestion


class Conversation(models.Model):
    """Only the person who started it ever sees it."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="conversations")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    title = models.CharField(max_length=200)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("ask:conversation", args=[self.workspace_id, self.pk])


class Turn(models.Model):
    """One question and what came of it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ANSWERED = "answered"
        DRAFTED = "drafted", "A question was drafted for the Q&A table"
        FAILED = "failed"

    class Verdict(models.TextChoices):
        HELPFUL = "helpful"
        WRONG = "wrong"

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns")
    question = models.TextField()
    roles = models.JSONField(help_text="The roles it was asked in, which decide what may be searched.")
    created_at = models.DateTimeField(auto_now_add=True)

    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    error = models.TextField(blank=True)
    understood_as = models.TextField(blank=True)
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    answer = models.TextField(blank=True)
    form = models.CharField(max_length=20, choices=Form, blank=True)
    working = models.JSONField(null=True, blank=True, help_text="How it was read against a table.")
    label = models.CharField(max_length=20, choices=Label, default=Label.UNKNOWN)
    evidence = models.JSONField(default=list)
    calculation = models.TextField(blank=True, help_text="How a model's figure was reached.")
    rests_on = models.JSONField(default=list, blank=True, help_text="The ids of all that a model was shown.")
    unsupported = models.BooleanField(default=False)
    engine = models.CharField(max_length=20, blank=True)

    verdict = models.CharField(max_length=20, choices=Verdict, blank=True)
    suggestion = models.ForeignKey(Suggestion, models.SET_NULL, null=True, blank=True, related_name="+")
    reopened = models.ForeignKey(Question, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Turn {self.pk}"

    def is_open_to(self, sight: Sight) -> bool:
        return sight.sees(self.evidence) and sight.hidden.keys().isdisjoint(self.rests_on)

    @property
    def headline(self) -> str:
        """A short first line is the answer itself, and what follows bears it out."""
        first, _, rest = self.answer.partition("\n")
        is_short = bool(rest) and len(first) <= LONGEST_HEADLINE and not first.endswith("”")
        return first if is_short and self.outcome != Outcome.PARTIAL and not OPENS_A_BLOCK.match(first) else ""

    @property
    def body(self) -> list[Stretch]:
        if self.form == Form.NEAREST:  # The page shows the passages themselves.
            return [Stretch("prose", self.answer.partition("\n")[0])]
        return list(stretches(self.answer.removeprefix(self.headline).lstrip()))

    @property
    def quotes_a_person(self) -> bool:
        return self.outcome == Outcome.ANSWERED and any(item.get("spoken") for item in self.evidence[:1])

    @property
    def shows_its_passages(self) -> bool:
        return self.outcome == Outcome.NOT_RECORDED or self.form in (Form.NEAREST, Form.NOT_WORKED_OUT)
