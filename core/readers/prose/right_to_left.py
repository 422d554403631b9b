"""Hebrew and Arabic lines of a PDF, from the order in which they are seen to that in which they are read.

PDFium reverses each stretch of such letters by itself, so that the words on either side of a number change places.
The libraries for Unicode's algorithm only go the other way.
"""

import re
import unicodedata
from dataclasses import replace

from core.readers.prose.pdf_characters import Glyph

_LETTER = re.compile("[\u05d0-\u05f4\u0620-\u064a\u066e-\u06d3\u0750-\u077f]")
# A line is matched as a string of classes: Left to right, Right to left, Number, Separator, Terminator, or other.
_CLASSES = {"L": "L", "R": "R", "AL": "R", "NSM": "R", "EN": "N", "AN": "N", "CS": "S", "ES": "S", "ET": "T"}
_READ_RIGHTWARDS = re.compile(r"N*L(?:[^R]*[LN])?T*|T*N+(?:SN+)*T*")
_READ_LEFTWARDS = re.compile(r"R(?:[^L]*R)?")
_LAM = "\u0644"
_PAIRS = {bracket: pair for pair in ("()", "[]") for bracket in pair}


def has_right_to_left(text: str) -> bool:
    return bool(_LETTER.search(text))


def in_seen_order(glyphs: list[Glyph]) -> list[Glyph]:
    """Line by line. One with such letters goes from left to right, and has its spaces where it has gaps."""
    lines: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.setting.baseline):
        if not lines or glyph.setting.baseline - lines[-1][0].setting.baseline > 0.5 * glyph.setting.size:
            lines.append([])
        lines[-1].append(glyph)
    for line in lines:
        line.sort(key=lambda glyph: glyph.order)
        if has_right_to_left("".join(glyph.text for glyph in line)):
            # The two letters of the lam-alef ligature share one place, and come in either order.
            line.sort(key=lambda glyph: (glyph.left + glyph.right, glyph.text == _LAM, -glyph.order))
            reach = line[0].left
            for glyph in line:
                glyph.spaced, reach = glyph.left - reach > 0.15 * glyph.setting.size, max(reach, glyph.right)
    return [glyph for line in lines for glyph in line]


def in_reading_order(seen: list[Glyph]) -> list[Glyph]:
    """The glyphs of one run. Each space becomes a glyph, because it is no longer before the same letter."""
    if not has_right_to_left("".join(glyph.text for glyph in seen)):
        return seen
    line: list[Glyph] = []
    for glyph in seen:
        line += [replace(glyph, text=" ", spaced=False, address="")] if glyph.spaced and line else []
        line.append(replace(glyph, spaced=False))
    classes = _classes(line)
    letters = re.sub("[^LR]", "", classes)
    is_leftwards = letters[0] == "R" if letters[0] == letters[-1] else 2 * letters.count("R") >= letters.count("L")
    stretches = [(0, len(line))] if is_leftwards else [found.span() for found in _READ_LEFTWARDS.finditer(classes)]
    for start, end in stretches:
        line[start:end] = _reversed(line[start:end])
    return line


def _classes(line: list[Glyph]) -> str:
    return "".join(_CLASSES.get(unicodedata.bidirectional(glyph.text[0]), ".") for glyph in line)


def _reversed(line: list[Glyph]) -> list[Glyph]:
    """Numbers and Latin words keep their own order."""
    for found in _READ_RIGHTWARDS.finditer(_classes(line)):
        line[found.start() : found.end()] = line[found.start() : found.end()][::-1]
    line.reverse()
    # Some programs store a bracket's meaning and others its shape, but one that opens follows a space.
    for index, glyph in enumerate(line):
        if glyph.text in _PAIRS:
            glyph.text = _PAIRS[glyph.text][index > 0 and line[index - 1].text != " "]
    return line
