"""What a debate is made of: parties, the positions that they take, and the verdict on a question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, Protocol

from pydantic import BaseModel

from core.evidence import Evidence, cite
from core.language.terms import terms
from core.models import Passage

MOST_ANSWER_WORDS = 12
YES, NO = "Yes", "No"

Move = Literal["answers", "silent", "unclear", "supports", "defends", "refines", "challenges", "concedes", "failed"]
Standing = Literal["leading", "disputed", "withdrawn"]
Stance = Literal["agrees", "differs", "silent", "unclear", "unsupported", "failed"]
# Gets a party's key, or None for the synthesis, and what it has written so far.
OnDraft = Callable[[int | None, str], None]


@dataclass(frozen=True)
class Party:
    """One document, or the leaver's interview. `key` is its place in the debate."""

    key: int
    name: str
    sources: Sequence[Passage]
    dated: date | None = None

    @cached_property
    def text(self) -> str:
        return "\n".join(source.text for source in self.sources)

    @cached_property
    def terms_by_source(self) -> list[frozenset[str]]:
        return [frozenset(terms(f"{source.heading} {source.text}")) for source in self.sources]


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
    citations: list[Evidence] = []
    # Words that bear on the debate without being evidence for the answer, such as "This replaces version 2".
    grounds: list[Evidence] = []
    replaces: list[int] = []
    subject: Subject = Subject()
    strength: float = 0.0
    to_the_point: bool = True
    unsupported: bool = False


class Answer(BaseModel):
    text: str
    standing: Standing
    about: str = ""
    reason: str = ""
    parties: list[int]
    citations: list[Evidence]
    # Its document turned out not to speak to the question at all.
    misread: bool = False


class Verdict(BaseModel):
    final_answer: str
    answers: list[Answer]

    @property
    def disputed(self) -> bool:
        return any(answer.standing == "disputed" for answer in self.answers)

    def stance_of(self, party: int, history: Sequence[Position]) -> Stance:
        standings = {answer.standing for answer in self.answers if party in answer.parties and not answer.misread}
        if standings:
            return "agrees" if "leading" in standings else "differs"
        latest = held(history).get(party)
        if latest is None:
            return "failed"
        return "unsupported" if latest.unsupported else "unclear" if latest.move == "unclear" else "silent"


class Panel(Protocol):
    """The judgement in a debate. Order, limits and storage are the orchestrator's."""

    def draw_questions(self, document: Party, count: int) -> list[str]: ...

    def hear(
        self, question: str, number: int, speakers: Sequence[Party], history: Sequence[Position]
    ) -> Iterator[Position]:
        """One round. An agent with nothing new to say may be left out."""

    def synthesise(self, question: str, history: Sequence[Position]) -> Verdict: ...


def held(history: Sequence[Position]) -> dict[int, Position]:
    """Each party's latest position. A failed turn leaves it where it was."""
    return {position.party: position for position in history if position.move != "failed"}


def shortened(answer: str) -> str:
    words = answer.split()
    return " ".join(words[:MOST_ANSWER_WORDS]) + ("…" if len(words) > MOST_ANSWER_WORDS else "")


def quoted(passage: Passage, words: str) -> Evidence:
    """For words that were cut from the passage, and so cannot fail the check."""
    evidence = cite(passage, words)
    if evidence is None:
        raise ValueError(f"The words are not in passage {passage.pk}.")
    return evidence
