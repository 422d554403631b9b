"""The process that `recalculate` works in. It reads one request and writes each watched cell's value, twice."""

import json
import sys
from contextlib import suppress
from math import isfinite
from typing import Any

import formualizer

from core.readers.child import cap_memory


def serve() -> None:
    request = json.load(sys.stdin)
    cap_memory(request["memory_mb"])
    book: Any = formualizer.Workbook()
    for name in request["sheets"]:
        book.add_sheet(name)
    values = {tuple(place): value for *place, value in request["values"]}
    formulas = {tuple(place): formula for *place, formula in request["formulas"]}
    for place, value in values.items():
        book.set_value(*place, value)
    for *table, has_totals in request["tables"]:
        with suppress(Exception):  # Its formulas then fail, and so are not believed.
            book.add_table(table[0], table[1], tuple(table[2]), table[3], totals_row=has_totals)
    for place, formula in formulas.items():
        _set_formula(book, place, formula)
    results = []
    for changes, watched in request["trials"]:
        before = [_number(book, place) for place in watched]
        for *place, formula in changes:
            _set_formula(book, place, formula)
        results.append(list(zip(before, (_number(book, place) for place in watched), strict=True)))
        for place in (tuple(change[:3]) for change in changes):
            if place in formulas:
                _set_formula(book, place, formulas[place])
            else:
                book.set_value(*place, values.get(place))
    json.dump(results, sys.stdout)


def _set_formula(book: Any, place: Any, formula: str) -> None:
    try:
        book.set_formula(*place, formula)
    except Exception:  # Left as a value, it would hide that what depends on it was not recalculated.
        book.set_formula(*place, "=NA()")


def _number(book: Any, place: Any) -> float | None:
    with suppress(Exception):
        value = book.evaluate_cell(*place)
        return float(value) if type(value) in (int, float) and isfinite(value) else None
    return None
