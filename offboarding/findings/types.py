"""What an audit of files yields. Plain values, with no ORM."""

from typing import Literal

from pydantic import BaseModel

from core.quotes import Quote

# What the leaver is being asked for. It picks the follow-up, the multiple-choice skeleton and the package section.
Need = Literal["reason", "override", "steps", "person", "access", "deadline", "location", "conflict", "risk"]


class Finding(BaseModel):
    """One exact observation. A repeated pattern is one finding with several pieces of evidence."""

    kind: str
    summary: str  # A plain sentence that stands alone: it names the file and the value.
    evidence: list[Quote]  # Most telling first. A conflict has one side in each of its first two.
    key: str  # With the kind, it identifies the finding when the files are analysed again.
    subject: str  # A short noun phrase, fit for a heading: "The 1.08 uplift on prices".
    value: str = ""  # The number, id, name or date at issue, as the file shows it.
    question: str = ""  # One gap, naming the file and the value. Empty where nothing needs asking.
    need: Need = "reason"
    stake: float = 0.5  # What the successor stands to lose, from 0 to 1.
    reaches: list[str] = []  # Labels of the results that depend on it.
    explained_by: Quote | None = None  # Set where a file already answers the question.


class Flow(BaseModel):
    """One file feeds another. Either end may be a file that was never uploaded."""

    source: str
    target: str
    missing: list[str] = []
    evidence: Quote
