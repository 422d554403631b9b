"""What an audit of files yields. Plain values, with no ORM."""

from datetime import date
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel, Field

from core.language.quantities import Quantity
from core.language.quotes import Quote, squeeze

# What the leaver is being asked for. It picks the follow-up, the multiple-choice skeleton and the package section.
Need = Literal["reason", "override", "steps", "person", "access", "deadline", "location", "conflict", "risk"]


class Repair(BaseModel):
    """The formulas that a workbook would have if the finding were a slip: sheet, row, column and formula."""

    words: str  # "With the formula put back"
    formulas: list[tuple[str, int, int, str]]


class Effect(BaseModel):
    """What a repair does to one figure, by recalculation."""

    name: str
    locator: str
    before: str
    after: str
    share: float  # Of the larger of the two.


class Finding(BaseModel):
    """One exact observation. A repeated pattern is one finding with several pieces of evidence."""

    kind: str
    summary: str  # A plain sentence that stands alone: it names the file and the value.
    evidence: list[Quote]  # Most telling first. A conflict has one side in each of its first two.
    key: str  # With the kind, it identifies the finding when the files are analysed again.
    subject: str  # A short noun phrase, fit for a heading: "The 1.08 uplift on prices".
    value: str = ""  # The number, id, name or date at issue, as the file shows it.
    question: str = ""  # One gap, naming the file and the value. Empty where nothing needs asking.
    other_wordings: list[str] = []  # Used in turn where several findings are of one kind.
    without_the_name: str = ""  # The question for a leaver who is the person named in `value`.
    need: Need = "reason"
    stake: float = 0.5  # What the successor stands to lose, from 0 to 1.
    variant: str = ""  # Which way of being of its kind it is. The ranker learns what each is worth.
    confidence: float | None = None  # A classifier's, where one found it.
    reaches: list[str] = []  # Labels of the results that depend on it.
    repair: Repair | None = Field(default=None, exclude=True)
    effects: list[Effect] = []  # The result that it ends up in comes first.
    explained_by: Quote | None = None  # Set where a file already answers the question.

    @property
    def fingerprint(self) -> str:
        return sha256(f"{self.kind}\n{self.key}".encode()).hexdigest()[:32]


def crowding(alike: int) -> float:
    """What a stake is multiplied by where one file has so many findings of a kind."""
    return max(0.7, 1 - 0.04 * max(0, alike - 3))


class Flow(BaseModel):
    """One file feeds another. Either end may be a file that was never uploaded."""

    source: str
    target: str
    missing: list[str] = []
    evidence: Quote
    inferred: bool = False  # From shared column names or the order of a procedure, not from a link or a path.


class Sentence(BaseModel):
    """Something that a person wrote: in a document, a mail, a cell or a comment in code."""

    quote: Quote
    heading: str = ""
    paragraph: int = 0  # Sentences with one number stand together.
    source: Literal["prose", "step", "row", "comment"] = "prose"

    @property
    def text(self) -> str:
        return squeeze(self.quote.quote)


class StatedValue(BaseModel):
    """A file gives something a value. With `named`, it is a variable or a cell, and the label is its name."""

    label: str
    quantity: Quantity
    quote: Quote
    context: str = ""
    named: bool = False
    used_in: str = ""  # The lines of code that use a variable.


class Mention(BaseModel):
    """A file names another file, or a database table. With `feeds`, it says where that one's content goes."""

    name: str
    role: Literal["reads", "writes", "names"]
    quote: Quote
    table: bool = False
    by_title: bool = False  # "the Escalation Matrix", not a file name.
    feeds: str = ""
    inferred: bool = False


class Columns(BaseModel):
    """The column names that a file offers or expects, each with a place where it does."""

    offered: dict[str, Quote] = {}
    expected: dict[str, Quote] = {}


class FileAudit(BaseModel):
    """One file's findings, and the little that must be kept of it to compare it with the others."""

    name: str
    kind: str
    title: str = ""
    dated: date | None = None
    opening: Quote | None = None  # Its first words, for a question about the whole file.
    findings: list[Finding] = []
    sentences: list[Sentence] = []
    values: list[StatedValue] = []
    mentions: list[Mention] = []
    columns: Columns = Columns()
    accounts: dict[str, Quote] = {}  # The buckets and keys that it uses.
    is_run: bool = False  # A script that does something, as against a library.
