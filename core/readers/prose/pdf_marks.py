"""The lines and links that a PDF lays over its words, and stores apart from them."""

import ctypes
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from core.readers.inline import address_after
from core.readers.prose.pdf_characters import Glyph

THICKEST_LINE = 4


class _Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


class _Finder:
    def __init__(self, glyphs: list[Glyph]) -> None:
        self._glyphs = sorted(glyphs, key=_core)
        self._heights = [_core(glyph) for glyph in self._glyphs]

    def inside(self, box: _Box) -> list[Glyph]:
        level = self._glyphs[bisect_left(self._heights, box.top) : bisect_left(self._heights, box.bottom)]
        return [glyph for glyph in level if box.left <= (glyph.left + glyph.right) / 2 <= box.right]


def _core(glyph: Glyph) -> float:
    """The height at which a line crosses a character out."""
    return glyph.setting.baseline - 0.3 * glyph.setting.size


def mark_struck(page: pypdfium2.PdfPage, glyphs: list[Glyph]) -> None:
    finder = _Finder(glyphs)
    for box in _strike_outs(page):
        for glyph in finder.inside(box):
            glyph.is_struck = True
    for path in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_PATH], max_depth=1) if glyphs else ():
        left, bottom, right, top = path.get_bounds()
        if top - bottom > THICKEST_LINE or right - left < 1.2 * (top - bottom):
            continue
        height = -(top + bottom) / 2
        near = finder.inside(_Box(left, right, height - 6, height + 6))
        crossed = [glyph for glyph in near if abs(_core(glyph) - height) < 0.16 * glyph.setting.size]
        # A chart's grid and a table's rules run on far beyond any words that they touch.
        if sum(glyph.right - glyph.left for glyph in crossed) > 0.6 * (right - left - 2 * (top - bottom)):
            for glyph in crossed:
                glyph.is_struck = True


def _strike_outs(page: pypdfium2.PdfPage) -> Iterator[_Box]:
    """What a reviewer crossed out."""
    corners = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        note = pdfium.FPDFPage_GetAnnot(page, index)
        if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for line in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, line, corners)
                across, up = (corners.x1, corners.x2, corners.x3), (corners.y1, corners.y2, corners.y3)
                yield _Box(min(across), max(across), -max(up), -min(up))
        pdfium.FPDFPage_CloseAnnot(note)


def mark_links(page: pypdfium2.PdfPage, glyphs: list[Glyph]) -> None:
    """A link that is wrapped over several lines has a box on each, and gives its address once."""
    finder = _Finder(glyphs)
    addresses = {glyph.order: address for box, address in _links(page) for glyph in finder.inside(box)}
    for address, group in groupby(glyphs, lambda glyph: addresses.get(glyph.order)):
        if address:
            words = list(group)
            words[-1].address = address_after("".join(glyph.text for glyph in words), address)


def _links(page: pypdfium2.PdfPage) -> Iterator[tuple[_Box, str]]:
    position, link, box = ctypes.c_int(), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    while pdfium.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        action = pdfium.FPDFLink_GetAction(link)
        if action and (size := pdfium.FPDFAction_GetURIPath(page.pdf, action, None, 0)):
            address = ctypes.create_string_buffer(size)
            pdfium.FPDFAction_GetURIPath(page.pdf, action, address, size)
            pdfium.FPDFLink_GetAnnotRect(link, box)
            top, bottom = sorted((-box.top, -box.bottom))
            yield _Box(box.left, box.right, top, bottom), address.value.decode(errors="replace")
