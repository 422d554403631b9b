"""Looking a value up by row and column."""

import re
from dataclasses import dataclass

from core.language.terms import stem, terms
from core.readers.rows import RowField
from core.search.similarity import closeness
from core.search.specifics import specifics
from qa.ask.answering.bands import is_within
from qa.ask.answering.matching import Matcher, terms_in
from qa.ask.answering.question import Sought
from qa.ask.answering.shapes import gives_what_is_sought, has_shape
from qa.ask.answering.statements import Statement

RARE = 3.3

_REMARKS = re.compile(
    r"\b(?:source|notes?|reason|why|comments?|remarks?|basis of|rationale|explanation)\b", re.IGNORECASE
)
_MOMENTS = re.compile(r"\b(?:date|day|time|when|due|deadline|week|month|year|period|frequency)\b", re.IGNORECASE)
_PEOPLE = re.compile(r"\b(?:name|contact|owner|by|lead|manager|who|person|responsible|to|approver|author)\b", re.I)
_PLAIN_LABELS = {stem(word) for word in ("value", "amount", "total", "figure", "name", "number", "details")}


@dataclass(frozen=True)
class Lookup:
    """The fields that the question names the row by, and the field that it asks for."""

    keys: tuple[RowField, ...]
    field: RowField | None
    fit: float  # How surely that field is the one asked for, from 0 to 1.
    identified: bool  # The question gives the row's own id, date or number.


def look_up(matcher: Matcher, row: Statement) -> Lookup:
    asked = matcher.asked
    keys = tuple(field for field in row.fields if _is_key(matcher, field, row))
    identified = any(asked.specifics.keys() & specifics(key.value).keys() for key in keys)
    if asked.sought is Sought.FORMULA:
        others = [field for field in row.fields if field.formula]
    else:
        others = [field for field in row.fields if field not in keys and field.value and _could_answer(matcher, field)]
    if not others:
        return Lookup(keys, None, 0.0, identified)

    named = terms_in(" ".join(key.value for key in keys))
    rest = [term for term in asked.terms if term not in named]
    labels = [field.label or "value" for field in others]
    near = closeness([_without(asked.text, keys)], labels)[0]
    fits = [_fit(matcher, field, rest, float(close)) for field, close in zip(others, near, strict=True)]
    best = max(
        range(len(others)), key=lambda position: round(fits[position], 1 if asked.sought is Sought.FORMULA else 3)
    )
    only_choice = len(others) == 1 and asked.sought is not Sought.THING
    least = (0.6 if len(row.fields) <= 3 else 0.35) * only_choice
    return Lookup(keys, others[best], min(1.0, max(fits[best], least)), identified)


def _is_key(matcher: Matcher, field: RowField, row: Statement) -> bool:
    if len(row.fields) == 1:
        return False
    if is_within(matcher.asked.text, field.value):
        return True
    if held := specifics(field.value):
        wanted = matcher.asked.specifics
        if all(values <= wanted.get(kind, set()) for kind, values in held.items()):
            # A small number may be in any cell by chance, so its column must be named too.
            by_chance = held.keys() == {"number"} and len(field.value) < 4 and field != row.fields[0]
            return not by_chance or matcher.mentions(field.label) > 0
        if len(terms_in(field.value)) < 2 or "id" in held:
            return False
    enough = 0.15 if field == row.fields[0] else 0.4  # The first cell usually names the row.
    telling = {term for term, weight in matcher.weights.items() if weight >= RARE} | matcher.asked.names
    return matcher.mentions(field.value) >= enough or bool(set(terms(field.value)) & telling)


def _could_answer(matcher: Matcher, field: RowField) -> bool:
    sought = matcher.asked.sought
    if sought in (Sought.REASON, Sought.ORIGIN):
        return bool(_REMARKS.search(field.label))
    if sought is Sought.PERSON:
        if act := matcher.asked.act:
            return bool(matcher.strength(act, f"{field.label} {field.value}")) and has_shape(sought, field.value)
        return has_shape(sought, field.value) and not specifics(field.value)
    if sought is Sought.METHOD:
        return len(field.value.split()) > 3
    if sought is Sought.DURATION:
        return has_shape(sought, f"{field.value} {field.label}") and has_shape(Sought.AMOUNT, field.value)
    if sought is Sought.TIME:
        return has_shape(sought, field.value) or bool(_MOMENTS.search(field.label))
    if sought is Sought.AMOUNT and "number" in terms_in(matcher.asked.text):
        return any(character.isdigit() for character in field.value)
    return has_shape(sought, field.value)


def _fit(matcher: Matcher, field: RowField, rest: list[str], closeness: float) -> float:
    sought = matcher.asked.sought
    if sought in (Sought.REASON, Sought.ORIGIN):
        return 0.8
    answered = sum(matcher.strength(term, field.label) for term in rest) / (len(rest) or 1)
    named = matcher.mentions(field.label)
    plain = terms_in(field.label) <= _PLAIN_LABELS or (sought is Sought.PERSON and bool(_PEOPLE.search(field.label)))
    fit = max(0.45 * named + 0.45 * answered, 0.4 * plain) + 0.5 * max(closeness, 0)
    return fit if gives_what_is_sought(matcher.asked, field.value, field.label) else fit / 2


def _without(question: str, keys: tuple[RowField, ...]) -> str:
    named = terms_in(" ".join(key.value for key in keys))
    return " ".join(word for word in question.split() if not terms_in(word) & named)
