"""Facts by the fitted judgements. Each keeps the leaver's own words."""

import re
from collections.abc import Iterator

from core.language.reasons import accounts_for
from core.language.sentences import sentences
from core.language.terms import terms
from core.language.timing import schedule_in
from core.models import Passage
from offboarding.interview.extraction.rows import duty_retimed, listed_apart, placed
from offboarding.interview.extraction.types import Clash, Exchange, Extraction, Lead, Statement
from offboarding.interview.items import BY_TOPIC
from offboarding.interview.language import vagueness
from offboarding.interview.language.clashes import NEGATION, clash
from offboarding.interview.language.clauses import Clause, clauses
from offboarding.interview.language.judges import REMARKS, Intent, intent_of
from offboarding.interview.language.stance import Stance, stance_of
from offboarding.interview.models import Category, Theme
from offboarding.job.fields import SCHEDULE, STORY, TRAPS
from offboarding.job.models import Kind
from qa.models import Question

LEADS: dict[str, tuple[str, str]] = {
    Kind.PERSON: ("person", "You mentioned {}, who is in none of the files. When would your successor need them?"),
    Kind.ACCESS: ("access", "You mentioned {}, which is in none of the files. Who can give your successor access?"),
}
BY_REMARK = {"trap": (Category.GOTCHA, Theme.RISKS), "reliance": (Category.STAKEHOLDER, Theme.DEPENDENCIES)}


def extract(exchange: Exchange) -> Extraction:
    answer = exchange.answer.text
    parts = [part for clause in _clauses_of(exchange) for part in listed_apart(clause, exchange)]
    statements = [statement_from(clause, exchange) for clause in parts]
    stated = [statement.quote for statement in statements if statement.stance == Stance.STATED]
    is_listing = exchange.is_open_ended and any(statement.rows for statement in statements)
    intent = Intent.NOT_AN_ISSUE if _denies_any_trouble(exchange) else intent_of(answer)
    names_who = exchange.topic in ("person", "access") and any(set(terms(answer)) & name for name in exchange.people)
    confidence, follow_up = (vagueness.HIGH, "") if is_listing or names_who else vagueness.weigh(answer, exchange.topic)
    return Extraction(
        intent=Intent.ANSWER if names_who and intent == Intent.CHATTER else intent,
        confidence=confidence,
        statements=statements,
        follow_up=follow_up,
        leads=list(_leads(statements, exchange)),
        clashes=list(_clashes(stated, exchange)),
        settles=[
            (other, words)
            for other in exchange.open_questions
            if (words := _words_that_settle(other, stated, exchange))
        ],
    )


def _clauses_of(exchange: Exchange) -> list[Clause]:
    """A change of mind about when is one statement. In a quick check, a “yes” before the fact is none."""
    answer = exchange.answer.text
    parts = clauses(answer)
    if exchange.fills == SCHEDULE and not any(duty_retimed(part.quote, exchange) for part in parts):
        rules = [rule for part in parts if (rule := schedule_in(part.quote))]
        if any(rule.differs_from(rules[0]) for rule in rules[1:]):
            return [Clause(answer, Stance.BELIEVED)]
    if exchange.turn.item:
        return [part for part in parts if intent_of(part.quote) != Intent.AGREED] or parts
    return parts


def _denies_any_trouble(exchange: Exchange) -> bool:
    """A bare “no” to “what went wrong?” is no story."""
    rest, denials = NEGATION.subn("", exchange.answer.text)
    return exchange.fills in (STORY, TRAPS) and denials > 0 and not terms(rest)


def statement_from(clause: Clause, exchange: Exchange) -> Statement:
    """An answer to a narrow question is filed by the question. Only an open one is filed by what it says."""
    usually = exchange.kind or "other"
    about = (
        REMARKS.judge(clause.quote, usually=usually, unless=0.85 if exchange.kind else 0.65)
        if exchange.is_open_ended
        else ""
    )
    category, theme = BY_REMARK.get(about) or BY_TOPIC.get(exchange.topic, BY_TOPIC["reason"])
    rows, goes_to = placed(clause, about, exchange) if clause.stance != Stance.UNSURE else ((), None)
    return Statement(
        key=exchange.subject,
        text=clause.text,
        quote=clause.quote,
        stance=clause.stance,
        category=category,
        theme=theme,
        alternatives=clause.alternatives,
        is_trade_off=clause.is_trade_off,
        is_ignorance=clause.is_ignorance,
        rows=rows,
        goes_to=goes_to,
    )


def _leads(statements: list[Statement], exchange: Exchange) -> Iterator[Lead]:
    if not exchange.is_open_ended and exchange.topic not in ("person", "access"):  # Or they have just said.
        for row in (row for statement in statements if statement.stance == Stance.STATED for row in statement.rows):
            need, question = LEADS[row.kind]
            yield Lead(row.title, question.format(row.title), need)


def _clashes(stated: list[str], exchange: Exchange) -> Iterator[Clash]:
    earlier_words = [
        (passage, each) for passage in exchange.related if passage.kind != "heading" for each in sentences(passage.text)
    ]
    for words in stated:
        if (card := duty_retimed(words, exchange)) and card.schedule:
            earlier = card.schedule.evidence[0]
            yield Clash(words, Passage.objects.get(pk=earlier["passage"]), earlier["quote"], "time")
            continue
        for passage, other in earlier_words:
            if (kind := clash(words, other, is_speech=passage.is_spoken)) and stance_of(other) == Stance.STATED:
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
