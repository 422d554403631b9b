"""The values that a file states, kept for comparing it with the others."""

import re
from collections.abc import Iterator

from core.language.composing import LIST_MARK
from core.language.quantities import Quantity, quantities
from core.readers.quoting import quote_cell
from core.readers.rows import split_row
from core.readers.types import Reading, Sheet
from offboarding.findings import kinds
from offboarding.findings.types import Finding, Sentence, StatedValue

CLAUSE_END = re.compile(r";|,? (?:but|whereas|while|and the)\b|, (?:and|which|so|as|because)\b")
NUMBERING = re.compile(
    r"\b(?:step|section|page|version|row|column|line|room|clause|item|no|ext|extension|table|v)\W*$", re.I
)
# Nor is anything in an address a value.
ITEM_NUMBER = re.compile(r"^\(\d{1,2}\)|^\d{1,2}(?:\.\d+)* (?=[A-Z]|https?:)|https?://\S+")
SETTINGS_IN_A_ROW = 2
VALUES_IN_A_SENTENCE = 6  # With more it is a list of data.
ROWS_OF_SETTINGS = 60


def values_in_sentences(sentences: list[Sentence]) -> Iterator[StatedValue]:
    for sentence in sentences:
        text = ITEM_NUMBER.sub("", LIST_MARK.sub("", sentence.text))
        if sentence.source == "row":
            text = " ".join(f"{field.label} {field.value}" for field in split_row(text))
        found = [q for q in quantities(text) if q.when is None and not NUMBERING.search(text[: q.start])]
        if len(found) > (SETTINGS_IN_A_ROW if sentence.source == "row" else VALUES_IN_A_SENTENCE):
            continue
        for quantity in found:
            label = _clause(text, quantity, found)
            yield StatedValue(label=label, quantity=quantity, quote=sentence.quote, context=sentence.heading)


def _clause(text: str, quantity: Quantity, others: list[Quantity]) -> str:
    """The words that speak of one quantity, with "#" in its place."""
    start = max([0, *(other.end for other in others if other.end <= quantity.start)])
    end = min([len(text), *(other.start for other in others if other.start >= quantity.end)])
    before, after = CLAUSE_END.split(text[start : quantity.start])[-1], CLAUSE_END.split(text[quantity.end : end])[0]
    return " ".join([*before.split()[-20:], "#", *after.split()[:10]])


def values_in_cells(reading: Reading, sheet: Sheet) -> Iterator[StatedValue]:
    """Labelled inputs: typed numbers in a short table that has only one or two of them to a row."""
    for table in sheet.tables:
        area = table.area
        if area.bottom - area.top > ROWS_OF_SETTINGS:
            continue
        for row in range(table.first_data_row, area.bottom + 1):
            cells = [sheet.cells.get((row, column)) for column in range(area.left, area.right + 1)]
            numbers = [cell for cell in cells if cell and cell.number is not None]
            for cell in numbers if len(numbers) <= SETTINGS_IN_A_ROW else []:
                label = sheet.row_label(row, cell.column)
                if label and not cell.formula and (found := quantities(cell.text)) and found[0].when is None:
                    context = f"{table.title} {sheet.heading(row, cell.column)} {sheet.name}"
                    quote = quote_cell(reading, sheet, cell)
                    yield StatedValue(label=label, quantity=found[0], quote=quote, context=context, named=True)


def values_in_formulas(findings: list[Finding]) -> Iterator[StatedValue]:
    for finding in findings:
        if finding.kind == kinds.FORMULA_CONSTANT and len(found := quantities(finding.value)) == 1:
            label = finding.subject.partition(" in ")[2]
            yield StatedValue(label=label, quantity=found[0], quote=finding.evidence[0], named=True)
