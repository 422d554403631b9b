"""Plain text: paragraphs that were wrapped by hand or by a mail program, lists, and notes jotted line by line."""

import re
from itertools import groupby
from typing import NamedTuple

from core.readers.decoding import decode
from core.readers.locators import span_locator
from core.readers.prose.outline import Outline, TableCell
from core.readers.types import BlockKind, Limits, Reading
from core.secrets import mask

LIST_MARK = re.compile(r"(?:[-*+•·▪◦‣●○■–\uf0b7\uf0a7]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]|\[[ xX]\])\s+")
_RULE = re.compile(r"([-=_*~#])\1{2,}")
_MARKED_HEADING = re.compile(r"(#{1,4}) (\S.{0,80})|[=*-]{2,} ?(\w.{0,80}?) ?[=*-]{2,}")
_LABEL = re.compile(r"[A-Z][\w -]{0,25}: ")


class Line(NamedTuple):
    number: int
    text: str


def read_text(reading: Reading, data: bytes, limits: Limits) -> None:
    add_lines(Outline(reading.blocks), numbered_lines(decode(data)))


def numbered_lines(text: str) -> list[Line]:
    # Masked while still whole, because a private key runs over many lines.
    return [Line(number, line.rstrip()) for number, line in enumerate(mask(text).split("\n"), 1)]


def add_lines(outline: Outline, lines: list[Line], kind: BlockKind = "paragraph") -> None:
    runs = [list(run) for filled, run in groupby(lines, key=lambda line: bool(line.text.strip())) if filled]
    for index, run in enumerate(runs):
        if kind == "paragraph":
            run = _after_heading(outline, run, followed=index + 1 < len(runs))
        if kind == "paragraph" and (rows := _as_table(run)):
            outline.add_table([row for _, row in rows], [f"line {number}" for number, _ in rows])
            continue
        for paragraph in _paragraphs([line for line in run if not _RULE.fullmatch(line.text.strip())]):
            text = " ".join(line.text for line in paragraph)
            listed = kind == "paragraph" and LIST_MARK.match(text.lstrip())
            locator = span_locator("line", paragraph[0].number, paragraph[-1].number)
            outline.add("list item" if listed else kind, text, locator)


def _after_heading(outline: Outline, run: list[Line], followed: bool) -> list[Line]:
    """Add the heading that a run of lines starts with, if it has one, and return the rest."""
    if len(run) > 2 and _RULE.fullmatch(run[0].text.strip()):
        run = run[1:]
    text, locator = run[0].text.strip(), f"line {run[0].number}"
    if len(run) > 1 and _RULE.fullmatch(run[1].text.strip()) and len(text) <= 80 and not _is_tabular(text):
        outline.add("heading", text, locator, level=1 if run[1].text.strip()[0] == "=" else 2)
        return run[2:]
    if marked := _MARKED_HEADING.fullmatch(text):
        outline.add("heading", marked[2] or marked[3], locator, level=len(marked[1] or "##"))
        return run[1:]
    shouted = text.isupper() and re.fullmatch(r"(\d+\.? )?[^\W\d][^\d.,!?|=]{3,60}", text) and not _is_tabular(text)
    if shouted and (len(run) > 1 or followed) and not any(line.text.isupper() for line in run[1:2]):
        outline.add("heading", text, locator, level=2)
        return run[1:]
    return run


def _is_tabular(text: str) -> bool:
    return len(_cells(text)) > 2


def _cells(text: str) -> list[str]:
    return re.split(r"\t+| *\| *| {3,}", text.strip().strip("|").strip())


def _as_table(run: list[Line]) -> list[tuple[int, list[TableCell]]]:
    """The rows of a run of lines that are all laid out in the same columns."""
    rows = [(line.number, _cells(line.text)) for line in run if any(map(str.isalnum, line.text))]
    if len(rows) < 3 or len({len(cells) for _, cells in rows}) > 1 or len(rows[0][1]) < 3:
        return []
    return [(number, [TableCell(cell) for cell in cells]) for number, cells in rows]


def _paragraphs(run: list[Line]) -> list[list[Line]]:
    width = max((len(line.text) for line in run), default=0)
    paragraphs: list[list[Line]] = []
    for line in run:
        if paragraphs and _runs_on(paragraphs[-1], line.text, width):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _runs_on(paragraph: list[Line], text: str, width: int) -> bool:
    """Whether a line only starts where it does because the one before it was full."""
    before, words = paragraph[-1].text, text.strip()
    if LIST_MARK.match(words) or _LABEL.match(words) or (words[0].isdigit() and before[0].isdigit()):
        return False
    if text[0].isspace() and LIST_MARK.match(paragraph[0].text.strip()):
        return True
    full = len(before) + 1 + len(words.split()[0]) > width - 4
    hanging = re.search(r"(,|\b(the|a|an|of|to|and|or|in|for|with|is|are|that|by))$", before) and len(before) > 30
    if hanging:
        return True
    if re.search(r"\w{4}[.!?]$", before) and words[0].islower():
        return False
    # Jotted notes also start in lower case, but only a paragraph ends as a sentence or starts as one.
    prose = len(paragraph) > 1 or before.lstrip()[0].isupper() or words.endswith(".") or len(before) >= 76
    return full and 50 <= width <= 130 and prose and (words[0].islower() or width >= 64)
