"""Where on the job map a statement belongs. A title is a name, or the whole of what was said."""

import re

from core.language.terms import terms
from core.language.timing import recurrence_in, schedule_in, without_timing
from offboarding.findings.names import kinds_of, names_in
from offboarding.interview.extraction.types import Exchange, NewRow
from offboarding.interview.language.clashes import is_about
from offboarding.interview.language.clauses import Clause
from offboarding.interview.language.judges import REMARKS
from offboarding.interview.language.stance import Stance
from offboarding.job.cards import Card
from offboarding.job.fields import NOTES, SCHEDULE, STEPS, TITLE
from offboarding.job.models import Kind

WORDS_IN_A_TITLE = {Kind.DUTY: 18, Kind.OPEN_ITEM: 30, Kind.ACCESS: 12, Kind.PERSON: 4}
BETWEEN = re.compile(r"[,;]\s+(?:and\s+)?")


def listed_apart(clause: Clause, exchange: Exchange) -> list[Clause]:
    """Asked for a list, people put commas between its items: short ones, or ones that each say when."""
    pieces = BETWEEN.split(clause.quote.rstrip("."))
    if exchange.kind == Kind.DUTY and all(map(_is_a_timed_duty, joined := re.split(" and ", clause.quote.rstrip(".")))):
        pieces = joined if len(joined) > len(pieces) else pieces
    if not exchange.kind or clause.stance != Stance.STATED or len(pieces) < 2:
        return [clause]
    are_labels = len(pieces) > 2 and all(len(piece.split()) <= 4 for piece in pieces)
    are_duties = exchange.kind == Kind.DUTY and all(map(_is_a_timed_duty, pieces))
    is_one_schedule = len(pieces) > 1 and any(schedule_in(piece) and len(piece.split()) == 1 for piece in pieces)
    is_a_list = (are_labels or are_duties) and not is_one_schedule
    return [Clause(piece, clause.stance) for piece in pieces] if is_a_list else [clause]


def _is_a_timed_duty(words: str) -> bool:
    return bool(schedule_in(words) and terms(without_timing(words)))


def placed(clause: Clause, about: str, exchange: Exchange) -> tuple[tuple[NewRow, ...], tuple[Card, str] | None]:
    """The rows that it names or adds, and the duty that it belongs to if that is not the question's."""
    kinds = {name: kind for name, (kind, _) in kinds_of(names_in(clause.quote)).items()}
    wanted = ("person", "team") if about == Kind.PERSON else ("person",)
    people = [NewRow(Kind.PERSON, name) for name, kind in kinds.items() if kind in wanted]
    systems = [NewRow(Kind.ACCESS, name) for name, kind in kinds.items() if kind == "system"]
    if card := duty_retimed(clause.quote, exchange):
        return (), (card, SCHEDULE)
    if about in (Kind.PERSON, Kind.ACCESS) and (named := people if about == Kind.PERSON else systems):
        is_bare = len(terms(clause.quote)) <= len(terms(" ".join(row.title for row in named)))
        first = named[0]._replace(field=TITLE if is_bare and len(named) == 1 else "purpose")
        return (first, *(row for row in (*people, *systems) if row != named[0])), None
    is_new = about == Kind.OPEN_ITEM or (about == Kind.DUTY and not recurrence_in(clause.quote))
    if exchange.is_open_ended and not is_new and (card := _duty_named(clause.quote, exchange)):
        field = "traps" if about == "trap" else SCHEDULE if about == Kind.DUTY else NOTES
        return (*people, *systems), (card, field)
    if about in Kind.values and len(clause.quote.split()) <= WORDS_IN_A_TITLE[Kind(about)]:
        return (NewRow(about, clause.text, TITLE), *people, *systems), None
    return (*people, *systems), None


def duty_retimed(words: str, exchange: Exchange) -> Card | None:
    """The duty that these words give another schedule than the map has. A step or a warning may have its own day."""
    said = recurrence_in(words) if exchange.fills not in (STEPS, SCHEDULE) else None
    card = _duty_named(words, exchange) if said and REMARKS.judge(words, usually=Kind.DUTY) != "trap" else None
    return card if said and card and card.recurs and said.differs_from(card.recurs) else None


def _duty_named(words: str, exchange: Exchange) -> Card | None:
    named = [card for card in exchange.duties if is_about(words, card.row.title)]
    return named[0] if len(named) == 1 else None
