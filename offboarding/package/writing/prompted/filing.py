"""Knowledge entries: each answer gets its heading, category and place, and what it means for the successor."""

from typing import Literal

from django.utils.text import Truncator
from pydantic import BaseModel, Field

from core.language.quotes import squeeze
from core.llm import Material, Prompt, complete_all, in_parts
from offboarding.handovers.briefing import briefing
from offboarding.package.content import Entry, Part, Severity
from offboarding.package.sources import Sources
from offboarding.package.writing import placing
from offboarding.package.writing.entry_text import heading
from offboarding.package.writing.prompted.shared import READER, SEVERITY, STAKES

INSTRUCTIONS = f"""\
{READER}

You are given one thing that a person explained, with the question and what the files show. Their words are printed \
as they are. You file them: give a heading, a category and the part of the package where the successor would look.

A good heading is a short noun phrase that names the thing, such as "The 8% uplift on winter prices". A poor one is \
general ("Pricing note") or a sentence.

Add advice only where the words imply something for the successor to do and do not already say it: "Work it out again \
from this year's figures before relying on it." It is shown as assumed. It never repeats the answer, adds a fact or a \
figure, or makes a guess sound certain. Most answers need none."""


class Filing(BaseModel):
    heading: str
    category: Literal[
        "decision_rationale",
        "manual_override_rule",
        "workflow_step",
        "gotcha_or_failure_mode",
        "stakeholder_constraint",
    ]
    part: Literal["decisions", "overrides", "how-to", "people", "systems", "risks", "job", "open-items"] = Field(
        description="'job' is for what the job is for; 'people' is for who to go to."
    )
    severity: Severity = Field(description=SEVERITY)
    advice: str = Field(description="One sentence addressed to the successor, or empty.")


def filed(sources: Sources, answers: list[Entry]) -> list[Entry]:
    """A call for each, so that an unchanged answer is not paid for again and no answer can leak into another."""
    movable = [answer for answer in answers if answer.part != Part.FAQ and (answer.context or not answer.row)]
    prompts = [(answer, part) for answer in movable for part in in_parts(_prompt(sources, answer))]
    replies = complete_all(sources.handover.workspace, [prompt for _, prompt in prompts])
    filings = {answer.key: reply for (answer, _), reply in reversed(list(zip(prompts, replies, strict=True)))}
    return [_as_filed(sources, answer, filings[answer.key]) if answer.key in filings else answer for answer in answers]


def _prompt(sources: Sources, answer: Entry) -> Prompt[Filing]:
    asked = (sources.words[item.passage].heading for item in answer.evidence if item.spoken)
    return Prompt(
        step="knowledge_entry",
        instructions=INSTRUCTIONS,
        shared=[briefing(sources.handover)],
        own=[
            Material.of_text("The question", next(asked, answer.title)),
            Material.of_text("What the files show", answer.context.text if answer.context else ""),
            Material.of_text("The answer", answer.text),
        ],
        task="File this answer.",
        reply=Filing,
    )


def _as_filed(sources: Sources, answer: Entry, filing: Filing) -> Entry:
    part = Part(filing.part)
    title, advice = Truncator(heading(filing.heading)).chars(100), squeeze(filing.advice)
    question = sources.questions.get(answer.question_id or 0)
    changes = {
        "part": part,
        "topic": placing.topic_of(question, part),
        "title": title or answer.title,
        "category": filing.category,
        "stake": STAKES[filing.severity],
        "advice": advice,
    }
    if answer.row:  # The map has given it a place.
        changes = {name: changes[name] for name in ("category", "stake", "advice", *["title"] * bool(answer.topic))}
    return answer.model_copy(update=changes)
