"""An answer agent's prompt, and the rules that its reply is held to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from core.llm import Cited, Item, Material, Prompt, checked, fits, quote_faults
from core.llm.prompt import prompt_allowance
from core.models import Passage
from debate.positions import Move, Party, Position, held, quoted, shortened
from debate.prompted.record import record_of
from debate.provenance import Card
from debate.searching import best_sources
from debate.verdict_text import SEARCHED, SILENT

INSTRUCTIONS = """\
You speak for one document in a debate between workplace documents. Every other document has an agent of its own. \
Someone will act on the result, so your aim is that they end up with the truth, not that your document wins.

You know your document and nothing else: no general knowledge, and no guessing. If it does not answer the question, \
say that it is silent. An answer to a neighbouring question is worse than none.

In the opening round, give your answer and quote the words that show it. If your document says when it took effect, \
that it replaces another, or that it is a draft or has been replaced, quote that too.

In later rounds you see all that has been said. Test the others' answers against your own text, and make one move:
- defends: your answer stands, and you add evidence or explain that the others speak of another period, place or person.
- refines: you correct your answer, or make it more exact.
- challenges: your document contradicts a named party about the same thing. Quote the words that do.
- concedes: you misread your document, or it has been superseded. Being outnumbered is no reason to concede.
- supports: you were silent, but now find that your own document bears out another's answer.
- holds: you have nothing new. Prefer this to repeating yourself.

A good turn is one or two plain sentences in the first person, calling the others by their file names: "Mine says 14 \
days, and it replaces handbook-2019.docx." A poor turn thanks or flatters, sums up the debate, or borrows another \
document's facts."""


class Turn(BaseModel):
    message: str = Field(description="What you say to the others.")
    move: Literal["answers", "silent", "defends", "refines", "challenges", "concedes", "supports", "holds"]
    answer: str = Field(description="The answer that you now hold, in at most 12 words. Empty if you hold none.")
    about: str = Field(description="The period, place or person that it applies to, if your document limits it.")
    evidence: list[Cited] = Field(description="From your own document only, the most telling first.")


class Agent:
    def __init__(
        self, party: Party, cards: dict[int, Card], question: str, number: int, history: Sequence[Position]
    ) -> None:
        self.party = party
        self.number = number
        self.before = held(history).get(party.key)
        self.prompt = Prompt(
            step="debate_answer",
            tier="quick",
            instructions=INSTRUCTIONS,
            shared=[Material.of_passages(f"Your document: {party.name}", party.sources)],
            own=[Material.of_text("The question", question), *([record_of(history, cards)] if number else [])],
            task=f"This is round {number}. Make your move." if number else "Answer, or say that you are silent.",
            reply=Turn,
            streams="message",
        )
        self.searched = not fits(self.prompt)
        if self.searched:
            self.prompt = self._with_search(" ".join([question, *(each.answer for each in held(history).values())]))

    def _with_search(self, query: str) -> Prompt[Turn]:
        title = f"The passages of your document, {self.party.name}, that a search found most relevant"
        room = prompt_allowance() - replace(self.prompt, shared=[Material(title, [])]).tokens
        found: list[Passage] = []
        for source in best_sources(self.party, query):
            room -= Item.of_passage(source).tokens
            if room < 0 and found:
                break
            found.append(source)
        return replace(self.prompt, shared=[Material.of_passages(title, sorted(found, key=lambda source: source.pk))])

    def faults_in(self, turn: Turn) -> list[str]:
        if not (position := self.position(turn)):
            return []
        unquoted = ["The answer needs an exact quote from your own document."] * position.unsupported
        return quote_faults(turn.evidence, self.party.sources) + unquoted

    def position(self, turn: Turn) -> Position | None:
        """An answer counts only with a quote from the agent's own document."""
        if self.before and (turn.move == "holds" or (turn.move == "silent" and not self.before.answer)):
            return None
        answer = "" if turn.move == "silent" else shortened(turn.answer)
        evidence = [quoted(passage, words) for passage, words in checked(turn.evidence, self.party.sources)]
        if self.before and self.before.answer and turn.move in ("defends", "challenges"):
            answer = answer or self.before.answer
        if self.before and answer and (answer == self.before.answer or turn.move in ("defends", "challenges")):
            evidence = list(dict.fromkeys([*self.before.citations, *evidence]))
        supported = bool(answer and evidence)
        message = turn.message.strip() or (f"My answer is “{answer}”." if answer else SILENT)
        return Position(
            party=self.party.key,
            round=self.number,
            move=self._move(turn, answer),
            message=message + (SEARCHED if self.searched and not self.before else ""),
            answer=answer if supported else "",
            about=shortened(turn.about) if supported else "",
            citations=evidence if supported else [],
            grounds=[] if supported else evidence,
            unsupported=bool(answer) and not evidence,
        )

    def _move(self, turn: Turn, answer: str) -> Move:
        if not self.before or turn.move == "holds":
            return "answers" if answer else "silent"
        return "concedes" if turn.move == "silent" else turn.move
