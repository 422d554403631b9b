from collections.abc import Iterator, Sequence
from functools import partial

from core.llm import complete, complete_each, repaired
from core.models import Workspace
from debate.positions import OnDraft, Party, Position, Verdict
from debate.prompted.agent import Agent
from debate.prompted.questions import draw_questions
from debate.prompted.synthesis import faults_in, synthesis_prompt, verdict_from
from debate.provenance import Card
from debate.verdict_text import NO_ANSWER, NO_SUPPORT


class PromptedPanel:
    def __init__(
        self, workspace: Workspace, parties: Sequence[Party], cards: dict[int, Card], on_draft: OnDraft
    ) -> None:
        self.workspace = workspace
        self.parties = parties
        self.cards = cards
        self.on_draft = on_draft

    def draw_questions(self, document: Party, count: int) -> list[str]:
        return draw_questions(self.workspace, document, count)

    def hear(
        self, question: str, number: int, speakers: Sequence[Party], history: Sequence[Position]
    ) -> Iterator[Position]:
        agents = [Agent(party, self.cards, question, number, history) for party in speakers]
        prompts = [agent.prompt for agent in agents]
        for outcome in complete_each(self.workspace, prompts, lambda n, text: self.on_draft(speakers[n].key, text)):
            agent = agents[outcome.index]
            if outcome.reply is None:
                yield Position(party=agent.party.key, round=number, move="failed", message=str(outcome.error))
                continue
            draft = partial(self.on_draft, agent.party.key)
            turn = repaired(self.workspace, agent.prompt, outcome.reply, agent.faults_in(outcome.reply), draft)
            if position := agent.position(turn):
                yield position

    def synthesise(self, question: str, history: Sequence[Position]) -> Verdict:
        if not any(position.answer for position in history):
            is_unsupported = any(position.unsupported for position in history)
            return Verdict(final_answer=NO_SUPPORT if is_unsupported else NO_ANSWER, answers=[])
        prompt = synthesis_prompt(question, history, self.parties, self.cards)
        draft = partial(self.on_draft, None)
        reply = complete(self.workspace, prompt, draft)
        reply = repaired(self.workspace, prompt, reply, faults_in(reply, history), draft)
        return verdict_from(reply, history, self.cards)
