"""The runs of text on a PDF page, with where they stand once the page is turned so that they read upright."""

import ctypes
import math
import re
import unicodedata
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from core.readers.prose.text import LIST_MARK

# Codes that are no characters: PDFium's for a hyphen that ends a line, fonts' own bullets, and TeX's ligatures.
_STAND_INS = {
    **dict.fromkeys([0x02, 0xFFFE, 0xAD], "-"),
    **dict.fromkeys([0x7F, 0xF0B7, 0xF0A7], "•"),
    0x0B: "ff",
    0x0C: "fi",
    0x0E: "ffi",
    0x0F: "ffl",
    0x1B: "ff",
    0x1C: "fi",
    0x1D: "fl",
    0x1E: "ffi",
    0x1F: "ffl",
}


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


def page_runs(page: pypdfium2.PdfPage) -> list[list[Run]]:
    """The runs in each direction that the page has text in, the direction with most text first."""
    text_page = page.get_textpage()
    handle, box = text_page.raw, pdfium.FS_RECTF()
    directions: dict[int, list[Run]] = {}
    run, turn, spaced, guessed = None, 0, False, False
    for index in range(text_page.count_chars()):
        character = _character(pdfium.FPDFText_GetUnicode(handle, index))
        if not character.strip():
            spaced, guessed = True, bool(pdfium.FPDFText_IsGenerated(handle, index))
            continue
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        left, right, top, bottom = _upright(box, turn)
        if run and _continues(run, left, right, top, bottom):
            # PDFium guesses at a space after any change of font, even before a comma.
            spaced = spaced and not (guessed and character in ",.;)]}")
            run.text += f" {character}" if spaced else character
            run.left, run.right = min(run.left, left), max(run.right, right)
            if spaced and run.bold:
                run.bold = _is_bold(handle, index)
        else:
            turn, size = _turn_and_size(handle, index)
            run = Run(character, *_upright(box, turn), size, _is_bold(handle, index), index)
            directions.setdefault(turn, []).append(run)
        spaced = False
    text_page.close()
    for run in (run for runs in directions.values() for run in runs):
        run.text = run.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return sorted(directions.values(), key=lambda runs: -sum(len(run.text) for run in runs))


def _character(code: int) -> str:
    if code in _STAND_INS:
        return _STAND_INS[code]
    if 0xFB00 <= code <= 0xFB06:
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


def _continues(run: Run, left: float, right: float, top: float, bottom: float) -> bool:
    if min(bottom, run.bottom) - max(top, run.top) < 0.35 * min(bottom - top, run.bottom - run.top):
        return False
    gap = max(left - run.right, run.left - right)
    if gap < 0.9 * run.size:
        return True
    numbers_heading = run.bold and gap < 1.4 * run.size and re.fullmatch(r"\d\d?(\.\d\d?)*", run.text)
    return bool(numbers_heading or (gap < 3 * run.size and LIST_MARK.fullmatch(f"{run.text} ")))


def _turn_and_size(handle: pdfium.FPDF_TEXTPAGE, index: int) -> tuple[int, float]:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    size = abs(pdfium.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    return round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4, round(size, 1) if size > 2 else 10


def _is_bold(handle: pdfium.FPDF_TEXTPAGE, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    return any(word in name.value.lower() for word in (b"bold", b"black", b"cmbx", b"-medi", b"heavy"))
