"""What a revision holds: a flat list of entries, each of which knows its place in the document."""

from collections.abc import Iterable
from datetime import date, timedelta
from enum import StrEnum
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel, ConfigDict

from core.evidence import Evidence
from core.evidence.trust import Claim, Label
from core.language.recurrence import Recurrence
from offboarding.findings.types import Flow
from offboarding.job.fields import TITLE, label_of

Severity = Literal["high", "medium", "low"]
SEVERITIES: dict[Severity, str] = {"high": "High", "medium": "Medium", "low": "Low"}


class Part(StrEnum):
    ABSTRACT = "abstract"
    JOB = "job"
    DUTIES = "duties"
    FIRST_DAYS = "first-30-days"
    WATCH = "watch"
    MEET = "meet"
    FIRST_WEEK = "first-week"  # This and the next are only in revisions from before the job map.
    IN_PROGRESS = "in-progress"
    CALENDAR = "calendar"
    HOW_TO = "how-to"
    OPEN_ITEMS = "open-items"
    DECISIONS = "decisions"
    OVERRIDES = "overrides"
    PEOPLE = "people"
    SYSTEMS = "systems"
    FILES = "files"
    FAQ = "faq"
    RISKS = "risks"
    CONTRADICTIONS = "contradictions"
    UNKNOWNS = "unknowns"

    @property
    def heading(self) -> str:
        return HEADINGS[self]


HEADINGS = {
    Part.ABSTRACT: "Abstract",
    Part.JOB: "The job",
    Part.DUTIES: "The duties, most important first",
    Part.FIRST_DAYS: "Your first 30 days",
    Part.WATCH: "Most likely to go wrong",
    Part.MEET: "Who to meet",
    Part.OPEN_ITEMS: "Unfinished work",
    Part.FIRST_WEEK: "Your first week",
    Part.IN_PROGRESS: "Work in progress",
    Part.CALENDAR: "Calendar",
    Part.HOW_TO: "How to do the work",
    Part.DECISIONS: "Decisions and their reasons",
    Part.OVERRIDES: "Manual overrides",
    Part.PEOPLE: "Who to go to",
    Part.SYSTEMS: "Systems, access and dependencies",
    Part.FILES: "Guide to the files",
    Part.FAQ: "FAQ",
    Part.RISKS: "Risks by severity",
    Part.CONTRADICTIONS: "Where the sources disagree",
    Part.UNKNOWNS: "Still unknown",
}
SECTIONS = {
    "Abstract": (Part.ABSTRACT,),
    "Introduction": (Part.JOB, Part.DUTIES, Part.FIRST_DAYS, Part.WATCH, Part.MEET, Part.FIRST_WEEK, Part.IN_PROGRESS),
    "Details": (
        Part.CALENDAR,
        Part.HOW_TO,
        Part.OPEN_ITEMS,
        Part.DECISIONS,
        Part.OVERRIDES,
        Part.PEOPLE,
        Part.SYSTEMS,
        Part.FILES,
    ),
    "FAQ": (Part.FAQ,),
    "Risks & Gotchas": (Part.RISKS, Part.CONTRADICTIONS, Part.UNKNOWNS),
}
RECURRING, DEADLINES = "Recurring duties", "Coming dates"
OTHER_WORK = "Other things to know"
WRITTEN_RULES = "Rules set down in the files"
ELSEWHERE = "Elsewhere"
DERIVED = "of-"  # Opens the key of an entry that is worked out from the others.


