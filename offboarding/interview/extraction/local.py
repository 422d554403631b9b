"""Facts by rule. Each keeps the leaver's own words."""

import re
from collections.abc import Iterator

from core.language.reasons import accounts_for
from core.language.sentences import sentences
from core.language.terms import terms
from offboarding.interview.extraction.types import Clash, Exchange, Extraction, Lead, Statement
from offboarding.interview.language import vagueness
from offboarding.interview.language.clashes import clash
from offboarding.interview.language.clauses import Clause, clauses
from offboarding.interview.language.mentions import mentions, referral
from offboarding.interview.language.recurrence import recurring
from offboarding.interview.language.stance import Stance, only_ignorance, says_nothing
from offboarding.interview.language.topics import filed_under, key_for_wish
from offboarding.interview.models import Area
from qa.models import Question

LEADS = {
    "person": (
        "person",
        "You mentioned {}, who is in none of the files. Who are they, and when would your successor need them?",
    ),
    "system": (
        "access",
        "You mentioned the {}, which is in none of the files. Where is it, and how does your successor get in?",
    ),
    "process": (
        "steps",
        "You mentioned the {}, which is in none of the files. What does it involve, and when does it happen?",
    ),
}
OWN_WORK = re.compile(
    r"\b(?:I|we|you) (?!used|was|were|had\b)(?:\w+ly |always |also )?(?!\w+ed\b)[a-z]+", re.IGNORECASE
)


def extract(exchange: Exchange) -> Extraction:
    answer = exchange.answer.text
    parts = [clause for clause in clauses(answer) if not says_nothing(clause.quote)]
    statements = [statement_from(clause, exchange) for clause in parts]
    if (referral(answer) and not exchange.is_open_ended and exchange.topic not in ("person", "access")) or (
        parts and all(only_ignorance(clause.quote) for clause in parts)
    ):
        return Extraction(0, [statement for statement in statements if statement.stance == Stance.STATED])
    stated = [statement.quote for statement in statements if statement.stance == Stance.STATED]
    confidence, follow_up = vagueness.weigh(answer, exchange.topic, exchange.subject)
    if exchange.is_open_ended and re.fullmatch(
        r"(?:no|nope|none|nothing|nobody|no one)(?: \w+){0,3}\W*", answer, re.IGNORECASE
    ):
        confidence, follow_up = vagueness.HIGH, ""
    return Extraction(
        confidence=confidence,
        statements=statements,
        follow_up=follow_up,
        leads=list(_leads(stated)),
        clashes=list(_clashes(stated, exchange)),
        settles=[
            (other, words)
            for other in exchange.open_questions
            if (words := _words_that_settle(other, stated, exchange))
        ],
    )


def statement_from(clause: Clause, exchange: Exchange) -> Statement:
    category, theme = filed_under(clause.text, exchange.topic, is_open_ended=exchange.is_open_ended)
    is_routine = exchange.topic == Area.DUTIES
    duties = recurring(clause.text, is_routine=is_routine) if is_routine or OWN_WORK.search(clause.text) else []
    if not exchange.is_open_ended:  # "I redo them each August" needs its subject.
        duties = [
            duty._replace(name=f"{exchange.subject}: {duty.name[0].lower()}{duty.name[1:].split(',')[0]}")
            for duty in duties
        ]
    return Statement(
        key=key_for_wish(clause.quote) if clause.is_listed else exchange.subject,
        text=clause.text,
        quote=clause.quote,
        stance=clause.stance,
        category=category,
        theme=theme,
        alternatives=clause.alternatives,
        is_trade_off=clause.is_trade_off,
        duties=tuple(duties),
        people=_people(clause.text),
    )


def _people(text: str) -> tuple[str, ...]:
    named = [mention.name for mention in mentions(text) if mention.kind == "person"]
    return tuple(named or filter(None, [referral(text)]))


def _leads(stated: list[str]) -> Iterator[Lead]:
    found = [mention for words in stated for mention in mentions(words) if mention.kind in LEADS]
    for mention in sorted(found, key=lambda mention: list(LEADS).index(mention.kind)):
        need, question = LEADS[mention.kind]
        yield Lead(mention.name, question.format(mention.name), need)


def _clashes(stated: list[str], exchange: Exchange) -> Iterator[Clash]:
    earlier = [
        (passage, clause.quote)
        for passage in exchange.related
        for clause in clauses(passage.text)
        if clause.stance == Stance.STATED
    ]
    for words in stated:
        for passage, other in earlier:
            if kind := clash(words, other):
                yield Clash(words, passage, other, kind)
                break


def _words_that_settle(other: Question, stated: list[str], exchange: Exchange) -> str:
    """An answer settles another question when it explains that one's value, or the same value for the same thing."""
    if other.need not in ("reason", "override") or len(other.value) < 3 or not re.search(r"\d", other.value):
        return ""
    if other.value == exchange.value and other.need == exchange.topic:
        is_alike = len(set(terms(other.subject)) & set(terms(exchange.subject))) >= 2
        return next((words for words in sentences(exchange.answer.text) if words in stated), "") if is_alike else ""
    names_it = re.compile(rf"(?<![\w.]){re.escape(other.value)}(?!\.?\w)")
    return next((words for words in stated if names_it.search(words) and accounts_for(words)), "")
