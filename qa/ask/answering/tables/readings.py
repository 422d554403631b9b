"""Running the likeliest queries, and the signs of which one the question meant."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from core.language.names import FULL_NAME, NAME_WORD
from core.language.quantities import quantities
from core.language.terms import terms
from core.search import meaning
from core.tables import Operation, Query, Result
from qa.ask.answering.asked import Asked, terms_in
from qa.ask.answering.sureness import Signs, add_standing, sureness_of
from qa.ask.answering.tables.conditions import Match
from qa.ask.answering.tables.picking import pick_from
from qa.ask.answering.tables.queries import EXTREMES, Linked
from qa.ask.answering.tables.shelf import Shelved
from qa.ask.answering.tables.working import figure_in_words, query_in_words

READINGS_KEPT = 12
QUERIES_RUN = 40
ROWS_READ, SETS_OF_ROWS_READ = 4, 2
DOUBTFUL = 0.04


@dataclass(eq=False)
class Reading:
    shelved: Shelved
    query: Query
    signs: Signs = field(default_factory=dict)
    result: Result = field(default_factory=lambda: Result(None, 0, []))
    sureness: float = 0.0
    linked: Linked | None = None
    matches: list[Match] = field(default_factory=list)

    @property
    def answer(self) -> str:
        return figure_in_words(self.shelved.table, self.query, self.result)


def read_tables(asked: Asked, tables: Sequence[Shelved]) -> list[Reading]:
    """The likeliest first."""
    readings = [each for each in observed(asked, tables) if not _leaves_the_adding(asked, each)]
    judged = sureness_of("tables", [each.signs for each in readings], [each.answer for each in readings])
    for reading, sureness in zip(readings, judged, strict=True):
        signs = reading.signs
        # However well the rest fits, these make it the answer to another question.
        is_beside_the_point = signs["of_another_sort"] or signs["of_another_kind"] > 0.7 or signs["lacks_an_id"]
        reading.sureness = min(sureness, DOUBTFUL) if is_beside_the_point else sureness
    return sorted(readings, key=lambda reading: -reading.sureness)


def _leaves_the_adding(asked: Asked, reading: Reading) -> bool:
    """A list of figures is no answer to somebody who may well want their sum."""
    are_figures = all(cell.number is not None for cell in reading.result.cells)
    return asked.wants("sum") > 0.2 and reading.signs["several_values"] > 0 and are_figures


def _tried(asked: Asked, tables: Sequence[Shelved]) -> list[Reading]:
    """The most promising of those that some row fits."""
    possible = [
        Reading(
            shelved,
            query,
            _of_the_query(linked, query, matches) | {"place": math.log1p(place)},
            linked=linked,
            matches=matches,
        )
        for place, shelved in enumerate(tables)
        for linked in [Linked(asked, shelved)]
        for query, matches in linked.queries().items()
    ]
    readings: list[Reading] = []
    for reading in sorted(possible, key=_promise, reverse=True)[:QUERIES_RUN]:
        if len(readings) < READINGS_KEPT:
            reading.result = reading.shelved.table.run(reading.query)
            readings += [reading] * _is_worth_keeping(reading.query, reading.result)
    return readings


def observed(asked: Asked, tables: Sequence[Shelved]) -> list[Reading]:
    readings = _tried(asked, tables)
    _add_the_reader(asked, readings)
    for reading in readings:
        reading.signs |= _of_the_result(asked, reading)
    texts = [f"{r.shelved.name}. {query_in_words(r.shelved.table, r.query)}: {r.answer[:60]}"[:260] for r in readings]
    texts = [text.replace("_", " ") for text in texts]
    judged = zip(readings, meaning.relevance(asked.text, texts), meaning.likenesses(asked.text, texts), strict=False)
    for reading, relevance, likeness in judged:
        reading.signs |= {"relevance": relevance / 4} | asked.closeness_signs(likeness, reading.shelved.context)
    add_standing([each.signs for each in readings], ("accounted_for", "relevance", "column_weight", "context_weight"))
    return readings


def _add_the_reader(asked: Asked, readings: list[Reading]) -> None:
    """Where a look-up comes down to a few rows, the reader says which cell it would take. That may be a new reading."""
    look_ups = [each for each in readings if each.query.operation == Operation.VALUE and each.result.rows <= ROWS_READ]
    by_rows: dict[tuple[Shelved, tuple[int, ...]], list[Reading]] = {}
    for reading in look_ups:
        by_rows.setdefault((reading.shelved, tuple(cell.row for cell in reading.result.cells)), []).append(reading)
    for (shelved, rows), alike in list(by_rows.items())[:SETS_OF_ROWS_READ]:
        first = alike[0]
        if not (first.linked and (pick := pick_from(asked.text, shelved.table, list(rows)))):
            continue
        query = first.query.model_copy(
            update={"columns": (pick.column,), "conditions": first.query.conditions + pick.pin}
        )
        picked = next((each for each in alike if each.query.columns == query.columns and not pick.pin), None)
        if not picked and all(each.column != pick.column for each in query.conditions):
            signs = _of_the_query(first.linked, query, first.matches) | {"place": first.signs["place"]}
            readings.append(picked := Reading(shelved, query, signs, shelved.table.run(query)))
        for reading in alike:
            reading.signs["passed_over"] = (reading is not picked) * max(0, pick.score) / 4
        if picked:
            picked.signs |= {"picked": 1, "picked_score": pick.score / 4, "picked_margin": max(pick.margin, -12) / 4}


def _promise(reading: Reading) -> float:
    signs = reading.signs
    naming = 0.5 * signs["column_named"] - 0.6 * signs["closer_column"] - 0.3 * signs["incompleteness"]
    return (
        3 * signs["accounted_for"] + signs["operation"] + naming - 0.2 * signs["place"] - 0.3 * signs["several_columns"]
    )


def _is_worth_keeping(query: Query, result: Result) -> bool:
    """The sum of one cell is that cell, and a count of values that all differ is a count of rows."""
    if query.operation == Operation.COUNT and query.columns:
        return 1 < (result.figure or 0) < 0.9 * result.rows
    is_of_one_cell = len(query.columns) <= 1 and query.operation not in (Operation.VALUE, Operation.COUNT)
    return result.rows > is_of_one_cell


def _of_the_query(linked: Linked, query: Query, matches: list[Match]) -> Signs:
    asked, columns = linked.asked, [linked.table.columns[number] for number in query.columns]
    by_column = {term for column in columns for term in linked.named[column.number]}
    by_rows = {term for match in matches for term in match.terms}
    others = [match.condition.column for match in matches] + [query.by or 0] * (query.by is not None)
    by_headings = {term for number in others for term in linked.named[number]}
    unmet = asked.words.keys() - (by_column | by_rows | by_headings | linked.context)
    nearest = max((linked.closeness[column.number] for column in columns), default=0.3)
    spelt_out = max((asked.spells_out(column.name) for column in columns), default=0)
    in_a_heading = unmet & set().union(*linked.named.values())
    in_a_value = unmet & {term for match in linked.matches if match.completeness > 0.4 for term in match.terms}
    qualified = asked.qualified(unmet)
    is_qualified = bool(qualified & by_column)
    other_sorts = (set(pairwise(terms(column.name))) for column in columns)
    return {
        "operation": linked.likelihood(query.operation),
        f"is_{'extreme' if query.operation in EXTREMES else query.operation}": 1,
        "is_grouped": query.by is not None,
        "grouping_named": query.by is not None and bool(linked.named[query.by]),
        "accounted_for": 1 - asked.weight_of(unmet) / (asked.weight_of(asked.words) or 1),
        "rarest_unmet": max(map(asked.weights.__getitem__, unmet - in_a_heading - in_a_value), default=0) / 4,
        "all_accounted_for": unmet <= asked.only_asking,
        "weight_unmet": math.sqrt(asked.weight_of(unmet)) / 2,
        "unmet_in_a_heading": asked.weight_of(in_a_heading) / 4,
        "unmet_in_a_value": asked.weight_of(in_a_value) / 4,
        "names_an_id": any(
            not term.isalpha() and len(term) > 3 for term in by_rows - asked.specifics.get("year", set())
        ),
        "adds_shares": query.operation == Operation.SUM and any("%" in column.sample.text for column in columns),
        "lacks_specifics": any(not term.isalpha() for term in unmet),
        "lacks_an_id": any(not term.isalpha() and len(term) > 3 for term in unmet),
        "lacks_names": bool(unmet & asked.names),
        "column_weight": math.sqrt(asked.weight_of(by_column - by_rows - by_headings)) / 2,
        "column_exact": any((terms_in(column.name) & asked.words.keys()) - by_rows for column in columns),
        "column_named": spelt_out,
        "column_unnamed": bool(columns) and not by_column and len(linked.figures) > 1,
        "column_closeness": 2 * nearest,
        "closer_column": 2 * (max(linked.closeness.values()) - nearest) * bool(columns),
        "is_qualified": is_qualified,
        # "Retail price", where the table has a wholesale price.
        "of_another_sort": any(b in qualified and a not in asked.words for pairs in other_sorts for a, b in pairs),
        "several_columns": len(columns) > 1,
        "is_the_only_figure": columns == linked.figures and len(columns) == 1,
        "conditions": len(matches),
        "rows_weight": math.sqrt(asked.weight_of(by_rows)) / 2,
        "incompleteness": sum(1 - match.completeness for match in matches),
        "words_used_twice": bool(by_rows & (by_column | linked.context)),
        "context_weight": math.sqrt(asked.weight_of(linked.context)) / 2,
        "file_named": asked.spells_out(linked.shelved.document.name.rpartition(".")[0]),
        "wants_an_account": asked.wants("reason", "steps", "yes_no", "purpose", "formula"),
        "wants_a_person": asked.wants("person", "contact"),
    }


def _of_the_result(asked: Asked, reading: Reading) -> Signs:
    query, result, table = reading.query, reading.result, reading.shelved.table
    is_a_value, cell = query.operation == Operation.VALUE, result.cells[0]
    kind = table.columns[cell.column].kind if is_a_value else "figure"
    is_a_name = kind == "text" and bool(re.search(NAME_WORD, cell.text))
    is_a_full_name = kind == "text" and bool(re.search(FULL_NAME, cell.text))
    is_an_amount = kind == "figure" or (kind == "text" and len(quantities(cell.text)) == 1 and cell.text[0] != "0")
    misfit = asked.wants("amount", "sum", "count") * (not is_an_amount)
    misfit += asked.wants("time") * (kind != "date") + asked.wants("person", "contact") * (not is_a_name)
    misfit += asked.wants("place") * (kind != "text")
    return {
        "several_values": is_a_value * min(2, math.log(len({each.text for each in result.cells}))),
        "one_value": is_a_value and len({each.text for each in result.cells}) == 1,
        "counts_one_row": not is_a_value and result.rows == 1,
        "rows": (not is_a_value) * math.log(result.rows) / 3,
        "of_another_kind": is_a_value * misfit,
        "is_a_full_name": is_a_value * is_a_full_name * asked.wants("person", "contact"),
        "is_a_total": is_a_value * (cell.row in table.totals) * asked.wants("sum"),
        "is_nothing": (cell.number if is_a_value else result.figure) == 0,
        "echoes_the_question": is_a_value and terms_in(cell.text) <= asked.words.keys(),
    }
