"""Facts by a model. Code checks every quote, and never lets a fact be surer than the words that it came from."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from core.language.quotes import squeeze
from core.language.terms import terms
from core.language.timing import recurrence_in
from core.llm import Cited, Item, Material, Prompt, checked, complete_all, in_parts, passage_id
from offboarding.interview.extraction import local
from offboarding.interview.extraction.types import Clash, Exchange, Extraction, Lead, NewRow, Statement
from offboarding.interview.language import vagueness
from offboarding.interview.language.clashes import NEGATION
from offboarding.interview.language.clauses import Clause, as_sentence, clauses
from offboarding.interview.language.judges import Intent
from offboarding.interview.language.stance import Stance
from offboarding.interview.models import Category, Theme
from offboarding.job.fields import NOTES, SCHEDULE
from offboarding.job.models import Kind

INSTRUCTIONS = """\
You take notes in an interview with someone who is leaving their job. Their successor will act on your notes in three
months' time, with nobody to ask, so a guess recorded as a fact does more harm than a gap.

First say what the reply is doing. It is an answer if it tells a successor anything, however briefly. Otherwise the
speaker is confused by the question, will answer later, does not know, wants to skip, is only chatting, points to
someone else, says that the matter is not an issue, says that it is the same as the last one, or agrees
with a list.

Split an answer into facts, one for each thing that could be true or false by itself. Keep the speaker's own words,
figures and names; change only what is needed for the fact to stand alone, such as a pronoun. Add nothing from the files
or from your own knowledge. "We want cheap storage, maybe on site or in the cloud, and quick restores without extra
staff" is one stated fact, one unsure fact with two alternatives, and one implied trade-off between two aims.

