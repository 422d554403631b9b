"""What is drawn from one answer, by either engine. Nothing here is stored until `learning` has checked it."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from core.models import Passage, Workspace
from offboarding.interview.asking.types import Plan
from offboarding.interview.language.judges import Intent
from offboarding.interview.language.stance import Stance
from offboarding.interview.models import Category, Theme, Turn
from offboarding.job.cards import Card
from qa.models import Question


@dataclass(frozen=True)
class Exchange:
    """A question and its answer, with what is needed to see what else the answer touches."""

    workspace: Workspace
    question: str
    subject: str
    topic: str  # What was asked for, or discovery's area.
    is_open_ended: bool
    answer: Passage
    turn: Turn
    value: str = ""
    quotes: list[str] = field(default_factory=list)
    related: list[Passage] = field(default_factory=list)  # Earlier answers, and passages of files on the same matter.
    open_questions: list[Question] = field(default_factory=list)
    duties: list[Card] = field(default_factory=list)
    people: list[set[str]] = field(default_factory=list)  # The terms of each name on the map.
    kind: str = ""  # Of the map's rows that the question asked for.
    fills: str = ""  # The field of a row that it asked for.


class NewRow(NamedTuple):
    kind: str
    title: str
    field: str = ""  # Where the statement goes on it. With none, the statement only names it.


@dataclass(frozen=True)
class Statement:
    key: str
    text: str
    quote: str
    stance: Stance
    category: Category
    theme: Theme
    alternatives: tuple[str, ...] = ()
    is_trade_off: bool = False
    is_ignorance: bool = False
    rows: tuple[NewRow, ...] = ()
    goes_to: tuple[Card, str] | None = None  # A duty and a field, where they are not the question's.


@dataclass(frozen=True)
class Lead:
    """Something new that the answer brought up, and what to ask about it."""

    name: str
    question: str
    need: str  # "person", "access" or "steps".


@dataclass(frozen=True)
class Clash:
    quote: str  # From this answer.
    passage: Passage
    passage_quote: str
    kind: str


@dataclass(frozen=True)
class Extraction:
    intent: Intent
    confidence: float  # 0 where it does not answer the question at all.
    statements: list[Statement]  # Whatever the intent, since the leaver may say that it was meant as an answer.
    follow_up: str = ""
    leads: list[Lead] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    settles: list[tuple[Question, str]] = field(default_factory=list)  # Other questions, with the words that answer.
    refers_to: str = ""  # Where the engine can tell whom a referral names.
    only_says_how_firm: bool = False  # Then it adds to the doubtful item that was checked, and does not replace it.
    plan: Plan | None = None  # From an interviewer that leads. Its own question takes the place of any by rule.
    plan_fills: tuple[Card, str] | None = None  # Where the answer to that question would go.


class Extractor(Protocol):
    def __call__(self, exchange: Exchange) -> Extraction: ...
