""" "What if this cell were X?", by recalculating the workbook."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from math import isclose
from pathlib import Path
from typing import NamedTuple

from core.access import Member
from core.formulas import Graph, Range, Workbook, name_cell
from core.formulas.labels import row_label
from core.formulas.recalculation import Place, Trial, recalculate
from core.language.quantities import Quantity, quantities
from core.readers.locators import column_letters
from core.readers.types import Cell, Sheet
from core.search.fitted import Classifier, spelt_grams
from core.tables import Column
from qa.ask.answering.asked import Asked
from qa.ask.answering.tables.rows import rows_cited
from qa.ask.answering.tables.shelf import Shelved
from qa.ask.answering.types import Answer, Form, Outcome

CHANGES = Classifier(Path(__file__).with_name("changes.npz"), spelt_grams, meaning_weight=0)
NAMES_THE_CELL = 0.6
TELLING = 4  # The weight of one rare word.
WORKBOOKS_TRIED = 3
MOST_CELLS = 30_000
MOST_WATCHED = 600
RESULTS_SHOWN = 3
_SUPPOSITION = re.compile(r"\b(?:if|suppose)\b(.+?)(?:[,;:?.](?: |$)|$|(?= (?:what|how)\b))", re.IGNORECASE)
_BEFORE_THE_OLD_FIGURE = re.compile(r"\b(?:instead of|rather than|from|not) $", re.IGNORECASE)
_CELL = re.compile(r"\b[A-Z]{1,2}\d{1,5}\b")


class Change(NamedTuple):
    fit: float
    shelved: Shelved
    sheet: Sheet
    cell: Cell
    amount: Quantity


def what_if(member: Member, asked: Asked, shelved: Sequence[Shelved]) -> Answer | None:
    """None where the question names no cell that a formula reads, or the engine cannot reproduce the workbook."""
    supposed = _SUPPOSITION.search(asked.text)
    change_words = supposed[1] if supposed else asked.text
    outcome_words = asked.text.replace(change_words, " ") if supposed else asked.text
    workbooks = {each.document.pk: each for each in shelved if each.reading.kind == "workbook"}
    changes = [
        (change, graph)
        for each in list(workbooks.values())[:WORKBOOKS_TRIED]
        for graph in [Graph(Workbook(each.reading))]
        for change in _changes(asked, change_words, each, graph)
    ]
    changes.sort(key=lambda each: -each[0].fit)
    if not changes or changes[0][0].fit < NAMES_THE_CELL or (changes[1:] and changes[1][0].fit == changes[0][0].fit):
        return None
    change, graph = changes[0]
    if not (watched := _watched(asked, outcome_words, change, graph)):
        return None
    figure, place = _new_figure(change, change_words), (change.sheet.name, change.cell.row, change.cell.column)
    [after] = recalculate(change.shelved.reading, graph, [Trial([(*place, f"={figure!r}")], watched)])
    return _answer(member, change, figure, after) if watched[0] in after else None


def _changes(asked: Asked, words: str, shelved: Shelved, graph: Graph) -> Iterator[Change]:
    """The cells that a formula reads, and that the words give by their labels, their address or their present value."""
    amounts = [found for found in quantities(words) if not found.when]
    old = [found for found in amounts if _BEFORE_THE_OLD_FIGURE.search(words[: found.start])]
    if not (new := [found for found in amounts if found not in old]):
        return
    amount, addresses = new[-1], set(_CELL.findall(words))
    unnumbered = words[: amount.start] + words[amount.end :]
    naming = asked.part(reduce(lambda text, found: text.replace(found.text, " "), old, unnumbered), "amount")
    for sheet in (sheet for sheet in shelved.reading.sheets if len(sheet.cells) <= MOST_CELLS):
        place = asked.coverage(f"{shelved.document.path} {sheet.name}")
        for cell in (cell for cell in sheet.cells.values() if cell.number is not None):
            is_addressed = f"{column_letters(cell.column)}{cell.row}" in addresses
            if not is_addressed and old and not any(_is_shown_as(found, cell) for found in old):
                continue
            heading, beside = sheet.heading(cell.row, cell.column), _words_beside(sheet, cell)
            met = naming.weight_of(naming.met_in(f"{heading} {beside}"))
            if (met or is_addressed or old) and any(graph.readers(Range.cell(sheet.name, cell.row, cell.column))):
                fit = (
                    min(1, met / TELLING) / 2
                    + naming.coverage(f"{heading} {beside}")
                    + 2 * is_addressed
                    + bool(old) / 2
                )
                fit += 0.2 * naming.spells_out(beside) + place / 2 - 0.1 * bool(cell.formula)
                yield Change(fit + 0.2 * _resembles(amount, cell), shelved, sheet, cell, amount)


def _words_beside(sheet: Sheet, cell: Cell) -> str:
    """The row's label, or else a note to its right. A year may label a row too."""
    table = sheet.table_at(cell.row, cell.column)
    columns = [table.label_column or table.area.left] if table else []
    near = (sheet.cells.get((cell.row, column)) for column in [*columns, cell.column + 1, cell.column + 2])
    words = [
        each.text[:120]
        for each in near
        if each and each is not cell and (each.kind == "text" or each.column in columns)
    ]
    return " ".join(dict.fromkeys([row_label(sheet, cell.row, cell.column), *words]))


