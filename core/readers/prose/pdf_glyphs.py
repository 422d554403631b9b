"""The runs of text on a PDF page, with where they stand once the page is turned so that they read upright."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2

from core.readers.inline import Look
from core.readers.prose.pdf_characters import Glyph, page_glyphs
from core.readers.prose.pdf_marks import mark_links, mark_struck
from core.readers.prose.right_to_left import has_right_to_left, in_reading_order, in_seen_order
from core.readers.prose.text import LIST_MARK


@dataclass(slots=True)
class Run:
    """Words that follow each other on one line. `top` and `bottom` grow down the page."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    bold: bool
    order: int

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


class PageText(NamedTuple):
    """The runs in each direction, that with most text first, and the words that lie across them as watermarks do."""

    directions: list[list[Run]]
    stamps: list[str]


def page_text(page: pypdfium2.PdfPage) -> PageText:
    glyphs = page_glyphs(page)
    level = [glyph for glyph in glyphs if glyph.setting.turn == 0 and not glyph.setting.is_slanted]
    mark_struck(page, level)
    mark_links(page, level)
    slanted = groupby(glyphs, lambda glyph: glyph.setting.is_slanted)
    stamps = [_slanted_lines(list(group)) for is_slanted, group in slanted if is_slanted]
    directions = []
    for turn in range(4):
        upright = [glyph for glyph in glyphs if glyph.setting.turn == turn and not glyph.setting.is_slanted]
        runs, laid_over = _without_stamps(upright)
        directions += [runs] if runs else []
        stamps += laid_over
    directions.sort(key=lambda runs: -sum(len(run.text) for run in runs))
    return PageText(directions, list(dict.fromkeys(line for stamp in stamps for line in stamp.split("\n"))))


def _slanted_lines(glyphs: list[Glyph]) -> str:
    text = glyphs[0].text
    for before, glyph in pairwise(glyphs):
        distance = abs(complex(glyph.left - before.left, glyph.top - before.top))
        text += "\n" if distance > 2 * glyph.setting.size else " " if glyph.spaced and not glyph.is_guessed else ""
        text += glyph.text
    return text


def _without_stamps(glyphs: list[Glyph]) -> tuple[list[Run], list[str]]:
    """A level watermark is pale or very large, and other words run through it."""
    if not glyphs:
        return [], []
    usual = median(glyph.setting.size for glyph in glyphs)
    body: list[Glyph] = []
    odd: list[Glyph] = []
    for glyph in glyphs:
        (odd if glyph.setting.is_pale or glyph.setting.size > 2.5 * usual else body).append(glyph)
    runs = _runs(body)
    stamps = [run for run in _runs(odd) if len(run.text) > 2 and any(_crosses(run, other) for other in runs)]
    if odd:
        covered = {id(glyph) for glyph in odd for stamp in stamps if _holds(stamp, glyph)}
        runs = _runs([glyph for glyph in glyphs if id(glyph) not in covered])
    return runs, [stamp.text for stamp in stamps]


def _holds(run: Run, glyph: Glyph) -> bool:
    return run.left <= glyph.left <= run.right and run.top <= glyph.middle <= run.bottom


def _crosses(stamp: Run, run: Run) -> bool:
    shared = min(stamp.right, run.right) - max(stamp.left, run.left)
    return shared > 2 * run.size and abs(stamp.middle - run.middle) < 0.4 * stamp.size and stamp.text != run.text


def _runs(glyphs: list[Glyph]) -> list[Run]:
    is_mixed = has_right_to_left("".join(glyph.text for glyph in glyphs))
    pieces: list[tuple[Run, list[Glyph]]] = []
    for glyph in in_seen_order(glyphs) if is_mixed else glyphs:
        if pieces and _continues(run := pieces[-1][0], glyph):
            run.text += glyph.text
            run.left, run.right = min(run.left, glyph.left), max(run.right, glyph.right)
            run.bold = run.bold and (glyph.setting.is_bold or not glyph.spaced)
            pieces[-1][1].append(glyph)
        else:
            box, setting = (glyph.left, glyph.right, glyph.top, glyph.bottom), glyph.setting
            pieces.append((Run(glyph.text, *box, setting.size, setting.is_bold, glyph.order), [glyph]))
    for run, members in pieces:
        run.text = _written(in_reading_order(members) if is_mixed else members)
    return [run for run, _ in pieces]


def _continues(run: Run, glyph: Glyph) -> bool:
    top, bottom = glyph.top, glyph.bottom
    # A raised figure that starts the next line may touch this one.
    least = 0.7 if glyph.right < run.right - 2 * run.size else 0.35
    if min(bottom, run.bottom) - max(top, run.top) < least * min(bottom - top, run.bottom - run.top):
        return False
    gap = max(glyph.left - run.right, run.left - glyph.right)
    if gap < 0.9 * run.size:
        return True
    numbers_heading = run.bold and gap < 1.4 * run.size and re.fullmatch(r"\d\d?(\.\d\d?)*", run.text)
    return bool(numbers_heading or (gap < 3 * run.size and LIST_MARK.fullmatch(f"{run.text} ")))


def _written(glyphs: list[Glyph]) -> str:
    main = max(glyphs, key=lambda glyph: glyph.setting.size).setting

    def look(glyph: Glyph) -> tuple[bool, int]:
        if glyph.setting.size > 0.88 * main.size:
            return glyph.is_struck, 0
        rise = (main.baseline - glyph.setting.baseline) / main.size
        return glyph.is_struck, (rise > 0.2) - (rise < -0.07)

    text = ""
    for (is_struck, shift), group in groupby(glyphs, look):
        words = "".join(" " * glyph.spaced + glyph.text + glyph.address for glyph in group)
        words = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text += " " * (words[0] == " " and bool(text)) + Look(is_struck, shift).written(words.removeprefix(" "))
    return text
