"""A page of a PDF or a scan as a picture, with the quote's place on it."""

import threading
from base64 import b64decode
from functools import lru_cache
from typing import Any, NamedTuple

from django.conf import settings

from core.access import Member, may_download
from core.documents.storage import original_path
from core.errors import Problem
from core.language.quotes import unsqueezed
from core.models import Document
from core.readers.locators import OCR, page_number
from core.readers.media.apart import apart
from core.readers.types import SeenLine, UnreadableError
from core.secrets import MARK, mask
from core.viewer.marking import find_on_page
from core.viewer.place import Place
from core.viewer.readings import opened
from core.viewer.text import sections

PAGED = ("pdf", "picture")
SECONDS = 20
HOLDS_SECRET = "This page holds a password or key, so only its text is shown, with that masked."
NOT_SCANNED = "This page could not be checked for passwords, so only the manager and the leaver can see it."
_at_once = threading.BoundedSemaphore(2)


class Picture(NamedTuple):
    png: bytes
    width: int
    height: int
    pages: int
    text: str
    boxes: list[list[int]]


class Highlight(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def picture_of(member: Member, document: Document, number: int) -> Picture:
    """Raises a Problem, with the reason, where the page may not or cannot be drawn."""
    if _holds_secret(document, number):
        raise Problem(HOLDS_SECRET)
    picture = _drawn(document, document.sha256, number)
    if mask(picture.text) != picture.text:
        raise Problem(HOLDS_SECRET)
    if seen := opened(document).reading.seen.get(number):
        return _with_lines(picture, seen)
    is_unchecked = not picture.text.strip() or number in opened(document).reading.scanned_pages
    if is_unchecked and not may_download(member, document):
        raise Problem(NOT_SCANNED)
    return picture


def _with_lines(picture: Picture, lines: list[SeenLine]) -> Picture:
    """OCR gives a box for each line, which its characters share evenly."""
    boxes = []
    for line in lines:
        left, top, right, bottom = (share * side for share, side in zip(line.box, picture[1:3] * 2, strict=True))
        each = (right - left) / len(line.text) if right - left > bottom - top else 0
        edges = ((left + n * each, left + (n + 1) * each if each else right) for n in range(len(line.text) + 1))
        boxes += [[round(start), round(top), round(end), round(bottom)] for start, end in edges]
    return picture._replace(text="".join(f"{line.text} " for line in lines), boxes=boxes)


def _holds_secret(document: Document, number: int) -> bool:
    if not (document.copy_of or document).has_secrets:
        return False
    # A running header or footer is read once, though it is printed on every page.
    return any(
        MARK.search(block.text) and ((page_number(block.locator) or 1) == number or block.kind in ("header", "footer"))
        for block in opened(document).reading.blocks
    )


@lru_cache(maxsize=12)
def _drawn(document: Document, sha256: str, number: int) -> Picture:
    asked = {
        "path": str(original_path(document)),
        "is_pdf": (document.copy_of or document).kind == "pdf",
        "number": number,
    }
    try:
        with _at_once:
            drawn = apart(
                "pages:for_viewing", seconds=SECONDS, is_awaited=True, memory_mb=settings.READER_MEMORY_MB, **asked
            )
    except UnreadableError:
        raise Problem(f"Page {number} could not be drawn: it is damaged, too large, or not in the file.") from None
    return Picture(**drawn | {"png": b64decode(drawn["png"])})


def highlights(picture: Picture, quote: str, lead_in: str) -> list[Highlight]:
    """One box for each stretch of the quote along a line."""
    lines: list[list[int]] = []
    for position in find_on_page(quote, picture.text, lead_in):
        left, top, right, bottom = box = picture.boxes[position]
        if picture.text[position].isspace():
            continue
        last, size = lines[-1] if lines else None, bottom - top
        if last and abs(last[3] - bottom) < size / 2 and -size < left - last[2] < 2 * size:
            lines[-1] = [last[0], min(last[1], top), max(last[2], right), max(last[3], bottom)]
        else:
            lines.append(box)
    return [Highlight(left - 2, top, right - left + 4, bottom - top) for left, top, right, bottom in lines]


def pages_context(place: Place, document: Document) -> dict[str, Any]:
    cited_page = page_number(place.locator) or 1
    number = page_number(place.moved_to) or cited_page
    passages = list(place.passages.filter(locator__in=[f"page {number}", f"page {number}, {OCR}", f"picture, {OCR}"]))
    span = unsqueezed(place.passage.text, place.span) if place.passage else (0, 0)
    context: dict[str, Any] = {"number": number, "sections": sections(passages, place.passage, span)}
    context["about"] = place.passage if place.passage in passages else next(iter(passages), None)
    context["is_recognised"] = any(passage.locator.endswith(OCR) for passage in passages)
    for section in context["sections"]:
        section.divider = ""
    try:
        picture = picture_of(place.member, document, number)
    except Problem as problem:
        last = place.passages.values_list("locator", flat=True).last()
        context |= {"not_drawn": str(problem), "pages": page_number(last or "") or 1}
    else:
        is_cited = place.passage is not None and number == cited_page
        lead_in = place.passage.text[: span[0]] if place.passage else ""
        found = highlights(picture, place.quote, lead_in) if is_cited else []
        context |= {"picture": picture, "pages": picture.pages, "highlights": found, "unplaced": is_cited and not found}
    context["earlier"] = place.url(f"page {min(number - 1, context['pages'])}") if number > 1 else None
    context["later"] = place.url(f"page {number + 1}") if number < context["pages"] else None
    return context
