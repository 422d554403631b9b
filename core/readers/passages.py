"""The passages of a reading: the pieces that are searched, and cited to people."""

import re
from collections.abc import Iterator

from core.readers.code_spans import code_spans, line_pieces
from core.readers.locators import parse_span, span_locator
from core.readers.quoting import connection_text, name_text
from core.readers.types import Block, Code, PassageText, Reading
from core.readers.workbooks.delimited import unpacked
from core.readers.workbooks.passages import sheet_passages
from core.readers.workbooks.tables import BULK_ROWS

# Lines this short say little by themselves, so neighbours share a passage up to this size.
SHORT_BLOCK = 160
GROUP_SIZE = 600
GROUP_BLOCKS = 15
BULK_CODE_PASSAGES = 300
_LOG_LINE = re.compile(r".{0,30}\d\d:\d\d:\d\d")
_GROUPED = {"paragraph", "list item", "quoted"}
_DATA_LANGUAGES = {"json", "xml", "yaml", "sql"}


def passages_of(reading: Reading, *, with_packed_rows: bool = True) -> list[PassageText]:
    sheets = map(unpacked, reading.sheets) if with_packed_rows else reading.sheets
    passages = [passage for sheet in sheets for passage in sheet_passages(sheet)]
    for name in reading.defined_names:
        passages.append(_passage(f"name {name.name}", name_text(name), "name", "", name.name.replace("_", " ")))
    for connection in reading.connections:
        passages.append(_passage(connection.locator, connection_text(connection), "connection", ""))
    passages += _prose_passages(reading)
    for code in reading.code:
        passages += _code_passages(code)
    if reading.kind == "notebook":
        passages.sort(key=lambda passage: (int(passage.locator.split(",")[0].split()[1]), passage.kind == "output"))
    return passages


def _passage(locator: str, text: str, kind: str, heading: str, *context: str, bulk: bool = False) -> PassageText:
    search_text = "\n".join([*dict.fromkeys(line for line in context if line and line != text), text])
    return PassageText(locator=locator, text=text, search_text=search_text, kind=kind, heading=heading, bulk=bulk)


def _prose_passages(reading: Reading) -> Iterator[PassageText]:
    rows, lead_in = 0, ""
    for group in _groups(reading.blocks):
        first, last = group[0], group[-1]
        rows = rows + 1 if first.kind == "row" or _LOG_LINE.match(first.text) else 0
        text = "\n".join(block.text for block in group)
        # The rest of a long list still needs the words that introduce it.
        lead_in = lead_in if first.kind in ("list item", "row", "column headings") else ""
        context = [reading.title, *first.headings, lead_in, first.about, first.author]
        heading = first.headings[-1] if first.headings else ""
        locator = _joined_locator(first.locator, last.locator) or first.locator
        yield _passage(locator, text, first.kind, heading, *context, bulk=rows > BULK_ROWS)
        lead_in = next((block.text[-200:] for block in reversed(group) if block.text.endswith(":")), lead_in)


def _groups(blocks: list[Block]) -> Iterator[list[Block]]:
    group: list[Block] = []
    for block in blocks:
        if group and not _belongs(group, block):
            yield group
            group = []
        group.append(block)
    if group:
        yield group


def _belongs(group: list[Block], block: Block) -> bool:
    last = group[-1]
    if len(group) == GROUP_BLOCKS:
        return False
    if not {last.kind, block.kind} <= _GROUPED or (last.kind == "quoted") != (block.kind == "quoted"):
        return False
    size = sum(len(member.text) for member in group) + len(block.text)
    if size > GROUP_SIZE or last.headings != block.headings or not _joined_locator(last.locator, block.locator):
        return False
    if block.kind == "list item":
        return last.text.endswith(":") or (last.kind == "list item" and len(block.text) <= SHORT_BLOCK)
    lines, next_lines = parse_span(last.locator), parse_span(block.locator)
    apart = lines and next_lines and next_lines[2] > lines[3] + 1
    fragment = last.kind != "list item" and not last.text.endswith((".", "!", "?"))
    return (
        not apart and fragment and max(len(last.text), len(block.text)) <= SHORT_BLOCK and not block.text.endswith(":")
    )


def _joined_locator(first: str, last: str) -> str:
    """The locator of two blocks and all between them, or "" where they are on different pages or slides."""
    start, end = parse_span(first), parse_span(last)
    if first != last and start and end and start[:2] == end[:2] and start[1] in ("line", "paragraph"):
        return span_locator(start[1], start[2], end[3], start[0])
    return first if first == last else ""


def _code_passages(code: Code) -> Iterator[PassageText]:
    lines, spans = code.lines, code_spans(code.language, code.text)
    bulk = code.language in _DATA_LANGUAGES and len(spans) > BULK_CODE_PASSAGES
    for span in spans:
        text = "\n".join(lines[span.first - 1 : span.last])
        locator = span_locator("line", span.first, span.last, code.place)
        pieces = line_pieces(text.strip()) if span.first == span.last else [text]
        for piece in pieces:
            yield _passage(locator, piece, "code", span.name, span.name, bulk=bulk or len(pieces) > 10)
