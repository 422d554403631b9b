"""What answering returns, on every engine."""

from collections.abc import Callable, Sequence
from typing import Protocol

from django.db import models
from pydantic import BaseModel

from core.access import Member
from core.evidence import Evidence
from core.evidence.trust import Label
from core.tables import Operation

MAX_ANSWER = 500
MAX_STEPS = 1500
LONGEST_HEADLINE = 130
NOT_RECORDED = "That is not recorded in the files or in anyone’s answers."

OnText = Callable[[str], None]


class Outcome(models.TextChoices):
    ANSWERED = "answered"
    PARTIAL = "partial", "Partly recorded"
    CONFLICTING = "conflicting", "Sources disagree"
    NOT_RECORDED = "not_recorded", "Not recorded"


class Form(models.TextChoices):
    QUOTED = ""
    STEPS = "steps"
    COMPUTED = "computed", "Worked out"
    RECALCULATED = "recalculated", "Recalculated"
    NEAREST = "nearest", "Closest passages"
    NOT_WORKED_OUT = "not_worked_out", "Could not work it out"
    REMARK = "remark"  # Nothing was asked.


class Working(BaseModel):
    """How a question was read against a table, in the terms in which a person can change it."""

    table: str  # The document's id and the table's number, as "12-0".
    operation: Operation | None = None  # None where only the table was chosen, and the question is to be read again.
    columns: list[int] = []
    filters: list[tuple[int, str]] = []
    by: int | None = None
    tables: dict[str, str] = {}  # What there is to choose from.
    headings: dict[int, str] = {}


class Exchange(BaseModel):
    """An earlier question of the same conversation, as it was understood, and its answer."""

    question: str
    answer: str
    rests_on: list[int] = []


class Answer(BaseModel):
    """Where the outcome is not `answered`, `missing` says what a person could still tell us."""

    outcome: Outcome
    text: str
    evidence: list[Evidence] = []
    form: Form = Form.QUOTED
    working: Working | None = None
    calculation: str = ""  # How a model reached a figure.
    rests_on: list[int] = []  # Every passage that a model was shown. Hiding any of them hides the answer.
    missing: str = ""
    question: str = ""  # With whatever a follow-up left unsaid filled in.
    label: Label = Label.UNKNOWN
    unsupported: bool = False  # A model offered it with a quote that its source does not hold.
    engine: str = ""


class Answerer(Protocol):
    def __call__(
        self, member: Member, question: str, history: Sequence[Exchange], on_text: OnText | None
    ) -> Answer: ...
