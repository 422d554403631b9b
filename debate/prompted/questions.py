"""The question agent."""

from itertools import chain, zip_longest

from pydantic import BaseModel, Field

from core.llm import Cited, Material, Prompt, checked, complete_all, in_parts
from core.models import Workspace
from core.search.similarity import same_questions
from debate.positions import Party

INSTRUCTIONS = """\
You set the questions for a debate between workplace documents, such as three versions of a procedure or two reports \
on one quarter. Each question will be put to documents that you cannot see. The person who reads the result wants to \
know where they agree and where they conflict, so ask what someone doing the job would need to get right.

A good question asks for one specific quantity, date, owner or rule, can be answered in a few words, and makes sense \
to someone who has never seen this document: "Within how many days must a refund be paid?" It names the period, place \
or product where that matters, and it does not give its own answer away.

A poor question asks what the document says about a topic, refers to "this document" or to a section number, can be \
answered yes or no, joins two questions with "and", or repeats another in different words.

Draw on the whole document, from start to end. If it is itself a list of questions, use those as they are."""


class Drawn(BaseModel):
    question: str
    source: Cited = Field(description="The words that answer the question, or that ask it.")


class Questions(BaseModel):
    questions: list[Drawn] = Field(description="The most consequential first.")


def draw_questions(workspace: Workspace, document: Party, count: int) -> list[str]:
    prompt = Prompt(
        step="debate_questions",
        instructions=INSTRUCTIONS,
        own=[Material.of_passages("The question document", document.sources)],
        task=f"Write {count} distinct questions, or fewer if the document does not have that many in it.",
        reply=Questions,
    )
    by_part = [
        [drawn.question for drawn in reply.questions if checked([drawn.source], document.sources)]
        for reply in complete_all(workspace, in_parts(prompt))
    ]
    # With more parts than questions, begin with parts from all over the document.
    stride = max(1, len(by_part) // count)
    by_part = [part for first in range(stride) for part in by_part[first::stride]]
    questions: list[str] = []
    for question in chain.from_iterable(zip_longest(*by_part, fillvalue="")):
        if len(questions) < count and len(question.split()) > 2 and not same_questions(question, questions):
            questions.append(" ".join(question.split()))
    return questions
