"""A reading of a table as an answer, with its working and its rows."""

import re
from collections.abc import Iterator, Sequence
from math import isclose
from typing import Any

from core.access import Member, visible_documents
from core.errors import Problem
from core.formulas import explain
from core.language.composing import counted, shortened
from core.readers.locators import covers
from core.readers.types import Cell, Sheet
from core.tables import Condition, Operation, Query, Table
from qa import hooks
from qa.ask.answering.asked import Asked
from qa.ask.answering.offers import Offer
from qa.ask.answering.tables.conditions import comparison, matches_in
from qa.ask.answering.tables.readings import Reading, read_tables
from qa.ask.answering.tables.rows import rows_cited
from qa.ask.answering.tables.shelf import Shelved, tables_in
from qa.ask.answering.tables.working import column_name, query_in_words, row_in_brief
from qa.ask.answering.types import LONGEST_HEADLINE, MAX_ANSWER, Answer, Form, Outcome, Working

ROWS_CITED = 6
NAMES_A_FORMULA, IN_DOUBT = 0.7, 0.29
RUN_TOGETHER = re.compile(r"[-(]?[$£€][-\d.,()]+(?: [-(]?[$£€][-\d.,()]+)+")


def offer_of(member: Member, reading: Reading, others: Sequence[Shelved]) -> Offer | None:
    shelved, query, result = reading.shelved, reading.query, reading.result
    first_of_each = {cell.row: cell.column for cell in reversed(result.cells)}
    if not (rows := rows_cited(member, shelved, sorted(first_of_each.items())[:ROWS_CITED])):
        return None
    is_a_value, said = query.operation == Operation.VALUE, query_in_words(shelved.table, query)
    source = shelved.name if is_a_value and result.rows == 1 else f"{counted(result.rows, 'row')} of {shelved.name}"
    doubt = "".join(f"\n{each}" for each in list(_doubts(member, reading))[:1])
    headline = shortened(reading.answer, 2 * LONGEST_HEADLINE)
    shown = row_in_brief(shelved.table, query, result) if is_a_value and result.rows == 1 else ""
    how = shortened(shown or said, max(40, MAX_ANSWER - len(headline + source + doubt) - 12))
    answer = Answer(
        outcome=Outcome.ANSWERED,
        text=f"{headline}\n{how}. From {source}.{doubt}",
        evidence=[quote for _, quote in rows],
        form=Form.QUOTED if is_a_value else Form.COMPUTED,
        working=_working(shelved, query, others),
    )
    # Columns that stand close in a PDF can be read as one, and which of its figures was meant cannot be told.
    is_run_together = is_a_value and RUN_TOGETHER.fullmatch(reading.answer)
    return Offer(
        answer,
        min(reading.sureness, IN_DOUBT) if is_run_together else reading.sureness,
        rows[0][0],
        f"{said}: {headline}",
        headline,
        rows[0][1].quote,
    )


def _doubts(member: Member, reading: Reading) -> Iterator[str]:
    """About a figure that the sheet stores: what the audit found, and a total that is not the sum of its rows."""
    shelved, query, table = reading.shelved, reading.query, reading.shelved.table
    if not (sheet := shelved.reading.sheet(table.sheet)) or len(query.columns) != 1:
        return
    column, cell = table.columns[query.columns[0]], reading.result.cells[0]
    if query.operation == Operation.VALUE:
        replies: Any = hooks.doubts_wanted.send(None, member=member, document=shelved.document)
        for _, doubts in replies:
            yield from (words for place, words in doubts if covers(place, sheet.locator(cell.row, cell.column)))
    stored = [each for row in table.totals if (each := sheet.cells.get((row, column.number))) and each.number]
    is_the_total = query.operation == Operation.VALUE and cell.row in table.totals
    if len(stored) == 1 and (is_the_total or (query.operation == Operation.SUM and not query.conditions)):
        added = table.run(Query(operation=Operation.SUM, columns=query.columns)).figure or 0
        if not isclose(added, stored[0].number or 0, abs_tol=0.011) and stored[0].formula.startswith("=SUM("):
            place = sheet.locator(stored[0].row, column.number)
            whole = column.shown(added)
            yield f"Check this: the total in {place} is {stored[0].text}, but all its rows come to {whole}."


