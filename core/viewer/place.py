"""What the viewer was asked to show: a file or a passage, the words to highlight, and where the reader has moved to."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import HttpRequest

from core.access import Member, visible_passages
from core.language.quotes import squeeze
from core.models import Document, Passage

_CITATION = ("from", "to", "at")


@dataclass(frozen=True)
class Place:
    request: HttpRequest
    member: Member
    document: Document | None
    passage: Passage | None = None

    @property
    def title(self) -> str:
        return self.document.name if self.document else self.passage.file if self.passage else ""

    @property
    def locator(self) -> str:
        """What is cited, which may be narrower than the passage."""
        return self.request.GET.get("at", "").replace("\0", "") or (self.passage.locator if self.passage else "")

    @property
    def moved_to(self) -> str:
        """Where the reader has gone since. The citation keeps its highlight meanwhile."""
        return self.request.GET.get("go", "").replace("\0", "").strip()

    @property
    def span(self) -> tuple[int, int]:
        """The quote's ends in the passage's squeezed text. Without them, the whole passage is the quote."""
        length = len(squeeze(self.passage.text)) if self.passage else 0
        start, end = (whole_number(self.request.GET.get(name, "")) for name in ("from", "to"))
        return (start, end) if start is not None and end is not None and start < end <= length else (0, length)

    @property
    def quote(self) -> str:
        return squeeze(self.passage.text)[slice(*self.span)] if self.passage else ""

    @property
    def passages(self) -> QuerySet[Passage]:
        """The file's passages. A file that is a copy of another has none of its own."""
        source = self.document and (self.document.copy_of_id or self.document.pk)
        passages = visible_passages(self.member, superseded=True).filter(document=source)
        return passages.only("ordinal", "locator", "kind", "text").order_by("ordinal")

    @property
    def citation(self) -> dict[str, str]:
        return {name: self.request.GET.get(name, "") for name in _CITATION if name in self.request.GET}

    def url(self, go: str = "", **more: str) -> str:
        query = urlencode({**self.citation, **({"go": go} if go else {}), **more})
        return f"{self.request.path}?{query}" if query else self.request.path


def whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
