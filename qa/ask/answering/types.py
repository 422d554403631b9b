"""What answering returns, on every engine."""

from collections.abc import Callable, Sequence
from typing import Protocol

from django.db import models
from pydantic import BaseModel

from core.access import Member
from core.evidence import Evidence
from core.evidence.trust import Label

MAX_ANSWER = 500

OnText = Callable[[str], None]


class Outcome(models.TextChoices):
    ANSWERED = "answered"
    PARTIAL = "partial", "Partly recorded"
    CONFLICTING = "conflicting", "Sources disagree"
    NOT_RECORDED = "not_recorded", "Not recorded"


class Exchange(BaseModel):
    """An earlier question of the same conversation, as it was understood, and its answer."""

    question: str
    answer: str


class Answer(BaseModel):
    """Where the outcome is not `answered`, `missing` says what a person could still tell us."""

    outcome: Outcome
    text: str
    evidence: list[Evidence] = []
    missing: str = ""
    question: str = ""  # With whatever a follow-up left unsaid filled in.
    label: Label = Label.UNKNOWN
    unsupported: bool = False  # A model offered it with a quote that its source does not hold.
    engine: str = ""


class Answerer(Protocol):
    def __call__(
        self, member: Member, question: str, history: Sequence[Exchange], on_text: OnText | None
    ) -> Answer: ...
