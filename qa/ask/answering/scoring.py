"""How surely a statement answers the question. Above zero, it may be offered as the answer.

The unit is the reader's logit. Full paragraphs are weighed as encyclopedia articles taught, and everything else by
`weights.toml`.
"""

import math
import re
import tomllib
from functools import cache
from pathlib import Path

from core.language.sentences import sentences
from core.search.meaning import Span
from core.search.similarity import same_question
from qa.ask.answering.bands import is_within
from qa.ask.answering.candidates import Candidate
from qa.ask.answering.matching import Matcher
from qa.ask.answering.question import Asked, Sought
from qa.ask.answering.shapes import (
    gives_what_is_sought,
    has_shape,
    is_placeholder,
    misses_the_point,
    only_names_the_step,
)
from qa.ask.answering.signals import CHECKABLE, WANTS_EXPLAINING, Signals, prose_signals, row_signals

FIRM_NO = -5.0
RULED_OUT = -20.0
SAME_QUESTION = 15.0
# The reader learnt from long, full paragraphs. It is too doubtful of jottings, and of questions about "me" or "us".
TERSE_BELOW, FULL_FROM = 330, 520

_PERSONAL = re.compile(r"(?:^|^\w+ |\b[a-z]+,? |\. )I\b|\b(?:[Ww]e|[Mm]y|[Oo]ur|me|us)\b")


def score(matcher: Matcher, candidate: Candidate) -> float:
    is_in_its_band = any(is_within(matcher.asked.text, field.value) for field in candidate.statement.fields)
    lacks_specifics = matcher.lacks_specifics(candidate.surroundings) and not is_in_its_band
    if lacks_specifics and matcher.clashes(candidate.surroundings):
        return RULED_OUT
    scores = [RULED_OUT]
    if candidate.passage.is_spoken:
        scores.append(_as_reply(matcher, candidate))
    if candidate.statement.is_row and not lacks_specifics:
        scores.append(_as_row(matcher, candidate))
    if candidate.statement.is_wordy and not (candidate.statement.is_row and matcher.asked.sought is Sought.FORMULA):
        scores.append(_as_prose(matcher, candidate))
    return max(scores)


def weigh(table: str, signals: Signals) -> float:
    return sum(weight * signals.get(name, 0) for name, weight in _weights()[table].items())


@cache
def _weights() -> dict[str, dict[str, float]]:
    return tomllib.loads(Path(__file__).with_name("weights.toml").read_text(encoding="utf-8"))


def _as_prose(matcher: Matcher, candidate: Candidate) -> float:
    if _cannot_answer(matcher, candidate):
        return RULED_OUT
    if candidate.is_by_words:
        return weigh("prose_by_words", prose_signals(matcher, candidate))
    if candidate.span is None:
        return RULED_OUT
    terse = _terseness(matcher.asked, candidate)
    as_jotting = weigh("prose", prose_signals(matcher, candidate))
    return terse * as_jotting + (1 - terse) * _as_paragraph(matcher, candidate, candidate.span)


def _cannot_answer(matcher: Matcher, candidate: Candidate) -> bool:
    """Ways in which a statement can be on the subject, and well worded, and still be no answer."""
    asked, wording = matcher.asked, candidate.statement.wording
    prices_something_else = asked.priced and not any(matcher.names(t, candidate.surroundings) for t in asked.priced)
    return bool(
        prices_something_else
        or (asked.measure in ("money", "phone") and not gives_what_is_sought(asked, candidate.statement.text))
        or is_placeholder(asked.sought, wording)
        or only_names_the_step(asked, wording)
        or misses_the_point(asked.text, wording, candidate.value)
    )


def _as_paragraph(matcher: Matcher, candidate: Candidate, span: Span) -> float:
    """On its home ground, the reader's own score says more than its margin over "no answer" does."""
    sought = matcher.asked.sought
    total = min(span.score, 14) + 0.2 * candidate.rank + 2.75 * candidate.coverage - 14.0
    total += 2.95 * math.sqrt(min(matcher.weight_held(candidate.surroundings), 36))
    if not has_shape(sought, candidate.statement.wording):
        total -= 5
    elif sought in CHECKABLE and not has_shape(sought, span.text):
        total -= 2.5
    total -= max(0.0, FIRM_NO - span.margin)  # However many words match, a firm "no answer" stands.
    return total - 3.6 * bool(matcher.lacking_names(candidate.surroundings))


def _as_row(matcher: Matcher, candidate: Candidate) -> float:
    asked, lookup = matcher.asked, candidate.lookup
    if not lookup or not lookup.field or matcher.lacking_names(candidate.surroundings):
        return RULED_OUT
    if asked.sought is Sought.FORMULA:
        named = max(
            matcher.mentions(field.label if field is lookup.field else field.value)
            for field in (lookup.field, *lookup.keys)
        )
        only_adds_up = lookup.field.formula.upper().startswith("=SUM") and "total" not in asked.terms
        return 14 * named + 8 * candidate.coverage + 2 * lookup.fit - 13 - only_adds_up
    if not lookup.keys and len(candidate.statement.fields) > 1:
        return RULED_OUT
    if asked.measure in ("money", "phone") and not gives_what_is_sought(asked, lookup.field.value):
        return RULED_OUT
    return weigh("row_by_words" if candidate.is_by_words else "row", row_signals(matcher, candidate))


def _as_reply(matcher: Matcher, candidate: Candidate) -> float:
    """A person's answer serves whoever asks what they were asked, even if it is a bare "Finance set it"."""
    asked, passage = matcher.asked, candidate.passage
    if candidate.statement.start or matcher.lacks_specifics(candidate.surroundings) or not passage.heading:
        return RULED_OUT
    if is_placeholder(asked.sought, passage.text) and len(sentences(passage.text)) == 1:
        return RULED_OUT
    if same_question(asked.text, passage.heading) and not matcher.lacking_names(candidate.surroundings):
        return SAME_QUESTION
    sought_then = Asked(passage.heading).all_sought
    explaining = asked.sought in WANTS_EXPLAINING and sought_then & {*WANTS_EXPLAINING, Sought.THING}
    if not (asked.sought in sought_then or explaining) or matcher.lacking_names(candidate.surroundings):
        return RULED_OUT
    # A number or id in common pins the subject down better than any word does.
    pinned = bool(asked.specifics.keys() & {"number", "id"})
    return 20 * (candidate.passage_coverage - 0.65) + 6 * pinned + 0.4 * candidate.passage_rank


def _terseness(asked: Asked, candidate: Candidate) -> float:
    """From 0, for an impersonal question about a full paragraph, to 1."""
    if _PERSONAL.search(asked.text) or candidate.statement.is_code:
        return 1.0
    return min(1.0, max(0.0, (FULL_FROM - len(candidate.passage.text)) / (FULL_FROM - TERSE_BELOW)))
