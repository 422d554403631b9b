"""What the local models make of a text. Until they are downloaded, or where they are off, each has nothing to say.

So a caller never asks whether they are there: it works from shared words, and takes what this adds.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from core.search import encoders
from core.search.encoders import Likeness, Span

__all__ = ["Likeness", "Span", "answers_in", "best_first", "is_absent", "likenesses", "relevance", "vector_of"]

Item = TypeVar("Item")


def is_absent() -> bool:
    """For work that is stored, and should be done again once they are there."""
    return not encoders.available()


def vector_of(text: str) -> np.ndarray | None:
    return None if is_absent() else encoders.embed([text])[0]


def relevance(query: str, texts: Sequence[str]) -> list[float]:
    return [] if is_absent() else encoders.rerank(query, texts)


def best_first(query: str, items: Sequence[Item], text_of: Callable[[Item], str]) -> list[Item]:
    scores = relevance(query, [text_of(item) for item in items])
    return [items[place] for place in sorted(range(len(scores)), key=lambda place: -scores[place])] or list(items)


def answers_in(question: str, texts: Sequence[str]) -> list[Span]:
    return [] if is_absent() else encoders.read(question, texts)


def likenesses(question: str, texts: Sequence[str]) -> list[Likeness]:
    return [] if is_absent() else encoders.compare(question, texts)
