"""The rows that a question picks out: by a value that it names, a period, or a comparison."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from core.language.quantities import CalendarPart, periods, quantities
from core.language.terms import terms
from core.readers.grid import EPOCH
from core.search.synonyms import synonyms
from core.tables import Column, Condition, Table
from qa.ask.answering.asked import BY_SYNONYM, Asked, resembles, terms_in
from qa.ask.answering.tables.bands import bounds_before, is_within

SMALL_TABLE = 30
_YEAR = r"(?:19|20)\d\d"
_YEARS = re.compile(rf"({_YEAR}) ?(?:to|through|until|[-–]) ?(?:FY ?)?({_YEAR})|between ({_YEAR}) and ({_YEAR})", re.I)


@dataclass(frozen=True)
class Match:
    condition: Condition
    terms: frozenset[str]  # Of the question, those that it accounts for.
    completeness: float  # The share of the value that the question spells out.


def years_within(question: str) -> set[str]:
    """In "2020 to 2022", 2021 too."""
    ends = ([int(year) for year in match.groups() if year] for match in _YEARS.finditer(question))
    return {str(year) for first, last in ends for year in range(first, last + 1)}


def matches_in(asked: Asked, table: Table) -> list[Match]:
    """Every way in which some words of the question pick out rows. Several may use the same words."""
    return [*_by_period(asked, table), *_by_value(asked, table), *_by_band(asked, table)]


def comparison(asked: Asked, column: Column) -> Match | None:
    for amount in (found for found in quantities(asked.text) if not found.when):
        if bounds := bounds_before(asked.text[: amount.start], amount.value):
            opening, low, high = bounds
            words = f"{opening} {amount.text}"
            return Match(Condition(column=column.number, low=low, high=high, words=words), frozenset(terms(words)), 1)
    return None


def chosen(asked: Asked, table: Table, matches: list[Match], taken: set[str], context: set[str]) -> list[Match]:
    """The matches that account for most of the words that are not taken, each word once. One column's are joined."""

    def worth(match: Match) -> float:
        heading = asked.met_in(table.columns[match.condition.column].name).keys() - taken
        is_label = match.condition.column == table.label
        return (
            asked.weight_of(match.terms - taken) * (0.5 + match.completeness)
            + asked.weight_of(heading)
            + 0.1 * is_label
        )

    by_column: dict[int, Match] = {}
    used = set(taken)
    for match in sorted(matches, key=worth, reverse=True):
        fresh, column = match.terms - used, match.condition.column
        # Part of a value must be told by words that neither ask the question nor name the table.
        telling = fresh if match.completeness == 1 else {t for t in fresh - context if asked.weights.get(t, 2) > 1.5}
        earlier = by_column.get(column)
        if not telling or (earlier and not (match.condition.values and earlier.condition.values)):
            continue
        if earlier and match.completeness < earlier.completeness:
            continue
        used |= match.terms
        if earlier:
            joined = Condition(column=column, values=earlier.condition.values + match.condition.values)
            match = Match(joined, earlier.terms | match.terms, earlier.completeness)
        by_column[column] = match
    return list(by_column.values())


def _by_value(asked: Asked, table: Table) -> Iterator[Match]:
    wanted = {
        other: term for term in asked.words.keys() - asked.only_asking for other in synonyms(term) if other.isalpha()
    }
    wanted |= {_plain(term): term for term in [*asked.words, *years_within(asked.text)]}
    groups: dict[tuple[int, frozenset[str]], dict[str, float]] = defaultdict(dict)
    beginnings = [term[: max(4, len(term) - 2)] if term.isalpha() else term for term in wanted]
    for number, text, _ in table.values_like([*beginnings, *re.findall(r"\d[\d,]+\d", asked.text)]):
        column, held = table.columns[number], set(map(_plain, terms_in(text)))
        met = {own: term for own in held for plain, term in wanted.items() if own == plain or resembles(own, plain)}
        is_named = number == table.label or asked.met_in(column.name) or re.fullmatch(_YEAR, text)
        is_a_figure = not any(map(str.isalpha, text))
        # A small number may be in any cell by chance, so its column must be named too.
        if met and column.kind != "date" and (is_named or not is_a_figure or len(text) > 4):
            share = len(met) / len(held)
            by_synonym = any(own in synonyms(term) for own, term in met.items())
            if share == 1 or not (is_a_figure or by_synonym):
                groups[number, frozenset(met.values())][text] = share * (BY_SYNONYM if by_synonym else 1)
    for (number, met_terms), values in groups.items():
        exact = [text for text in values if met_terms <= terms_in(text)] or list(values)  # Harris is not Harrison.
        whole = [text for text in exact if values[text] == 1] or exact
        completeness = max(values[text] for text in whole)
        yield Match(Condition(column=number, values=tuple(whole)), met_terms, completeness)


def _by_period(asked: Asked, table: Table) -> Iterator[Match]:
    named = periods(asked.text)
    for column in (column for column in table.columns.values() if column.kind == "date" and named):
        latest = date.fromordinal(EPOCH.toordinal() + int(table.span(column.number)[1] or 0))
        ends = [day for found in named if found.when for day in _days_of(found.when, latest)]
        low, high = (day.toordinal() - EPOCH.toordinal() for day in (min(ends), max(ends)))
        words = asked.text[named[0].start : named[-1].end]
        condition = Condition(column=column.number, low=low, high=high + 0.99999, words=f"in {words}")
        yield Match(condition, frozenset(term for found in named for term in terms_in(found.text)), 1)


def _days_of(period: CalendarPart, latest: date) -> tuple[date, date]:
    """With no year, it is the last such period that the table reaches."""
    month = period.month or (3 * period.quarter - 2 if period.quarter else 6 * (period.half or 1) - 5)
    year = period.year or latest.year - (month > latest.month)
    first = date(year, month, 1)
    last = CalendarPart(year, period.half, period.quarter, period.month).last_day() or first
    day = first.replace(day=min(period.day, last.day)) if period.day else None
    return day or first, day or last


def _by_band(asked: Asked, table: Table) -> Iterator[Match]:
    amounts = frozenset(term for found in quantities(asked.text) if not found.when for term in terms(found.text))
    if amounts and len(table.rows) <= SMALL_TABLE:
        for text in table.values_of(table.label):
            if is_within(asked.text, text):
                yield Match(Condition(column=table.label, values=(text,)), amounts, 1)


def _plain(term: str) -> str:
    """2.50 is 2.5, and FY2024 is 2024."""
    term = re.sub(rf"^fy(?={_YEAR}$)", "", term)
    return term.rstrip("0").rstrip(".") if "." in term else term
