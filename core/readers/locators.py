"""Locators: where a person finds a passage.

Cells read `Calc!D7` or `'Q3 plan'!D7:D90`. Anything else is a list of steps, the last of which may be a range:
`page 2`, `lines 12-20`, `table 2, row 3`, `cell 4, line 2`, `paragraph 7, deleted`, `page 3, OCR`. A moment of
a recording reads `12:05` or `1:02:05`.
"""

import re
from functools import cache
from typing import NamedTuple

_CELLS = re.compile(r"(.+)!\$?([A-Z]{1,3})\$?(\d{1,8})(?::\$?([A-Z]{1,3})\$?(\d{1,8}))?(?:, deleted)?", re.S)
_CORNER = re.compile(r"\$?([A-Za-z]{1,3})\$?(\d{1,8})")
_BARE_NAME = re.compile(r"(?![A-Za-z]{1,3}\d+$)[^\W\d]\w*")
_STEP = re.compile(r"([a-z ]+?)s? (\d{1,9})(?:[-–](\d{1,9}))?")
_TIME = re.compile(r"(?:(\d{1,4}):)?(\d\d?):(\d\d)")
OCR = "OCR"


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    def __str__(self) -> str:
        first, last = f"{column_letters(self.left)}{self.top}", f"{column_letters(self.right)}{self.bottom}"
        return first if first == last else f"{first}:{last}"


@cache
def column_letters(column: int) -> str:
    rest, letter = divmod(column - 1, 26)
    return (column_letters(rest) if rest > 0 else "") + chr(ord("A") + letter)


@cache
def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def parse_area(reference: str) -> Area | None:
    """The area of `D7` or `D7:F9`."""
    corners = _CORNER.findall(reference)
    if not corners:
        return None
    (left, top), (right, bottom) = corners[0], corners[-1]
    return Area(int(top), column_number(left), int(bottom), column_number(right))


def quoted_sheet(name: str) -> str:
    return name if _BARE_NAME.fullmatch(name) else "'" + name.replace("'", "''") + "'"


def cell_locator(sheet: str, area: Area) -> str:
    return f"{quoted_sheet(sheet)}!{area}"


def parse_cells(locator: str) -> tuple[str, Area] | None:
    """The sheet and area of a cell locator, or None for any other locator."""
    match = _CELLS.fullmatch(locator)
    if not match:
        return None
    sheet, left, top, right, bottom = match.groups()
    if sheet.startswith("'") and sheet.endswith("'"):
        sheet = sheet[1:-1].replace("''", "'")
    return sheet, Area(int(top), column_number(left), int(bottom or top), column_number(right or left))


def span_locator(unit: str, first: int, last: int, place: str = "") -> str:
    span = f"{unit} {first}" if last <= first else f"{unit}s {first}-{last}"
    return f"{place}, {span}" if place else span


def parse_span(locator: str) -> tuple[str, str, int, int] | None:
    """Split `cell 4, lines 2-9` into ("cell 4", "line", 2, 9). None where the last step has no number."""
    place, _, step = locator.rpartition(", ")
    match = _STEP.fullmatch(step)
    return (place, match[1], int(match[2]), int(match[3] or match[2])) if match else None


def page_number(locator: str) -> int | None:
    span = parse_span(locator.split(",")[0])
    return span[2] if span and span[1] == "page" and span[2] else None


def time_locator(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def parse_time(locator: str) -> int | None:
    match = _TIME.fullmatch(locator)
    return (int(match[1] or 0) * 60 + int(match[2])) * 60 + int(match[3]) if match else None


def covers(passage_locator: str, narrower_locator: str) -> bool:
    """Whether a passage holds the place where the other locator starts.

    A page, a slide or a commented cell has several passages, so check the quote too.
    """
    if passage_locator == narrower_locator:
        return True
    if (outer := parse_cells(passage_locator)) and (inner := parse_cells(narrower_locator)):
        return outer[0] == inner[0] and outer[1].holds(inner[1].top, inner[1].left)
    if (wide := parse_span(passage_locator)) and (narrow := parse_span(narrower_locator)):
        return wide[:2] == narrow[:2] and wide[2] <= narrow[2] <= wide[3]
    return False
