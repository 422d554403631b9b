"""How surely a statement answers the question. Above zero, it may be offered as the answer.

The unit is the reader's logit. The weights were fitted on encyclopedia articles and on invented office folders.
"""

import re

from core.search.answering.candidates import Candidate
from core.search.answering.matching import Matcher
from core.search.answering.question import Asked, Sought
from core.search.answering.shapes import has_shape, is_placeholder
from core.search.similarity import same_question
from core.search.words import sentences

UNREAD = -12.0
RULED_OUT = -20.0
SAME_QUESTION = 15.0
# The reader learnt from long, full paragraphs. It is too doubtful of jottings, and of questions about "me" or "us".
TERSE_BELOW, FULL_FROM = 330, 520
TERSE_ALLOWANCE = 6.5

_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|me|us)\b")
_WANTS_EXPLAINING = (Sought.REASON, Sought.ORIGIN)


def score(matcher: Matcher, candidate: Candidate, with_models: bool) -> float:
    if matcher.lacks_specifics(candidate.surroundings) and matcher.clashes(candidate.surroundings):
        return RULED_OUT
    scores = [_as_prose(matcher, candidate) if with_models else _by_words(matcher, candidate)]
    if candidate.statement.is_row:
        scores = [_as_row(matcher, candidate, with_models), *(scores if candidate.statement.is_wordy else [])]
    if candidate.passage.is_spoken:
        scores.append(_as_reply(matcher, candidate))
    return max(scores)


def _as_prose(matcher: Matcher, candidate: Candidate) -> float:
    asked, span = matcher.asked, candidate.span
    margin = max(span.margin, UNREAD) if span else UNREAD
    total = margin + 0.2 * candidate.passage_rank + 0.3 * candidate.rank + 7 * candidate.passage_coverage - 5.5
    allowance = TERSE_ALLOWANCE * _terseness(asked, candidate)
    # Where the words match closely and the reader still doubts, paraphrase is no excuse.
    total += allowance - allowance / TERSE_ALLOWANCE * 0.55 * max(candidate.rank, -3)
    return total - _objections(matcher, candidate)


def _by_words(matcher: Matcher, candidate: Candidate) -> float:
    return 14 * candidate.coverage + 4 * candidate.passage_coverage - 10.5 - _objections(matcher, candidate)


def _objections(matcher: Matcher, candidate: Candidate) -> float:
    """Ways in which a statement can be on the subject and still not be the answer."""
    asked, statement, span = matcher.asked, candidate.statement, candidate.span
    terse = _terseness(asked, candidate)
    firm = 4 + 6 * terse
    against = 0.0
    if not has_shape(asked.sought, statement.wording) and not _explains(asked, candidate):
        against += firm
    elif span and asked.sought not in _WANTS_EXPLAINING and not has_shape(asked.sought, span.text):
        against += 2 + 3 * terse
    if asked.act and not matcher.strength(asked.act, statement.wording):
        against += 6 * terse
    if matcher.lacks_specifics(candidate.surroundings):
        against += 6 * terse
    if matcher.lacking_names(candidate.surroundings):
        against += 1.5 + 2.5 * terse
    if span and matcher.mentions(span.text) > 0.9 and asked.sought is not Sought.YES_OR_NO:
        against += 4 * terse
    if is_placeholder(asked.sought, statement.wording):
        against -= RULED_OUT
    return against


def _explains(asked: Asked, candidate: Candidate) -> bool:
    """A comment gives a reason without saying "because"."""
    return asked.sought in _WANTS_EXPLAINING and candidate.statement.is_remark


def _as_row(matcher: Matcher, candidate: Candidate, with_models: bool) -> float:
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
        return 14 * named + 8 * candidate.coverage + 2 * lookup.fit - 14
    if not lookup.keys and len(candidate.statement.fields) > 1:
        return RULED_OUT
    unsure_of_column = lookup.fit < 0.25 and not (lookup.identified and asked.sought is not Sought.THING)
    picked_out = 3 * lookup.identified + 2 * bool(asked.names)
    rank = candidate.rank if with_models else -2
    return 0.5 * rank + 9 * candidate.coverage + 6 * lookup.fit + picked_out - 6.2 - 7 * unsure_of_column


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
