"""Everything that a person wrote in a file, as sentences that can be quoted."""

from collections.abc import Iterator
from typing import Literal

from core.language.quotes import Quote
from core.language.sentences import sentences
from core.readers.quoting import quote_block, quote_cell, quote_comment
from core.readers.types import Reading, Sheet
from offboarding.findings.code.lines import Line
from offboarding.findings.types import Sentence

SOURCES: dict[str, Literal["prose", "step", "row"]] = {
    **dict.fromkeys(["paragraph", "comment", "footnote", "note", "text box", "quoted", "speech"], "prose"),
    "list item": "step",
    "row": "row",
}
WORDS_IN_A_NOTE = 5
LONGEST_SENTENCE = 1200


def sentences_of(reading: Reading, lines: list[Line]) -> list[Sentence]:
    found = [*_in_blocks(reading), *_in_comments(lines)]
    for sheet in reading.sheets:
        found += _in_cells(reading, sheet)
    return [sentence for sentence in found if len(sentence.quote.quote) <= LONGEST_SENTENCE]


def _in_blocks(reading: Reading) -> Iterator[Sentence]:
    for number, block in enumerate(reading.blocks):
        if source := SOURCES.get(block.kind):
            heading = block.headings[-1] if block.headings else ""
            for text in [block.text] if source == "row" else sentences(block.text):
                yield Sentence(
                    quote=quote_block(reading, block, text), heading=heading, paragraph=number, source=source
                )


def _in_comments(lines: list[Line]) -> Iterator[Sentence]:
    for number, line in enumerate(lines, 1):
        if line.comment:
            quote = Quote(file=line.quote.file, locator=line.quote.locator, quote=line.comment)
            yield Sentence(quote=quote, paragraph=-number, source="comment")


def _in_cells(reading: Reading, sheet: Sheet) -> Iterator[Sentence]:
    """Notes typed into cells. The text of a long table is data, not a note."""
    for cell in sheet.cells.values():
        if cell.comment:
            quote = quote_comment(reading, sheet, cell)
            yield Sentence(quote=quote, heading=sheet.name, paragraph=-cell.row, source="comment")
        if cell.kind == "text" and not cell.formula and cell.text.count(" ") >= WORDS_IN_A_NOTE - 1:
            table = sheet.table_at(cell.row, cell.column)
            if not (table and table.bulk):
                heading = sheet.row_label(cell.row, cell.column) or sheet.name
                yield Sentence(
                    quote=quote_cell(reading, sheet, cell), heading=heading, paragraph=cell.row, source="row"
                )