def _is_shown_as(amount: Quantity, cell: Cell) -> bool:
    return any(isclose(amount.value, (cell.number or 0) * scale, rel_tol=1e-3) for scale in (1, 100))


def _resembles(amount: Quantity, cell: Cell) -> float:
    """Of the figures in one row, the one that is nearest in size is the likeliest to be meant."""
    sizes = sorted([abs(amount.value), abs(cell.number or 0)])
    return sizes[0] / sizes[1] if sizes[1] else 0


def _new_figure(change: Change, words: str) -> float:
    amount, before = change.amount, change.cell.number or 0
    lead, tail = words[: amount.start].split()[-3:], words[amount.end :].split()[:2]
    nearby = " ".join([*lead, "0%" if amount.kind == "percent" else "0", *tail])
    how, is_a_share = CHANGES.judge(nearby, usually="to"), "%" in change.cell.text
    if how == "to":
        return amount.value / 100 if is_a_share and amount.kind != "percent" and amount.value > 1 else amount.value
    step = amount.value * before if amount.kind == "percent" and not is_a_share else amount.value
    return before + step if how == "up_by" else before - step


def _watched(asked: Asked, words: str, change: Change, graph: Graph) -> list[Place]:
    """The figure that was asked for, and then those that the change ends up in."""
    start = [Range.cell(change.sheet.name, change.cell.row, change.cell.column)]
    places = ((area.sheet, *at) for area in graph.results(start) for at in area.positions())
    sheets = graph.workbook.sheets
    figures = [
        at
        for at in islice(places, MOST_WATCHED)
        if (cell := sheets[at[0]].cells.get(at[1:])) and cell.number is not None
    ]
    wanted = asked.part(words, "amount")

    def fit(place: Place) -> float:
        sheet, row, column = sheets[place[0]], *place[1:]
        names = [sheet.heading(row, column), _words_beside(sheet, sheet.cells[row, column])]
        is_in_line = sheet is change.sheet and (row == change.cell.row or column == change.cell.column)
        named = wanted.coverage(" ".join(names)) + 0.3 * max(map(wanted.spells_out, names))
        return round(named + 0.05 * is_in_line + 0.05 * wanted.coverage(sheet.name), 2)

    return list(dict.fromkeys([max(figures, key=fit), *figures]))[:RESULTS_SHOWN] if figures else []


def _answer(member: Member, change: Change, figure: float, after: dict[Place, float]) -> Answer | None:
    figures, lines, evidence = [], [], []
    for (name, row, column), value in after.items():
        sheet = change.shelved.reading.sheet(name)
        assert sheet
        cell = sheet.cells[row, column]
        lines.append(f"{_named(sheet, cell)} would be {_shown(cell, value)}, not {cell.text}.")
        evidence += [quote for _, quote in rows_cited(member, change.shelved, [(row, column)], name)]
        figures.append(_shown(cell, value))
    cell = change.cell
    evidence += [quote for _, quote in rows_cited(member, change.shelved, [(cell.row, cell.column)])]
    name, file = _named(change.sheet, cell), change.shelved.document.name
    supposed = f"With {name} at {_shown(cell, figure)} instead of {cell.text}, in {file}:"
    text = "\n".join([figures[0], supposed, *lines, "The file itself is unchanged."])
    return Answer(outcome=Outcome.ANSWERED, text=text, evidence=evidence, form=Form.RECALCULATED) if evidence else None


def _named(sheet: Sheet, cell: Cell) -> str:
    name, locator = name_cell(sheet, cell.row, cell.column), sheet.locator(cell.row, cell.column)
    return f"{name} ({locator})" if name else locator


def _shown(cell: Cell, figure: float) -> str:
    return Column(cell.column, "", "figure", cell).shown(figure)
