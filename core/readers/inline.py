"""What the look of some words says, written out in plain text in the same way for every format.

Crossed-out words travel between two marks until `parted` takes them out of their paragraph or cell.
"""

import re
from typing import NamedTuple

from core.secrets import MARK, mask

DELETED = ", deleted"
# Unicode keeps these two for a program's own use.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_STRUCK = re.compile(f"{_OPEN}([^{_CLOSE}]*){_CLOSE}?")
_PLAIN = "0123456789+-−=()"
_RAISED, _LOWERED = str.maketrans(f"{_PLAIN}n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ"), str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_SYMBOL_FONT = re.compile(r"(?i)(?:[A-Z]{6}\+)?(symbol|webdings|wingdings)[ -]?([23]?)(?:mt|-?regular)?")
_PRIVATE = 0xF000
# Wingdings has many boxes and ticks that few other fonts can draw.
_BOXES = str.maketrans("□◻🞎🞏🞐❑❒🗹🗷⮽🗸🗶", "☐☐☐☐☐☐☐☑☒☒✓✗")
_ADDRESS = re.compile(r"(?i)(?!javascript:|data:|cid:|#)(?:[a-z][a-z0-9+.-]*:.|\\\\|.*\.\w{2,5}(?:[#?].*)?$)")
_SCHEME = re.compile(r"(?i)^(?:mailto:|tel:|\w+:/+)?(?:www\.)?")


class Look(NamedTuple):
    struck: bool = False
    # Above the line is 1, and below it -1.
    shift: int = 0
    font: str = ""

    def written(self, text: str) -> str:
        if self == UNMARKED or not text.strip():
            return struck(text) if self.struck else text
        text = in_font(text, self.font) if self.font else text
        # The raised letters of "1st" change nothing.
        if self.shift and (re.search(r"[\d+−-]", text) or len(text.strip()) == 1) and text.strip() not in "®™©*†‡":
            text = shifted(text, self.shift)
        return struck(text) if self.struck else text


UNMARKED = Look()


def struck(text: str) -> str:
    return f"{_OPEN}{unmarked(text)}{_CLOSE}" if text else ""


def has_struck(text: str) -> bool:
    return _OPEN in text


def parted(text: str) -> tuple[str, str]:
    """The words that stand, and those that are crossed out."""
    if _OPEN not in text:
        return text, ""
    text = text.replace(_CLOSE + _OPEN, "")
    gone = " ".join(_STRUCK.findall(text)).split()
    # An old password is known by the label that it is about to be parted from.
    if found := MARK.search(whole := mask(_STRUCK.sub(r" \1 ", text))):
        gone = [word if word in whole else found[0] for word in gone]
    return unmarked(re.sub(f"(?<= ){_STRUCK.pattern} ?|{_STRUCK.pattern}", "", text)), " ".join(gone)


def deleted_locator(locator: str) -> str:
    return locator + DELETED


def standing(text: str) -> str:
    return parted(text)[0]


def shifted(text: str, shift: int) -> str:
    """Words above or below the line: 10⁴, or x^(a+b) where Unicode has no such letters."""
    table, sign = (_RAISED, "^") if shift > 0 else (_LOWERED, "_")
    words = text.strip()
    if all(ord(character) in table for character in words):
        return text.translate(table)
    return text.replace(words, sign + bracketed(words))


def bracketed(term: str) -> str:
    return term if re.fullmatch(r"[\w.%]*|\([^()]*\)", term) else f"({term})"


def is_symbol_font(font: str) -> bool:
    return bool(_SYMBOL_FONT.fullmatch(font))


def in_font(text: str, font: str) -> str:
    """Symbol and Wingdings draw signs in place of letters. Their codes are stored as they are, or as private ones."""
    if not (named := _SYMBOL_FONT.fullmatch(font)):
        return text
    from mammoth.docx.dingbats import dingbats  # Few files need it.

    family = f"{named[1].title()} {named[2]}".strip()
    codes = (code - _PRIVATE if _PRIVATE <= code <= _PRIVATE + 0xFF else code for code in map(ord, text))
    return "".join(chr(dingbats.get((family, code), code)) for code in codes).translate(_BOXES)


def labelled(label: str, words: str) -> str:
    """A list's number before an item's words. It is crossed out if they all are."""
    return f"{label if standing(words).strip() else struck(label)} {words}" if label and words.strip() else words


def box(is_ticked: bool) -> str:
    return "☒ " if is_ticked else "☐ "


def address_after(words: str, address: str) -> str:
    """What follows a link's words: its address in brackets, unless they give it or it leads within the file."""
    address, (kept, gone) = address.strip(), parted(words)
    if not _ADDRESS.match(address) or not (kept.strip() or gone) or _SCHEME.sub("", address).rstrip("/") in kept + gone:
        return ""
    after = f" ({address.removeprefix('mailto:')})"
    return after if kept.strip() else struck(after)


def linked(words: str, address: str) -> str:
    end = len(words.rstrip())
    return words[:end] + address_after(words, address) + words[end:]


def unmarked(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "")
