"""How surely a statement answers the question. Above zero, it may be offered as the answer.

The unit is the reader's logit. The weights were fitted on encyclopedia articles and on invented office folders.
"""

import math
import re

from core.search.answering.candidates import Candidate
from core.search.answering.matching import Matcher
from core.search.answering.question import Asked, Sought
from core.search.answering.shapes import has_shape, is_placeholder, misses_the_point
from core.search.encoders import Span
from core.search.similarity import same_question
from core.search.words import sentences

FIRM_NO = -5.0
RULED_OUT = -20.0
SAME_QUESTION = 15.0
# The reader learnt from long, full paragraphs. It is too doubtful of jottings, and of questions about "me" or "us".
TERSE_BELOW, FULL_FROM = 330, 520

_PERSONAL = re.compile(r"(?:^|^\w+ |\b[a-z]+,? |\. )I\b|\b(?:[Ww]e|[Mm]y|[Oo]ur|me|us)\b")
_CHECKABLE = (Sought.AMOUNT, Sought.DURATION, Sought.TIME, Sought.PERSON)
_WANTS_EXPLAINING = (Sought.REASON, Sought.ORIGIN)


def score(matcher: Matcher, candidate: Candidate, with_models: bool) -> float:
    if matcher.lacks_specifics(candidate.surroundings) and matcher.clashes(candidate.surroundings):
        return RULED_OUT
    as_text = _as_prose(matcher, candidate) if with_models else _by_words(matcher, candidate)
    if candidate.passage.is_spoken:
        return max(as_text, _as_reply(matcher, candidate))
    if not candidate.statement.is_row:
        return as_text
    as_row = _as_row(matcher, candidate)
    return (
        max(as_row, as_text) if candidate.statement.is_wordy and matcher.asked.sought is not Sought.FORMULA else as_row
    )


def _as_prose(matcher: Matcher, candidate: Candidate) -> float:
    if candidate.span is None or is_placeholder(matcher.asked.sought, candidate.statement.wording):
        return RULED_OUT
    terse = _terseness(matcher.asked, candidate)
    return terse * _as_jotting(matcher, candidate, candidate.span) + (1 - terse) * _as_paragraph(
        matcher, candidate, candidate.span
    )


def _as_paragraph(matcher: Matcher, candidate: Candidate, span: Span) -> float:
    """On its home ground, the reader's own score says more than its margin over "no answer" does."""
    sought = matcher.asked.sought
    total = min(span.score, 14) + 0.2 * candidate.rank + 2.75 * candidate.coverage - 14.0
    total += 2.95 * math.sqrt(min(matcher.weight_held(candidate.surroundings), 36))
    if not has_shape(sought, candidate.statement.wording):
        total -= 5
    elif sought in _CHECKABLE and not has_shape(sought, span.text):
        total -= 2.5
    total -= max(0.0, FIRM_NO - span.margin)  # However many words match, a firm "no answer" stands.
    return total - 3.6 * bool(matcher.lacking_names(candidate.surroundings))


def _as_jotting(matcher: Matcher, candidate: Candidate, span: Span) -> float:
    # Where the words match closely and the reader still doubts, paraphrase is no excuse.
    relevance = 0.2 * candidate.passage_rank + 0.3 * candidate.rank - 0.55 * max(candidate.rank, -3)
    total = span.margin + relevance + 7 * candidate.passage_coverage + 1.5 * candidate.statement.is_remark
    # A figure or a date can be seen to be one. Any words at all might pass for a thing.
    total += 3.4 if matcher.asked.sought in _CHECKABLE else 0
    return total - 4 * (candidate.coverage < 0.3 and candidate.rank < -8) - _objections(matcher, candidate)


def _by_words(matcher: Matcher, candidate: Candidate) -> float:
    if is_placeholder(matcher.asked.sought, candidate.statement.wording):
        return RULED_OUT
    return 14 * candidate.coverage + 4 * candidate.passage_coverage - 10.5 - _objections(matcher, candidate)


def _objections(matcher: Matcher, candidate: Candidate) -> float:
    """Ways in which a statement can be on the subject and still not be the answer."""
    asked, statement, span = matcher.asked, candidate.statement, candidate.span
    against = 0.0
    if not has_shape(asked.sought, statement.wording) and not _explains(asked, candidate):
        against += 10
    elif span and asked.sought in _CHECKABLE and not has_shape(asked.sought, span.text):
        against += 5
    if asked.priced and not any(matcher.names(term, candidate.surroundings) for term in asked.priced):
        against += 12
    if misses_the_point(asked.text, statement.wording, candidate.value):
        against += 12
    if asked.act and not matcher.strength(asked.act, statement.wording):
        against += 9
    if asked.sought is Sought.THING and asked.head and not matcher.strength(asked.head, candidate.surroundings):
        against += 2
    if not (span and span.margin > 0) and matcher.names_another_kind(statement.wording, candidate.surroundings):
        against += 4
    if matcher.lacks_specifics(candidate.surroundings):
        against += 6
    if matcher.lacking_names(candidate.surroundings):
        against += 4
    if span and matcher.mentions(span.text) > 0.9 and asked.sought is not Sought.YES_OR_NO:
        against += 4
    return against


def _explains(asked: Asked, candidate: Candidate) -> bool:
    """A comment gives a reason without saying "because"."""
    return asked.sought in _WANTS_EXPLAINING and candidate.statement.is_remark


def _as_row(matcher: Matcher, candidate: Candidate) -> float:
    asked, lookup = matcher.asked, candidate.lookup
    if not lookup or not lookup.field:
        return RULED_OUT
    if matcher.lacks_specifics(candidate.surroundings) or matcher.lacking_names(candidate.surroundings):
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
    # Where the row is certain and the column is not, the whole row is given.
    spelt_out = candidate.coverage >= 0.5 and any(matcher.mentions(key.value) == 1 for key in lookup.keys)
    named = bool(asked.names) or spelt_out
    row_is_enough = lookup.identified or (named and candidate.coverage >= 0.6)
    row_is_enough &= asked.sought in (Sought.AMOUNT, Sought.YES_OR_NO, Sought.TIME)
    # Any cell might pass for a place, so its heading has to say that it is one.
    unsure_of_column = lookup.fit < (0.45 if asked.sought is Sought.PLACE else 0.25) and not row_is_enough
    picked_out = 3 * lookup.identified + 2 * named
    if asked.sought is Sought.THING and asked.head and lookup.fit < 0.7:
        unsure_of_column |= not matcher.strength(asked.head, candidate.statement.wording)
    return 0.5 * candidate.rank + 9 * candidate.coverage + 6 * lookup.fit + picked_out - 6.2 - 7 * unsure_of_column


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
    explaining = asked.sought in _WANTS_EXPLAINING and sought_then & {*_WANTS_EXPLAINING, Sought.THING}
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