Confidence is high when the successor could act on the answer, medium when one thing that they need is vague or missing,
low when it says almost nothing, and none when the speaker does not know. The speaker has little patience: a short,
definite answer is high. A good follow-up asks for the one missing thing and quotes their vague word ("You said 'too
high'. Above what figure?"). A poor one asks them to elaborate, or asks two things.

Report a contradiction only where both claims are about the same thing, in the same place and period, and cannot both
hold. A change over time or an exception is none."""


class RowReply(BaseModel):
    kind: Literal["duty", "person", "access", "open_item"]
    title: str = Field(description="A name, or what is done in a few of their words: 'Send the stock report'.")


class FactReply(BaseModel):
    key: str = Field(description="What it settles, in one to four words.")
    text: str = Field(description="The fact as one sentence, with any hedge left in.")
    quote: str = Field(description="The words of the answer that say it, copied exactly.")
    stance: Literal["stated", "believed", "trade_off", "unsure"]
    alternatives: list[str] = Field(
        description="The options of an unsure fact or the two aims of a trade-off; else none."
    )
    category: Category
    theme: Theme
    rows: list[RowReply] = Field(
        description="What it adds to the map of the job, its main subject first: recurring work, a person whom the "
        "successor may need, an account or key, or unfinished work."
    )


class LeadReply(BaseModel):
    name: str = Field(description="A person, system or process, spelt as in the answer.")
    question: str = Field(description="One short question that gets what the successor needs about it.")
    need: Literal["person", "access", "steps"]


class ClashReply(BaseModel):
    quote: str = Field(description="The words of this answer, copied exactly.")
    against: Cited
    kind: Literal["scope", "time", "priority", "policy"]


class SettledReply(BaseModel):
    question: str = Field(description="The id of another open question that this answer fully answers.")
    quote: str = Field(description="The words of the answer that do, copied exactly.")


class Notes(BaseModel):
    intent: Intent
    facts: list[FactReply]
    confidence: Literal["high", "medium", "low", "none"]
    follow_up: str = Field(description="Empty unless confidence is medium or low.")
    unexplained: list[LeadReply] = Field(description="What the answer brings up but does not explain.")
    contradictions: list[ClashReply]
    settles: list[SettledReply]


CONFIDENCE = {"high": vagueness.HIGH, "medium": vagueness.MEDIUM, "low": vagueness.LOW, "none": 0.0}
STANCES = {"stated": Stance.STATED, "believed": Stance.BELIEVED, "trade_off": Stance.BELIEVED, "unsure": Stance.UNSURE}


def extract(exchange: Exchange) -> Extraction:
    others = {f"q{question.pk}": question for question in exchange.open_questions}
    prompt = Prompt(
        step="interview.extract",
        tier="quick",
        instructions=INSTRUCTIONS,
        own=[
            Material.of_passages("Earlier answers, and what the files say on this matter", exchange.related),
            Material.of_texts("Other open questions", {name: question.text for name, question in others.items()}),
            Material(
                "The question, and what it is about", [Item(text) for text in (exchange.question, *exchange.quotes)]
            ),
            Material.of_passages("The answer", [exchange.answer]),
        ],
        task="Take notes on the answer.",
        reply=Notes,
    )
    replies = complete_all(exchange.workspace, in_parts(prompt))
    parts = clauses(exchange.answer.text)
    facts = [found for reply in replies for fact in reply.facts if (found := _statement(fact, parts, exchange))]
    noted = {found.quote: found for found in facts if not any(_repeats(found, other) for other in facts)}
    # Whatever the model passed over is kept in the leaver's own words.
    missed = [
        local.statement_from(part, exchange)
        for part in parts
        if not any(_overlap(part.quote, quote) for quote in noted)
    ]
    notes = max(replies, key=lambda reply: CONFIDENCE[reply.confidence])
    return Extraction(
        intent=notes.intent,
        confidence=CONFIDENCE[notes.confidence],
        statements=sorted(
            [*noted.values(), *missed], key=lambda found: squeeze(exchange.answer.text).find(squeeze(found.quote))
        ),
        follow_up=notes.follow_up.strip() or vagueness.ask_for_more(exchange.answer.text, exchange.topic),
        leads=[
            Lead(name, lead.question, lead.need)
            for lead in notes.unexplained
            if lead.question and (name := _said(lead.name, exchange))
        ],
        clashes=[
            Clash(words, passage, quote, found.kind)
            for reply in replies
            for found in reply.contradictions
            for passage, quote in checked([found.against], exchange.related)
            if (words := _said(found.quote, exchange))
        ],
        settles=[
            (others[found.question], words)
            for reply in replies
            for found in reply.settles
            if found.question in others and (words := _said(found.quote, exchange))
        ],
    )


def _said(quote: str, exchange: Exchange) -> str:
    found = checked([Cited(passage=passage_id(exchange.answer), quote=quote)], [exchange.answer])
    return found[0][1] if found else ""


def _overlap(one: str, other: str) -> bool:
    one, other = (squeeze(text).strip(" .") for text in (one, other))
    return one in other or other in one


def _repeats(fact: Statement, other: Statement) -> bool:
    return fact.quote != other.quote and fact.stance == other.stance and set(terms(fact.text)) < set(terms(other.text))


def _statement(fact: FactReply, parts: list[Clause], exchange: Exchange) -> Statement | None:
    """None where the leaver never said it."""
    quote = _said(fact.quote, exchange)
    sources = [part for part in parts if quote and _overlap(part.quote, quote)]
    if not sources:
        return None
    stance = min(STANCES[fact.stance], *(part.stance for part in sources))
    spoken = " ".join(part.text for part in sources)
    is_faithful = stance == STANCES[fact.stance] and _is_faithful(fact.text, spoken, exchange)
    return replace(
        local.statement_from(sources[0], exchange),
        key=fact.key.strip()[:80] or exchange.subject,
        text=as_sentence(fact.text) if is_faithful else spoken,
        quote=quote if is_faithful or len(sources) > 1 else sources[0].quote,
        stance=stance,
        category=fact.category,
        theme=fact.theme,
        alternatives=tuple(filter(None, fact.alternatives[:3]))
        if len(fact.alternatives) > 1
        else sources[0].alternatives,
        is_trade_off=fact.stance == "trade_off" or sources[0].is_trade_off,
        rows=tuple(_rows(fact, spoken, exchange)),
    )


def _rows(fact: FactReply, spoken: str, exchange: Exchange) -> Iterator[NewRow]:
    """A row goes on the map as the leaver's word, so its title must be in their words."""
    heard = set(terms(f"{spoken} {exchange.question} {exchange.subject}"))
    for row in fact.rows:
        named = set(terms(row.title))
        if 2 * len(named & heard) >= len(named) > 0 and all(term.isalpha() for term in named - heard):
            about = {Kind.DUTY: SCHEDULE if recurrence_in(spoken) else NOTES, Kind.OPEN_ITEM: "state"}
            is_subject = row is fact.rows[0] and (exchange.is_open_ended or (row.kind == "duty" and not exchange.fills))
            yield NewRow(row.kind, row.title.strip(), about.get(Kind(row.kind), "purpose") if is_subject else "")


def _is_faithful(text: str, spoken: str, exchange: Exchange) -> bool:
    """A restatement may borrow its subject from the question, but brings no figure of its own and keeps its "not"."""
    written, allowed = set(terms(text)), set(terms(f"{exchange.answer.text} {exchange.question} {exchange.subject}"))
    added = written - allowed
    same_sign = bool(NEGATION.search(text)) == bool(NEGATION.search(spoken))
    return (
        bool(written & set(terms(spoken)))
        and same_sign
        and len(added) <= len(written) / 5
        and all(term.isalpha() for term in added)
    )
