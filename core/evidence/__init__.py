"""Evidence is a passage plus an exact quote. It is only ever made here, where the quote is checked."""

import re
from collections.abc import Iterable
from typing import Any

from core.language.quotes import Quote, squeeze
from core.models import Passage


class Evidence(Quote):
    passage: int
    start: int = 0  # Where the quote begins in the passage's squeezed text, so that a link need not carry its words.
    spoken: bool = False  # A person's words, not a file's.

    @property
    def end(self) -> int:
        return self.start + len(self.quote)

    def narrowed(self, words: str) -> "Evidence | None":
        """The part of its quote that reads like these words, in any case."""
        if not words.strip() or not (found := re.search(re.escape(squeeze(words)), self.quote, re.IGNORECASE)):
            return None
        return self.model_copy(update={"quote": found[0], "start": self.start + found.start()})

    def overlaps(self, other: "Evidence") -> bool:
        return self.passage == other.passage and self.start < other.end and other.start < self.end


def cite(passage: Passage, quote: str | None = None, locator: str = "") -> Evidence | None:
    """Evidence for a quote from the passage (all of it by default), or None where the passage does not hold it."""
    words = squeeze(passage.text if quote is None else quote)
    start = squeeze(passage.text).find(words)
    if not words or start < 0:
        return None
    return Evidence(
        file=passage.file,
        locator=locator or passage.locator,
        quote=words,
        passage=passage.pk,
        start=start,
        spoken=passage.is_spoken,
    )


def distinct(evidence: Iterable[Evidence]) -> list[Evidence]:
    return list(dict.fromkeys(evidence))


def load(stored: Iterable[Any]) -> list[Evidence]:
    """From a JSON field."""
    return [Evidence.model_validate(item) for item in stored]


def dump(evidence: Iterable[Evidence]) -> list[dict[str, Any]]:
    """For a JSON field."""
    return [item.model_dump() for item in evidence]


def public(evidence: Iterable[Quote]) -> list[dict[str, str]]:
    """As commands and exports give it."""
    return [{"file": item.file, "locator": item.locator, "quote": item.quote} for item in evidence]
