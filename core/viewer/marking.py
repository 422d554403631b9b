"""Finding a quote again in text that is spaced differently, and cutting the text where the highlight goes."""

import re
import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple

from core.language.quotes import Span

SHORTEST_FRAGMENT = 4
MOST_COMPARED = 20_000_000  # The product of two lengths, beyond which looking for fragments would hold up the page.


class Piece(NamedTuple):
    text: str
    marked: bool


def pieces(text: str, span: Span, offset: int = 0) -> list[Piece]:
    """The text before, in and after a span. `offset` is where this text starts in the one that the span is of."""
    start, end = (max(edge - offset, 0) for edge in span)
    parts = [Piece(text[:start], False), Piece(text[start:end], True), Piece(text[end:], False)]
    return [piece for piece in parts if piece.text]


def find_on_page(quote: str, page_text: str, lead_in: str = "") -> list[int]:
    """The positions of a quote's characters in a page's raw text. The words before it tell repeats apart.

    Only letters and digits are compared, since reading a page mends its spaces and hyphens. A table's row is quoted
    with headings that stand elsewhere on the page, so failing the whole quote, its parts are looked for in order.
    """
    letters, positions = _letters(page_text)
    wanted, _ = _letters(quote)
    values, _ = _letters(re.sub(r"(^| \| )[^|:]*: ", " ", quote))
    for before, needle in ((_letters(lead_in)[0], wanted), ("", wanted), ("", values)):
        if needle and (found := letters.find(before + needle)) >= 0:
            start = found + len(before)
            return list(range(positions[start], positions[start + len(needle) - 1] + 1))
    if len(letters) * len(wanted) > MOST_COMPARED:
        return []
    blocks = SequenceMatcher(None, letters, wanted, autojunk=False).get_matching_blocks()
    blocks = [block for block in blocks if block.size >= SHORTEST_FRAGMENT]
    if 2 * sum(block.size for block in blocks) < len(wanted):
        return []
    return [at for block in blocks for at in range(positions[block.a], positions[block.a + block.size - 1] + 1)]


def _letters(text: str) -> tuple[str, list[int]]:
    found = [
        (letter, position)
        for position, character in enumerate(text)
        for letter in unicodedata.normalize("NFKD", character).casefold()
        if letter.isalnum()
    ]
    return "".join(letter for letter, _ in found), [position for _, position in found]
