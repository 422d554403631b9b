"""What a debate is made of: parties, the positions that they take, and the verdict on a question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, Protocol

from pydantic import BaseModel

from core.quotes import Quote

MOST_ANSWER_WORDS = 12

Move = Literal["answers", "silent", "supports", "defends", "refines", "challenges", "concedes", "failed"]
Standing = Literal["leading", "disputed", "withdrawn"]
Stance = Literal["agrees", "differs", "silent", "failed"]


class Citation(Quote):
    passage_id: int


@dataclass(frozen=True)
class Source:
    """A passage of a party's document."""

    pk: int
    text: str
    locator: str
    source_name: str
    heading: str = ""
    kind: str = "paragraph"

    def cite(self, quote: str) -> Citation:
        return Citation(passage_id=self.pk, file=self.source_name, locator=self.locator, quote=quote)


@dataclass(frozen=True)
class Party:
    """One document, or the leaver's interview. `key` is its place in the debate."""

    key: int
    name: str
    sources: Sequence[Source]
    dated: date | None = None

    @cached_property
    def text(self) -> str:
        return "\n".join(source.text for source in self.sources)


class Subject(BaseModel):
    """What an answer is about, as the names and periods that qualify it, and the names found around it."""

    qualifiers: list[str] = []
    periods: list[str] = []
    surroundings: list[str] = []


class Position(BaseModel):
    """One agent's turn. `answer` is what it holds afterwards, and is empty if it holds nothing."""

    party: int
    round: int
    move: Move
    message: str
    answer: str = ""
    about: str = ""
    citations: list[Citation] = []
    # Words that bear on the debate without being evidence for the answer, such as "This replaces version 2".
    grounds: list[Citation] = []
    replaces: list[int] = []
    subject: Subject = Subject()
    strength: float = 0.0


class Answer(BaseModel):
    text: str
    standing: Standing
    about: str = ""
    reason: str = ""
    parties: list[int]
    citations: list[Citation]


class Verdict(BaseModel):
    final_answer: str
    answers: list[Answer]

    @property
    def disputed(self) -> bool:
        return any(answer.standing == "disputed" for answer in self.answers)

    def stance_of(self, party: int, history: Sequence[Position]) -> Stance:
        standings = {answer.standing for answer in self.answers if party in answer.parties}
        if standings:
            return "agrees" if "leading" in standings else "differs"
        moves = {position.move for position in history if position.party == party}
        return "failed" if moves == {"failed"} else "silent"


@dataclass(frozen=True)
class Draft:
    """What a speaker has said so far of a turn that is still being written."""

    party: int
    text: str


class Panel(Protocol):
    """The judgement in a debate. Order, limits and storage are the orchestrator's."""

    def draw_questions(self, document: Party, count: int) -> list[str]: ...

    def hear(
        self, question: str, number: int, speakers: Sequence[Party], history: Sequence[Position]
    ) -> Iterator[Position | Draft]:
        """One round. An agent with nothing new to say may be left out."""

    def synthesise(self, question: str, history: Sequence[Position]) -> Verdict: ...


def held(history: Sequence[Position]) -> dict[int, Position]:
    """Each party's latest position. A failed turn leaves it where it was."""
    return {position.party: position for position in history if position.move != "failed"}


def shortened(answer: str) -> str:
    words = answer.split()
    return " ".join(words[:MOST_ANSWER_WORDS]) + ("…" if len(words) > MOST_ANSWER_WORDS else "")
