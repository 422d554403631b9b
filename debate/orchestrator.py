"""The order of a debate, as one generator of (speaker, message) pairs. It knows neither engines nor the database."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from core.errors import Problem
from debate.comparing import same_answer
from debate.positions import Panel, Party, Position, Verdict, held

QUESTION_AGENT = "Question agent"
MODERATOR = "Moderator"
SYNTHESIS = "Synthesis"


class Message(BaseModel):
    """`text` is all that a reader needs. The rest lets a page lay it out and a restarted debate carry on."""

    kind: Literal["agenda", "question", "round", "position", "settled", "verdict"]
    text: str
    question: int = 0
    round: int = 0
    agenda: list[str] = []
    position: Position | None = None
    verdict: Verdict | None = None

    def __str__(self) -> str:
        return self.text


Said = tuple[str, Message]


@dataclass(frozen=True)
class Plan:
    parties: Sequence[Party]
    rounds: int
    questions: Sequence[str] = ()
    question_document: Party | None = None
    question_count: int = 0


def orchestrate(panel: Panel, plan: Plan, earlier: Sequence[Message] = ()) -> Generator[Said, None, None]:
    """Given what was said earlier, it yields only the rest."""
    agenda = next((message for message in earlier if message.kind == "agenda"), None)
    if agenda is None:
        agenda = _agenda(panel, plan)
        yield QUESTION_AGENT, agenda
    for number, question in enumerate(agenda.agenda, 1):
        said = [message for message in earlier if message.question == number]
        if not any(message.kind == "verdict" for message in said):
            yield from _Hearing(panel, plan, number, question, said).run()


def _agenda(panel: Panel, plan: Plan) -> Message:
    questions, text = list(plan.questions), ""
    if document := plan.question_document:
        drawn = panel.draw_questions(document, plan.question_count)
        if not drawn and not questions:
            raise Problem(
                f"No question could be drawn from {document.name}. Type your own, or choose a document that states "
                "amounts, dates, owners or rules."
            )
        if len(drawn) < plan.question_count:
            text = f"{document.name} gave {len(drawn)} of the {plan.question_count} questions asked for. "
        questions += drawn
    count = "There is one question." if len(questions) == 1 else f"There are {len(questions)} questions."
    return Message(kind="agenda", text=text or count, agenda=questions)


class _Hearing:
    """One question, from its opening answers to its verdict."""

    def __init__(self, panel: Panel, plan: Plan, number: int, question: str, said: list[Message]) -> None:
        self.panel = panel
        self.plan = plan
        self.number = number
        self.question = question
        self.said = said

    def run(self) -> Iterator[Said]:
        if not self.said:
            yield self._say(QUESTION_AGENT, Message(kind="question", text=self.question))
        begun = max((message.round for message in self.said), default=0)
        for number in range(begun, self.plan.rounds + 1):
            if self.said[-1].kind == "settled":
                break
            yield from self._round(number)
            if number < self.plan.rounds and (reason := self._reason_to_end(number)):
                yield self._say(MODERATOR, Message(kind="settled", text=reason, round=number))
        history = self._history()
        verdict = self.panel.synthesise(self.question, history)
        if unheard := [party.name for party in self.plan.parties if party.key not in held(history)]:
            verdict.final_answer += f" Not heard, because of a failure: {', '.join(unheard)}."
        yield self._say(SYNTHESIS, Message(kind="verdict", text=verdict.final_answer, verdict=verdict))

    def _round(self, number: int) -> Iterator[Said]:
        if not any(message.kind == "round" and message.round == number for message in self.said):
            title = f"Round {number}" if number else "Opening answers"
            yield self._say(MODERATOR, Message(kind="round", text=title, round=number))
        spoken = {position.party for position in self._history() if position.round == number}
        speakers = [party for party in self.plan.parties if party.key not in spoken]
        failures = []
        for position in self.panel.hear(self.question, number, speakers, self._history(before=number)):
            if position.move == "failed":
                failures.append(position)
            else:
                yield self._turn(position)
        # When every agent fails the fault is the engine's, and nothing is recorded, so that Retry asks them all again.
        if len(failures) == len(self.plan.parties):
            raise Problem(failures[0].message)
        yield from map(self._turn, failures)

    def _reason_to_end(self, number: int) -> str:
        history = self._history(before=number + 1)
        answers = [position.answer for position in held(history).values()]
        if not any(answers):
            return "No answer stands, so there is nothing to debate."
        if len(answers) == len(self.plan.parties) and all(same_answer(answers[0], other) for other in answers):
            return "All agree, so there is nothing to debate."
        earlier = self._history(before=number)
        if number and not any(_has_moved(position, earlier) for position in history if position.round == number):
            return "No position moved, so the debate ends here."
        return ""

    def _history(self, before: int | None = None) -> list[Position]:
        """In a fixed order, whoever happened to finish first, so that a resumed debate sends the same prompts."""
        positions = [message.position for message in self.said if message.position]
        return sorted((p for p in positions if before is None or p.round < before), key=lambda p: (p.round, p.party))

    def _turn(self, position: Position) -> Said:
        speaker = next(party.name for party in self.plan.parties if party.key == position.party)
        text = position.message + " (Unsupported: its quotes are not in its document.)" * position.unsupported
        message = Message(kind="position", text=text, round=position.round, position=position)
        return self._say(speaker, message)

    def _say(self, speaker: str, message: Message) -> Said:
        message.question = self.number
        self.said.append(message)
        return speaker, message


def _has_moved(position: Position, earlier: Sequence[Position]) -> bool:
    """A first challenge counts, because it is owed a reply."""
    if position.move == "failed":
        return False
    own = [each for each in earlier if each.party == position.party and each.move != "failed"]
    if position.move == "challenges" and not any(each.move == "challenges" for each in own):
        return True
    before = own[-1].answer if own else ""
    return before != position.answer and not same_answer(before, position.answer)
