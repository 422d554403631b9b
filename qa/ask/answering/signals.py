"""What can be observed about a statement as an answer. `weights.toml` says how much each observation counts."""

from core.language.terms import stem
from core.search.specifics import specifics
from qa.ask.answering.bands import is_within
from qa.ask.answering.candidates import Candidate
from qa.ask.answering.matching import Matcher
from qa.ask.answering.question import Sought
from qa.ask.answering.shapes import gives_what_is_sought, has_shape

Signals = dict[str, float]

CHECKABLE = (Sought.AMOUNT, Sought.DURATION, Sought.TIME, Sought.PERSON)
WANTS_EXPLAINING = (Sought.REASON, Sought.ORIGIN)
LOGITS = 4  # The models' scores are divided by this, so that every signal is of about one size.
FAR_FROM_EVERY_WORD = 0.45


def prose_signals(matcher: Matcher, candidate: Candidate) -> Signals:
    asked, statement, span = matcher.asked, candidate.statement, candidate.span
    explains = asked.sought in WANTS_EXPLAINING and (statement.is_remark or has_shape(asked.sought, statement.wording))
    signals: Signals = {
        "wrong_shape": not explains and not has_shape(asked.sought, statement.wording),
        "nothing_of_the_kind": not gives_what_is_sought(asked, statement.text),
        "lacks_the_act": bool(asked.act) and not matcher.strength(asked.act, statement.wording),
        "lacks_specifics": matcher.lacks_specifics(candidate.surroundings),
        "lacks_names": bool(matcher.lacking_names(candidate.surroundings)),
        "explains": explains,
        "is_bare_code": statement.is_code and not statement.is_remark,
        "is_checkable": asked.sought in CHECKABLE,
        "wants_a_method": asked.sought is Sought.METHOD,
        "wants_yes_or_no": asked.sought is Sought.YES_OR_NO,
    }
    if span:
        signals |= {
            "reader_score": min(max(span.score, -6), 14) / LOGITS,
            "passage_rank": candidate.passage_rank / LOGITS,
            "span_of_another_kind": not gives_what_is_sought(asked, span.text),
            "span_echoes_the_question": matcher.mentions(span.text) > 0.9 and asked.sought is not Sought.YES_OR_NO,
        }
    return _on_the_subject(matcher, candidate) | signals


def row_signals(matcher: Matcher, candidate: Candidate) -> Signals:
    asked, lookup = matcher.asked, candidate.lookup
    assert lookup and lookup.field
    return _on_the_subject(matcher, candidate) | {
        "column_fit": lookup.fit,
        "unsure_of_column": lookup.fit < 0.25,
        "column_named": matcher.mentions(lookup.field.label) if lookup.field.label else 0,
        "row_identified": lookup.identified,
        "row_spelt_out": any(
            matcher.mentions(key.value) == 1 or is_within(asked.text, key.value) for key in lookup.keys
        ),
        "row_named_by_first_cell": candidate.statement.fields[0] in lookup.keys,
        "one_of_many_records": _is_a_record(candidate) and not lookup.identified,
        "cell_of_another_kind": not gives_what_is_sought(asked, lookup.field.value, label=lookup.field.label),
        "wants_an_account": asked.sought in (*WANTS_EXPLAINING, Sought.METHOD, Sought.PLACE, Sought.YES_OR_NO),
    }


def _is_a_record(candidate: Candidate) -> bool:
    """A row that opens with an id or a date is one order, member or day among many."""
    return bool(specifics(candidate.statement.fields[0].value).keys() & {"id", "month"})


def _on_the_subject(matcher: Matcher, candidate: Candidate) -> Signals:
    asked, around = matcher.asked, candidate.surroundings
    signals: Signals = {
        "always": 1,
        "coverage": candidate.coverage,
        "words_in_common": min(matcher.weight_held(candidate.in_context), 20) / 10,
        "lacks_what_another_has": 2 * candidate.coverage_lost,
        "lacks_the_focus": bool(asked.focus) and not matcher.strength(asked.focus, around),
    }
    if likeness := candidate.likeness:
        closeness = {stem(word): close for word, close in likeness.words.items() if stem(word) in matcher.weights}
        met = {term: max(close, matcher.strength(term, around)) for term, close in closeness.items()}
        signals |= {
            "rank": candidate.rank / LOGITS,
            "likeness": 4 * likeness.whole,
            "least_closeness": 4 * min(met.values(), default=0),
            "words_unmet": sum(close < FAR_FROM_EVERY_WORD for close in met.values()),
        }
    return signals