class Entry(Claim):
    """One statement. With a category it is a knowledge entry; without, it introduces, lists or points to others."""

    key: str  # The same in every revision, so that comments and edits stay with it.
    part: Part
    topic: str = ""  # The heading that it shares with its neighbours.
    title: str = ""
    category: str = ""
    context: Claim | None = None  # What the file shows, without which an answer means nothing.
    advice: str = ""  # What a model takes it to mean for the successor. Always shown as assumed.
    speaker: str = ""  # Whose words the text is.
    see: list[str] = []  # Keys of entries, or names of parts, that say more.
    follows: str = ""  # The step or date that it fills in, and whose title it is shown under.
    cells: list[tuple[str, str]] = []  # Before the job map: the text again, as a row of a table.
    row: int = 0  # The row of the job map that it is about.
    field: str = ""  # Which of that row's fields it fills, or that it is the row's title.
    details: list[int] = []  # The map's details that it prints.
    command: str = ""  # Word for word.
    was_chosen: bool = False  # Its speaker picked it from our options, so the words are not theirs.
    is_echo: bool = False  # It shows the words of the entry that it points to, and stores none.
    is_step: bool = False
    recurs: Recurrence | None = None
    due: date | None = None
    stake: float = 0.5
    gap: str = ""  # The question or decision item that it answers or leaves open: "question-12", "item-5".
    rests_on: list[int] = []  # Passages that its words came from, beyond those that it cites.
    paraphrased: bool = False  # A model wrote it from the other entries, so it may say anything that they say.

    basis: str = ""  # Its digest as it was generated, before anybody amended it.
    edited_by: str = ""
    outdated_edit: bool = False  # What the edit replaced has changed since.
    checked: list[int] = []  # Sources that had already been replaced when somebody last edited or confirmed it.
    check_by: date | None = None
    added_in: int = 0
    changed_in: int = 0

    @property
    def all_evidence(self) -> list[Evidence]:
        return [*self.evidence, *(self.context.evidence if self.context else [])]

    @property
    def passage_ids(self) -> set[int]:
        return {*self.rests_on, *(item.passage for item in self.all_evidence)}

    @property
    def question_id(self) -> int | None:
        kind, _, number = self.gap.partition("-")
        return int(number) if kind == "question" else None

    @property
    def is_unknown(self) -> bool:
        return self.label == Label.UNKNOWN

    @property
    def is_statement(self) -> bool:
        """Whether it states something itself. The rest point to statements, or say what is not known."""
        return bool(self.category) and not self.is_unknown

    @property
    def is_title(self) -> bool:
        return self.field == TITLE

    @property
    def is_derived(self) -> bool:
        return self.key.startswith(DERIVED)

    @property
    def is_opening(self) -> bool:
        return self.part in SECTIONS["Abstract"] + SECTIONS["Introduction"] and not self.category

    @property
    def own_words(self) -> list[Evidence]:
        """The words of people that it states."""
        spoken = [item for item in self.evidence if item.spoken]
        return spoken if self.is_statement else spoken[: bool(self.edited_by)]

    @property
    def name(self) -> str:
        """What to call it from elsewhere."""
        if self.row and self.part == Part.HOW_TO and self.topic and not self.title:
            return self.topic if self.is_title else f"{self.topic}: {label_of(self.field).lower()}"
        named_by_topic = self.part == Part.HOW_TO and self.topic
        return self.title or (self.topic if named_by_topic else self.part.heading)

    @property
    def wording(self) -> str:
        """All that a reader sees of it."""
        return " ".join(filter(None, [self.context.text if self.context else "", self.text, self.command, self.advice]))

    @property
    def digest(self) -> str:
        return key_of(self.title, self.wording, self.label)


class Particulars(BaseModel):
    """The handover's details, as they were when a revision was made."""

    model_config = ConfigDict(from_attributes=True)

    role_title: str
    leaver_name: str
    last_day: date
    successor_starts: date | None = None

    def first_day(self, today: date) -> date:
        """The successor's. Once that has passed, today."""
        return max(self.successor_starts or self.last_day + timedelta(days=1), today)


class Content(BaseModel):
    particulars: Particulars | None = None  # None only until it is saved.
    is_cut: bool = False  # Entries went with a file that was removed later.
    is_from_the_map: bool = False
    entries: list[Entry] = []
    flows: list[Flow] = []
    picture: str = ""  # The flows as SVG.

    def find(self, key: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.key == key), None)


def key_of(*identity: object) -> str:
    return sha256("\n".join(map(str, identity)).encode()).hexdigest()[:12]


def within(entries: Iterable[Entry], *parts: Part) -> list[Entry]:
    return [entry for entry in entries if entry.part in parts]


def severity_of(stake: float) -> str:
    return SEVERITIES["high" if stake >= 0.75 else "medium" if stake >= 0.55 else "low"]
