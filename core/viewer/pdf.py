"""A page of a PDF as a picture, with the quote's place on it."""

import json
import subprocess
import sys
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings

from core.access import Member, may_download
from core.documents.storage import open_original
from core.errors import Problem
from core.language.quotes import unsqueezed
from core.models import Document
from core.readers.locators import parse_span
from core.secrets import MARK, mask
from core.viewer.marking import find_on_page
from core.viewer.place import Place
from core.viewer.readings import opened
from core.viewer.text import sections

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


def page_number(locator: str) -> int | None:
    span = parse_span(locator.split(",")[0])
    return span[2] if span and span[1] == "page" and span[2] else None


def picture_of(member: Member, document: Document, number: int) -> Picture:
    """Raises a Problem, with the reason, where the page may not or cannot be drawn."""
    if _holds_secret(document, number):
        raise Problem(HOLDS_SECRET)
    picture = _drawn(document, document.sha256, number)
    if mask(picture.text) != picture.text:
        raise Problem(HOLDS_SECRET)
    if not picture.text.strip() and not may_download(member, document):
        raise Problem(NOT_SCANNED)
    return picture


def _holds_secret(document: Document, number: int) -> bool:
    if not (document.copy_of or document).has_secrets:
        return False
    # A running header or footer is read once, though it is printed on every page.
    return any(
        MARK.search(block.text) and (page_number(block.locator) == number or block.kind in ("header", "footer"))
        for block in opened(document).reading.blocks
    )


@lru_cache(maxsize=12)
def _drawn(document: Document, sha256: str, number: int) -> Picture:
    script = Path(__file__).with_name("pdf_child.py")
    command = [sys.executable, "-I", str(script), str(number), str(settings.READER_MEMORY_MB), str(SECONDS)]
    with _at_once, open_original(document) as original:
        try:
            # The child is given none of the server's keys.
            done = subprocess.run(
                command,
                input=original.read(),
                capture_output=True,
                timeout=SECONDS,
                env={"OPENBLAS_NUM_THREADS": "1"},
                check=True,
            )
        except subprocess.TimeoutExpired:
            raise Problem(f"This page took over {SECONDS} seconds to draw, so only its text is shown.") from None
        except subprocess.CalledProcessError:
            raise Problem(f"Page {number} could not be drawn: it is damaged, too large, or not in the file.") from None
    line, _, png = done.stdout.partition(b"\n")
    facts = json.loads(line)
    return Picture(
        png, int(facts["size"][0]), int(facts["size"][1]), int(facts["pages"]), facts["text"], facts["boxes"]
    )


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


def pdf_context(place: Place, document: Document) -> dict[str, Any]:
    cited_page = page_number(place.locator)
    number = page_number(place.moved_to) or cited_page or 1
    passages = list(place.passages.filter(locator=f"page {number}"))
    span = unsqueezed(place.passage.text, place.span) if place.passage else (0, 0)
    context: dict[str, Any] = {"number": number, "sections": sections(passages, place.passage, span)}
    context["about"] = place.passage if place.passage in passages else next(iter(passages), None)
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
