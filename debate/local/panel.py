from collections.abc import Iterator, Sequence

from debate.local.agent import Agent
from debate.local.questions import draw_questions
from debate.local.synthesis import Judge
from debate.positions import Party, Position, Verdict
from debate.provenance import Card


class LocalPanel:
    def __init__(self, parties: Sequence[Party], cards: dict[int, Card]) -> None:
        self.cards = cards
        self.judge = Judge(parties, cards)
        self.agents: dict[int, Agent] = {}

    def draw_questions(self, document: Party, count: int) -> list[str]:
        return draw_questions(document, count)

    def hear(
        self, question: str, number: int, speakers: Sequence[Party], history: Sequence[Position]
    ) -> Iterator[Position]:
        for party in speakers:
            if party.key not in self.agents or self.agents[party.key].question != question:
                self.agents[party.key] = Agent(party, self.cards, question)
            agent = self.agents[party.key]
            if position := agent.respond(number, history) if number else agent.open():
                yield position

    def synthesise(self, question: str, history: Sequence[Position]) -> Verdict:
        return self.judge.verdict(history)
