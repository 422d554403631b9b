"""The conditional formats and drop-down lists of an xls sheet, from its records as MS-XLS numbers them."""

from collections.abc import Iterable, Iterator, Mapping

from core.readers.grid import Drawing, Style
from core.readers.locators import Area
from core.readers.workbooks.formula_tokens import Context, Cursor, Stored, formula_of
from core.readers.workbooks.rules import TESTS, format_rule, list_rule

FORMAT_GROUP, FORMAT_RULE, VALIDATION = 0x1B0, 0x1B1, 0x1BE
_LIST, _COMPARISON = 3, 1
_HAS_FONT, _HAS_FILL, _HAS_PROTECTION = 1 << 26, 1 << 29, 1 << 30
_HAS_NUMBER_FORMAT, _FILL_UNCHANGED = 1 << 25, 1 << 18


def rules_in(
    records: Iterable[tuple[int, list[bytes]]], context: Context, colours: Mapping[int, str]
) -> Iterator[Drawing]:
    areas = [Area(1, 1, 1, 1)]
    for kind, parts in records:
        if kind == FORMAT_GROUP:
            areas = _areas(Cursor(parts[0], 12))
        elif kind == FORMAT_RULE:
            yield _format_rule(Cursor(parts[0]), areas, context, colours)
        elif kind == VALIDATION and parts[0][0] & 0x0F == _LIST:
            yield _list_rule(Cursor(b"".join(parts), 4), context)


def _areas(record: Cursor) -> list[Area]:
    stored = [record.take("4H") for _ in range(record.number("H"))]
    return [Area(top + 1, left + 1, bottom + 1, right + 1) for top, bottom, left, right in stored]


def _formula(tokens: bytes, areas: list[Area], context: Context) -> str:
    return formula_of(context, Stored(tokens, b"", shared=True), areas[0].top, areas[0].left) or "?"


def _format_rule(record: Cursor, areas: list[Area], context: Context, colours: Mapping[int, str]) -> Drawing:
    kind, comparison, first, second, flags = record.take("BBHHI2x")
    end = len(record.data) - first - second
    fill = colour = ""
    if flags & _HAS_FONT and not flags & _HAS_NUMBER_FORMAT:
        colour = colours.get(record.number("80xI"), "")
    if flags & _HAS_FILL and not flags & _FILL_UNCHANGED:
        stored = Cursor(record.data, end - (4 if flags & _HAS_PROTECTION else 2)).number("H")
        fill = colours.get(stored >> 7 & 0x7F, "")
    record.position = end
    operands = [_formula(record.chunk(size), areas, context) for size in (first, second) if size]
    test = list(TESTS)[comparison - 1] if kind == _COMPARISON else "expression"
    return format_rule(" ".join(map(str, areas)), test, operands, Style(fill, colour))


def _list_rule(record: Cursor, context: Context) -> Drawing:
    for _ in range(4):  # The titles and texts of its prompt and its warning.
        record.packed_text(record.number("H"))
    source = record.chunk(record.number("H2x"))
    record.chunk(record.number("H2x"))
    areas = _areas(record)
    # Choices that are typed in are one string, with a zero between them.
    typed = Cursor(source, 1) if source[:1] == b"\x17" else None
    choices = (
        '"' + typed.packed_text(typed.number("B")).replace("\0", ",") if typed else _formula(source, areas, context)
    )
    return list_rule(" ".join(map(str, areas)), choices)
