"""A debate's transcript, arranged by question for the page and the downloads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from core.evidence import Evidence, distinct
from debate.models import Debate, Seat
from debate.orchestrator import Message, Said
from debate.positions import NO, YES, Answer, Position, Stance, Verdict, held

COLOURS = 8


@dataclass(frozen=True)
class Speaker:
    key: int
    name: str

    @property
    def colour(self) -> int:
        return self.key % COLOURS


@dataclass(frozen=True)
class Remark:
    message: Message
    speaker: Speaker | None

    @property
    def evidence(self) -> list[Evidence]:
        position = self.message.position
        return distinct([*position.citations, *position.grounds]) if position else []


@dataclass
class Result:
    number: int
    question: str
    speakers: dict[int, Speaker]
    remarks: list[Remark] = field(default_factory=list)
    verdict: Verdict | None = None

    @cached_property
    def positions(self) -> list[Position]:
        return [remark.message.position for remark in self.remarks if remark.message.position]

    @property
    def answers(self) -> list[tuple[Answer, list[Speaker]]]:
        answers = self.verdict.answers if self.verdict else []
        return [(answer, [self.speakers[key] for key in answer.parties]) for answer in answers]

    @property
    def leading(self) -> list[Answer]:
        return [answer for answer, _ in self.answers if answer.standing == "leading"]

    @property
    def evidence(self) -> list[Evidence]:
        """Behind the answers that stand, one from each before a second from any."""
        standing = [answer for answer, _ in self.answers if answer.standing != "withdrawn"]
        firsts = [first for answer in standing for first in answer.citations[:1]]
        return distinct([*firsts, *self.unclear, *(c for answer in standing for c in answer.citations)])

    @property
    def unclear(self) -> list[Evidence]:
        return [
            c for position in held(self.positions).values() if position.move == "unclear" for c in position.citations
        ]

    @property
    def sentences(self) -> list[tuple[Speaker, Position]]:
        """A bare yes or no is worth little without the words that it was read from."""
        opening = (position for position in self.positions if position.round == 0)
        return [(self.speakers[p.party], p) for p in opening if p.answer in (YES, NO) or p.move == "unclear"]

    @property
    def stances(self) -> list[tuple[Stance, str]]:
        """A row of the grid: how each party stands to the final answer, and what it said."""
        if self.verdict is None:
            return []
        said = {position.party: position.answer for position in self.positions if position.answer}
        stances = {key: self.verdict.stance_of(key, self.positions) for key in self.speakers}
        return [(stance, said[key] if stance in ("agrees", "differs") else "") for key, stance in stances.items()]

    @property
    def yet_to_speak(self) -> list[Speaker]:
        latest = self.remarks[-1].message if self.remarks else None
        if latest is None or latest.kind == "settled":
            return []
        spoken = {position.party for position in self.positions if position.round == latest.round}
        return [speaker for key, speaker in self.speakers.items() if key not in spoken]


def speakers_of(seats: Iterable[Seat]) -> dict[int, Speaker]:
    return {seat.key: Speaker(seat.key, seat.name) for seat in seats}


def transcript_of(debate: Debate) -> list[Said]:
    return [(line.speaker, line.message) for line in debate.lines.all()]


def results_of(transcript: Sequence[Said], speakers: dict[int, Speaker]) -> list[Result]:
    results: list[Result] = []
    for _, message in transcript:
        if message.kind == "agenda":
            results = [Result(number, text, speakers) for number, text in enumerate(message.agenda, 1)]
        elif message.kind == "verdict":
            results[message.question - 1].verdict = message.verdict
        elif message.kind != "question":
            speaker = speakers[message.position.party] if message.position else None
            results[message.question - 1].remarks.append(Remark(message, speaker))
    return results
