"""Cells that hold a band, such as "£500 to £2,000" or "Over 20%", and whether a question's figure falls in one."""

import math
import re

from core.language.quantities import quantities

_UPPER = re.compile(r"(?:up to|under|below|less than|at most|≤|<=?) ?#|# (?:or|and) (?:less|under|below)")
_LOWER = re.compile(r"(?:over|above|more than|at least|from|≥|>=?) ?#|# ?(?:\+|(?:or|and) (?:more|over|above|up))")
_BOTH = re.compile(r"(?:(?:over|above|from|between|more than) )?# ?(?:to|up to|and|[-–]) ?#")
_OPEN_BELOW = re.compile(r"over|above|more than|>(?!=)")
_OPEN_ABOVE = re.compile(r"under|below|less than|<(?!=)")
_COMPARES = re.compile(r"(?:\b(?:over|above|more than|at least|under|below|less than|at most)|[<>]=?) ?$", re.I)
LONGEST = 40


def bounds_before(words: str, figure: float) -> tuple[str, float | None, float | None] | None:
    """Where the words end in "over" or "at most": that ending, and the least and the most that it allows."""
    if not (found := _COMPARES.search(words)):
        return None
    opening = found[0].strip().lower()
    if _LOWER.fullmatch(f"{opening} #"):
        return opening, math.nextafter(figure, math.inf) if _OPEN_BELOW.match(opening) else figure, None
    return opening, None, math.nextafter(figure, -math.inf) if _OPEN_ABOVE.match(opening) else figure


def is_within(question: str, cell: str) -> bool:
    ends = quantities(cell) if len(cell) <= LONGEST else []
    if not ends or any(end.when or end.kind == "time" for end in ends):
        return False
    form = cell
    for end in reversed(ends):
        form = f"{form[: end.start]}#{form[end.end :]}"
    form = form.strip().lower()
    if _BOTH.fullmatch(form):
        low, high = ends[0].value, abs(ends[1].value)
    elif _UPPER.fullmatch(form):
        low, high = -math.inf, ends[0].value
    elif _LOWER.fullmatch(form):
        low, high = ends[0].value, math.inf
    else:
        return False
    outside = {low if _OPEN_BELOW.match(form) else None, high if _OPEN_ABOVE.match(form) else None}
    figures = (found for found in quantities(question) if (found.kind, found.unit) == (ends[-1].kind, ends[-1].unit))
    return any(low <= figure.value <= high and figure.value not in outside for figure in figures)
