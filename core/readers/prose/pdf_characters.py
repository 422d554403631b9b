"""The characters of a PDF page as PDFium gives them, each with its place and how it is set."""

import ctypes
import math
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from core.readers.inline import in_font

# Codes that are no characters: PDFium's for a hyphen that ends a line, fonts' own bullets, and TeX's ligatures.
_STAND_INS = {
    **dict.fromkeys([0x02, 0xFFFE, 0xAD], "-"), **dict.fromkeys([0x7F, 0xF0B7, 0xF0A7], "•"),
    0x0B: "ff", 0x0C: "fi", 0x0E: "ffi", 0x0F: "ffl", 0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl",
}  # fmt: skip
_BOLD = ("bold", "black", "cmbx", "-medi", "heavy")
MOST_SKEW = 0.11  # Of a quarter turn. The text layer of a crooked scan is still level.


class Setting(NamedTuple):
    """What the characters of one piece of text share. It is turned anticlockwise by `turn` quarters."""

    turn: int
    is_slanted: bool
    size: float
    baseline: float
    font: str
    is_bold: bool
    is_pale: bool


@dataclass(slots=True)
class Glyph:
    """`spaced` says that a space comes before it, and `is_guessed` that the file does not hold that space."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    setting: Setting
    order: int
    spaced: bool
    is_guessed: bool
    is_struck: bool = False
    address: str = ""  # Written after the last character of a link.

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def page_glyphs(page: pypdfium2.PdfPage) -> list[Glyph]:
    text_page = page.get_textpage()
    handle, box = text_page.raw, pdfium.FS_RECTF()
    glyphs: list[Glyph] = []
    piece, setting, spaced, guessed = b"", None, False, False
    for index in range(text_page.count_chars()):
        character = _character(pdfium.FPDFText_GetUnicode(handle, index))
        if not character.strip():
            spaced, guessed = True, bool(pdfium.FPDFText_IsGenerated(handle, index)) and (guessed or not spaced)
            continue
        if (owner := bytes(pdfium.FPDFText_GetTextObject(handle, index))) != piece or setting is None:
            piece, setting = owner, _setting(handle, index)
        if "\uf000" <= character <= "\uf0ff":
            # LibreOffice draws Symbol's codes with a font of its own.
            character = in_font(character, setting.font.replace("OpenSymbol", "Symbol"))
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        # PDFium guesses at a space after any change of font, even before a comma.
        spaced = spaced and not (guessed and character in ",.;)]}")
        glyphs.append(Glyph(character, *_upright(box, setting.turn), setting, index, spaced, guessed))
        spaced = False
    text_page.close()
    return glyphs


def _character(code: int) -> str:
    if code in _STAND_INS:
        return _STAND_INS[code]
    if 0xFB00 <= code <= 0xFDFF or 0xFE70 <= code <= 0xFEFC:  # Ligatures, and the joined forms of Arabic letters.
        return unicodedata.normalize("NFKC", chr(code))
    return chr(code) if 32 <= code <= 0x10FFFF else " "


def _upright(box: pdfium.FS_RECTF, turn: int) -> tuple[float, float, float, float]:
    """Left, right, top and bottom for text that is turned anticlockwise by so many quarters."""
    if turn == 0:
        return box.left, box.right, -box.top, -box.bottom
    if turn == 1:
        return box.bottom, box.top, box.left, box.right
    if turn == 2:
        return -box.right, -box.left, box.bottom, box.top
    return -box.top, -box.bottom, -box.right, -box.left


def _setting(handle: pdfium.FPDF_TEXTPAGE, index: int) -> Setting:
    matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    red, green, blue, opacity = channels = [ctypes.c_uint() for _ in range(4)]
    pdfium.FPDFText_GetFillColor(handle, index, *channels)
    size = abs(pdfium.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    quarters, font = math.atan2(matrix.b, matrix.a) / (math.pi / 2), name.value.decode("latin-1")
    turn = round(quarters) % 4
    return Setting(
        turn=turn,
        is_slanted=abs(quarters - round(quarters)) > MOST_SKEW,
        size=round(size, 1) if size > 2 else 10,
        baseline=(-matrix.f, matrix.e, matrix.f, -matrix.e)[turn],
        font=font,
        is_bold=any(word in font.lower() for word in _BOLD),
        is_pale=min(red.value, green.value, blue.value) > 140 or 0 < opacity.value < 160,
    )