def explained(member: Member, asked: Asked, shelved: Sequence[Shelved]) -> Answer | None:
    """The formula that the question names, restated by its labels and inputs."""
    formulas = [each for table in shelved for each in _named_formulas(asked, table)]
    fit, found, sheet, cell = max(formulas, key=lambda each: each[0], default=(0, None, None, None))
    if fit < NAMES_A_FORMULA or not (found and sheet and cell and (explanation := explain(found.reading, sheet, cell))):
        return None
    evidence = [quote for _, quote in rows_cited(member, found, [(cell.row, cell.column)])]
    return Answer(outcome=Outcome.ANSWERED, text=explanation.sentence, evidence=evidence) if evidence else None


def _named_formulas(asked: Asked, shelved: Shelved) -> Iterator[tuple[float, Shelved, Sheet, Cell]]:
    table, sheet = shelved.table, shelved.reading.sheet(shelved.table.sheet)
    for row in table.rows[:500] if sheet else []:
        for number, column in table.columns.items():
            if sheet and (cell := sheet.cells.get((row, number))) and cell.formula:
                label = sheet.row_label(row, number)
                named = max(asked.spells_out(column.name), asked.spells_out(label))
                fit = (asked.coverage(f"{shelved.context} {column.name} {label}") + named) / 2
                yield fit + 0.01 * asked.weight_of(asked.met_in(f"{column.name} {label}")), shelved, sheet, cell


def _working(shelved: Shelved, query: Query, others: Sequence[Shelved]) -> Working:
    table = shelved.table
    return Working(
        table=shelved.key,
        operation=query.operation,
        columns=list(query.columns),
        filters=[(each.column, each.words or "; ".join(each.values)) for each in query.conditions],
        by=query.by,
        tables={each.key: each.label for each in (shelved, *others)},
        headings={number: column_name(table, number) for number in table.columns},
    )


def reworked(member: Member, question: str, working: Working) -> Answer:
    """The asker has chosen the table, and perhaps the rest."""
    documents = visible_documents(member).filter(
        pk__in=[key.partition("-")[0] for key in [working.table, *working.tables]]
    )
    on_offer = [
        each for document in documents for each in tables_in(document) if each.key in (working.table, *working.tables)
    ]
    if not (shelved := next((each for each in on_offer if each.key == working.table), None)):
        raise Problem("That table is no longer among the files. Ask the question again.")
    table = shelved.table
    if working.operation:
        conditions = tuple(_condition(table, column, words) for column, words in working.filters)
        query = Query(operation=working.operation, columns=tuple(working.columns), conditions=conditions, by=working.by)
    else:
        likeliest = read_tables(Asked(question), [shelved])
        query = likeliest[0].query if likeliest else Query(operation=Operation.COUNT)
    reading = Reading(shelved, query, result=table.run(query))
    if reading.result.rows and (offer := offer_of(member, reading, on_offer)):
        return offer.answer
    evidence = [quote for _, quote in rows_cited(member, shelved, [(table.rows[0], table.label)])]
    text = f"No row of {shelved.name} fits: {query_in_words(table, query)}."
    shown = {"form": Form.NOT_WORKED_OUT, "working": _working(shelved, query, on_offer)}
    return Answer(outcome=Outcome.PARTIAL, text=text, evidence=evidence, **shown)


def _condition(table: Table, column: int, words: str) -> Condition:
    """Typed words are read as they would be in a question. Several values are parted by semicolons."""
    typed = [each.strip() for each in words.split(";") if each.strip()]
    if (
        len(typed) == 1
        and table.columns[column].kind == "figure"
        and (compared := comparison(Asked(words), table.columns[column]))
    ):
        return compared.condition
    values = list(typed)
    for value in (value for value in typed if not table.holds(column, value)):
        asked = Asked(value)
        fitting = [
            m for m in matches_in(asked, table) if m.condition.column == column and m.terms >= asked.words.keys()
        ]
        if fitting and not fitting[0].condition.values:
            return fitting[0].condition
        values = [each for each in values if not fitting or each != value] + [
            v for m in fitting[:1] for v in m.condition.values
        ]
    return Condition(column=column, values=tuple(values))
