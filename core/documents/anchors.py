"""Turning the quotes of findings, which know only file names, into evidence."""

from collections.abc import Iterable

from core.evidence import Evidence, cite, distinct
from core.language.quotes import Quote
from core.models import Passage, State, Workspace
from core.readers.locators import covers, parse_cells


class Anchors:
    """Finds the current passage behind each quote. It loads a file's passages once, so keep one for a whole job."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._files: dict[str, dict[tuple[str, int] | None, list[Passage]]] = {}

    def evidence(self, quotes: Iterable[Quote]) -> list[Evidence]:
        """A quote that its file does not hold is left out."""
        return distinct(found for quote in quotes if (found := self._anchor(quote)))

    def _anchor(self, quote: Quote) -> Evidence | None:
        by_row = self._passages(quote.file)
        near = by_row.get(_first_row(quote.locator), [])
        for passage in near:
            if covers(passage.locator, quote.locator) and (found := cite(passage, quote.quote, quote.locator)):
                return found
        for passage in near or (passage for row in by_row.values() for passage in row):
            if found := cite(passage, quote.quote, quote.locator):
                return found
        return None

    def _passages(self, file: str) -> dict[tuple[str, int] | None, list[Passage]]:
        if file not in self._files:
            self._files[file] = {}
            passages = Passage.objects.filter(
                document__workspace=self.workspace, document__path=file, document__state=State.CURRENT
            )
            for passage in passages.only("file", "locator", "text", "origin").order_by("ordinal"):
                self._files[file].setdefault(_first_row(passage.locator), []).append(passage)
        return self._files[file]


def _first_row(locator: str) -> tuple[str, int] | None:
    cells = parse_cells(locator)
    return (cells[0], cells[1].top) if cells else None
