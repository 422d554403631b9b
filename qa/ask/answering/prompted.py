"""Answering by a language model, from the same search. Its quotes are checked and it never sets a trust label."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from core.access import Member, visible_passages
from core.evidence import cite, distinct
from core.evidence.corrections import Corrections
from core.llm import Cited, Item, Material, Prompt, checked, complete, fits, passage_id
from core.models import Passage
from core.search.retrieval import search
from qa.ask.answering import followups
from qa.ask.answering.types import NOT_RECORDED, Answer, Exchange, OnText, Outcome
from qa.ask.answering.versions import superseded_files

PASSAGES_SHOWN = 24
WITH_NEIGHBOURS = 3
EXCHANGES_SHOWN = 4

INSTRUCTIONS = """
You answer questions for someone who has taken over a job. The person who did it before has left, and the passages \
are what a search of their files and recorded answers found. The reader will act on what you say and cannot tell a \
guess from a fact, while "not recorded" sends the question to a colleague with one click. So a guess does harm, and an \
honest "not recorded" does none.

Choose one outcome.
- answered: the passages state the answer. The reader's words will often differ from the file's; go by the meaning.
- partial: the passages state the fact, but not the why, who or how that was asked. Give the fact, then say what is \
not recorded. A plausible reason, or a fact that merely stands nearby, is not a recorded reason.
- conflicting: two current sources give different answers about the same thing, scope and period. Give each side \
with its source, and do not choose.
- not_recorded: nothing answers it. A figure for another period, id, place or person is no answer.

A source marked superseded yields to its replacement, unless the question is about the past. What a person said later \
corrects a file, and a passage marked corrected_by yields to the one named: give the correction with its author's \
name, then what was said before, and cite both.

Put the answer itself first, in one to three plain sentences of at most 450 characters in all, with figures, names \
and units exactly as written. Explain a formula by the labels of its inputs. Never use general knowledge. \
A good answer: "Every Tuesday by noon. If that is a holiday, it moves to Wednesday." A poor one: "According to the \
documents provided, it appears that it is probably sent weekly."
"""


class Reply(BaseModel):
    answer: str = Field(description="What the reader sees.")
    outcome: Literal["answered", "partial", "conflicting", "not_recorded"]
    evidence: list[Cited] = Field(description="The shortest quotes that show the answer, the most telling first.")
    missing: str = Field(description="One sentence on what a colleague would have to supply. Empty if answered.")
    question: str = Field(
        description="The question, reworded only if it cannot be understood without the conversation."
    )


def answer(member: Member, question: str, history: Sequence[Exchange], on_text: OnText | None) -> Answer:
    whole = followups.standing_alone(question, history)
    corrections = Corrections(member)
    passages = corrections.ahead_of(_with_neighbours(member, search(member, whole, limit=PASSAGES_SHOWN)))
    if not passages:
        return Answer(outcome=Outcome.NOT_RECORDED, text=NOT_RECORDED, question=whole)
    reply = complete(member.workspace, _prompt(member, question, history, passages, corrections), on_text)

    cited = (cite(passage, quote) for passage, quote in checked(reply.evidence, passages))
    evidence = distinct(found for found in cited if found)
    outcome = Outcome(reply.outcome) if reply.answer.strip() else Outcome.NOT_RECORDED
    understood = (reply.question.strip() or whole) if history else question
    if outcome == Outcome.NOT_RECORDED:
        return Answer(outcome=outcome, text=NOT_RECORDED, missing=reply.missing, question=understood)
    invented = any(not checked([citation], passages) for citation in reply.evidence)
    return Answer(
        outcome=outcome,
        text=reply.answer,
        evidence=evidence,
        missing="" if outcome == Outcome.ANSWERED else reply.missing,
        question=understood,
        unsupported=invented or not evidence,
    )


def _prompt(
    member: Member, question: str, history: Sequence[Exchange], passages: list[Passage], corrections: Corrections
) -> Prompt[Reply]:
    replaced = superseded_files(member, question)
    items = [Item.of_passage(passage, **_about(passage, replaced, corrections)) for passage in passages]
    earlier = [Item(f"Asked: {past.question}\nAnswered: {past.answer}") for past in history[-EXCHANGES_SHOWN:]]
    rest = [Material("The conversation so far, which is not evidence", earlier)] if earlier else []
    rest.append(Material.of_text("The question", question))
    prompt = Prompt(
        step="ask",
        tier="quick",
        instructions=INSTRUCTIONS,
        task="Answer the question from the passages.",
        reply=Reply,
        streams="answer",
    )
    # These are search results, best first, so a small context simply takes fewer of them.
    for count in range(len(items), 0, -1):
        prompt = replace(prompt, own=[Material("Passages, the likeliest first", items[:count]), *rest])
        if fits(prompt):
            break
    return prompt


def _about(passage: Passage, replaced: dict[str, str], corrections: Corrections) -> dict[str, str]:
    place = "in_answer_to" if passage.is_spoken else "under"
    return {
        "source": passage.file,
        place: passage.heading,
        "superseded_by": replaced.get(passage.file, ""),
        "corrected_by": " ".join(passage_id(words) for _, words in corrections.to(passage)),
    }


def _with_neighbours(member: Member, passages: list[Passage]) -> list[Passage]:
    """A reason or an exception often stands in the paragraph before or after."""
    extended = list(passages)
    for passage in passages[:WITH_NEIGHBOURS]:
        if passage.document_id and passage.kind != "row":
            beside = (passage.ordinal - 1, passage.ordinal + 1)
            extended += visible_passages(member).filter(document=passage.document_id, ordinal__in=beside)
    return list(dict.fromkeys(extended))
