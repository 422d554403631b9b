"""Recordings: a file with its transcript, and the clip and screenshot of a step that was shown."""

import mimetypes
import re
from pathlib import Path
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from core.access import visible_passages
from core.models import Document, Passage
from core.readers.locators import parse_time
from core.readers.types import MEGABYTE
from core.viewer.place import Place

MOST_BYTES = 4 * MEGABYTE  # The web server holds a whole reply in memory. A player asks again for the rest.
_RANGE = re.compile(r"bytes=(\d{0,15})-(\d{0,15})")


def played(request: HttpRequest, path: Path, content_type: str) -> HttpResponse:
    """The part of a file that a player asks for."""
    try:
        size = path.stat().st_size
    except FileNotFoundError:
        raise Http404 from None
    asked = _RANGE.fullmatch(request.headers.get("Range", ""))
    first, last = asked.groups() if asked else ("0", "")
    start = int(first) if first else max(size - int(last or 0), 0)
    end = min(int(last) + 1 if first and last else size, size, start + MOST_BYTES)
    if start >= end:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    with path.open("rb") as file:
        file.seek(start)
        response = HttpResponse(file.read(end - start), content_type, headers={"Accept-Ranges": "bytes"})
    if asked or end < size:
        response.status_code, response["Content-Range"] = 206, f"bytes {start}-{end - 1}/{size}"
    response["Cache-Control"] = "private, no-cache"
    return response


def type_of(recording: Document) -> str:
    guessed = mimetypes.guess_type(recording.name)[0] or ""
    return guessed if guessed.startswith(("audio/", "video/")) else "video/mp4"


def recording_context(place: Place, recording: Document) -> dict[str, Any]:
    return {"player": type_of(recording).partition("/")[0], "starts_at": parse_time(place.locator)}


def step_after(place: Place, step: Passage) -> Passage | None:
    """The next step of the same recording that this member may see."""
    same = visible_passages(place.member).filter(file=step.file, dated=step.dated, ordinal__gt=step.ordinal)
    return same.exclude(clip=None).order_by("ordinal").first()
