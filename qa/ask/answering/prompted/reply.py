"""What the model replies, the checks on it, and the answer that it becomes."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, Field

from core.evidence import Evidence, cite, distinct
from core.language.composing import shortened
from core.llm import Cited, checked, quote_faults
from core.llm.plain_text import without_unstorable
from core.models import Passage
from qa.ask.answering.prompted.tools.shown import Calculation
from qa.ask.answering.types import MAX_ANSWER, MAX_STEPS, NOT_RECORDED, Answer, Form, Outcome

LONGEST_WORKING = 5_000


class Reply(BaseModel):
    answer: str = Field(description="What the reader sees.")
    outcome: Literal["answered", "partial", "conflicting", "not_recorded", "remark"]
    evidence: list[Cited] = Field(description="The shortest quotes that show the answer, the most telling first.")
    calculations: list[str] = Field([], description="The ids, like c1, of the tools' calculations that it uses.")
    working: str = Field("", description="For a figure that no source states, the sum in one sentence. Else empty.")
    missing: str = Field(description="One sentence on what a colleague would have to supply. Empty if answered.")
    question: str = Field(description="The question, reworded only if it is unclear without the conversation.")


@dataclass
class Seen:
    """All that the model has been shown for one question."""

    passages: list[Passage]
    calculations: dict[str, Calculation] = field(default_factory=dict)

    def faults_in(self, reply: Reply) -> list[str]:
        too_long = [f"The answer is over {MAX_STEPS:,} characters long."] * (len(reply.answer) > MAX_STEPS)
        return self._unsupported(reply) + too_long + ["The answer is empty."] * (not reply.answer.strip())

    def answer_from(self, reply: Reply) -> Answer:
        if not (text := reply.answer.strip()):
            return Answer(outcome=Outcome.NOT_RECORDED, text=NOT_RECORDED, missing=reply.missing)
        if reply.outcome == "remark":
            return Answer(outcome=Outcome.ANSWERED, text=text, form=Form.REMARK)
        used, form = self._used(reply), Form.STEPS if len(text) > MAX_ANSWER else Form.QUOTED
        workings = [
            reply.working.strip(),
            *(shortened(without_unstorable(each.working), LONGEST_WORKING) for each in used),
        ]
        if any(workings) and reply.outcome in ("answered", "partial"):
            form = Form.RECALCULATED if any(each.is_what_if for each in used) else Form.COMPUTED
        return Answer(
            outcome=Outcome(reply.outcome),
            text=text,
            form=form,
            evidence=self._evidence(reply),
            calculation="\n\n".join(filter(None, workings)),
            missing="" if reply.outcome == "answered" else reply.missing,
            unsupported=bool(self._unsupported(reply)),
        )

    def _used(self, reply: Reply) -> list[Calculation]:
        names = [*reply.calculations, *(citation.passage for citation in reply.evidence)]
        return [calculation for name, calculation in self.calculations.items() if name in names]

    def _evidence(self, reply: Reply) -> list[Evidence]:
        quotes = filter(None, (cite(passage, quote) for passage, quote in checked(reply.evidence, self.passages)))
        return distinct([*(item for each in self._used(reply) for item in each.evidence), *quotes])

    def _unsupported(self, reply: Reply) -> list[str]:
        if reply.outcome == "remark":
            return []
        faults = quote_faults((each for each in reply.evidence if each.passage not in self.calculations), self.passages)
        faults += [f"There is no calculation {name}." for name in reply.calculations if name not in self.calculations]
        if reply.outcome != "not_recorded" and not faults and not self._evidence(reply):
            faults.append("The answer has no quote and no calculation to bear it out.")
        return faults
