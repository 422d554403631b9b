"""The three local models: embed texts, rerank them for a query, and read an answer out of them.

Importing this is cheap. Each model loads on first use, once in a process. They raise an error
until they are downloaded, so code outside this room goes through `meaning`.
"""

import os
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from core.search.model_cache import (
    EMBEDDER,
    READER,
    RERANKER,
    Checkpoint,
    EncodersUnavailableError,
    available,
    download,
    install,
    status,
)

if TYPE_CHECKING:
    from core.search.network import Network

__all__ = [
    "DIMENSIONS",
    "Likeness",
    "Span",
    "available",
    "compare",
    "download",
    "embed",
    "install",
    "read",
    "rerank",
    "status",
    "warm_up",
]

DIMENSIONS = 384
QUESTION_TOKENS = 64
EMBEDDED_TOKENS = 254
COMPARED_TOKENS = 110
RERANKED_TOKENS = 320
WINDOW_TOKENS = 320
WINDOW_OVERLAP = 96
ANSWER_TOKENS = 40
SPANS_KEPT = 4

# Keyed by process too: a model's threads do not survive a fork, and freeing it in the child would hang.
_networks: dict[tuple[int, Path], "Network"] = {}
_loading = threading.Lock()


@dataclass(frozen=True)
class Span:
    """The likeliest answer in one text: `text` is `source[start:end]`. Scores are logits, comparable across texts."""

    text: str
    start: int
    end: int
    score: float
    no_answer: float
    runners_up: tuple["Span", ...] = ()

    @property
    def margin(self) -> float:
        """Above zero, the reader prefers this span to saying that the text holds no answer."""
        return self.score - self.no_answer


@dataclass(frozen=True)
class Likeness:
    """Cosines between a question and a text: as wholes, and from each word asked to the nearest in the text."""

    whole: float
    words: dict[str, float]


def embed(texts: Sequence[str]) -> np.ndarray:
    """One float32 row of unit length for each text, so that a dot product is a cosine."""
    network = _network(EMBEDDER)
    opening, closing = network.token("[CLS]"), network.token("[SEP]")
    inputs = [[opening, *_ids(network, text, EMBEDDED_TOKENS), closing] for text in texts]
    vectors = np.zeros((len(texts), DIMENSIONS), dtype=np.float32)
    for position, states in network.states(inputs):
        vectors[position] = _unit(states.mean(axis=0))
    return vectors


def compare(question: str, texts: Sequence[str]) -> list[Likeness]:
    network = _network(EMBEDDER)
    opening, closing = network.token("[CLS]"), network.token("[SEP]")
    asked = network.tokenize(question)
    inputs = [asked.ids[:QUESTION_TOKENS], *(_ids(network, text, COMPARED_TOKENS) for text in texts)]
    states = dict(network.states([[opening, *ids, closing] for ids in inputs]))
    starts = np.array([start for start, _ in asked.offsets[:QUESTION_TOKENS]])
    pieces = {
        word[0].lower(): (starts >= word.start()) & (starts < word.end()) for word in re.finditer(r"[^\W_]+", question)
    }
    asked_tokens, asked_whole = _unit(states[0][1:-1]), _unit(states[0].mean(axis=0))
    likenesses = []
    for position in range(1, len(inputs)):
        nearest = (asked_tokens @ _unit(states[position]).T).max(axis=1)
        whole = float(asked_whole @ _unit(states[position].mean(axis=0)))
        likenesses.append(Likeness(whole, {word: float(nearest[at].mean()) for word, at in pieces.items() if at.any()}))
    return likenesses


def _unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def rerank(query: str, texts: Sequence[str]) -> list[float]:
    """How well each text answers the query, from about -11 (unrelated) to 11."""
    network = _network(RERANKER)
    closing = network.token("[SEP]")
    first = [network.token("[CLS]"), *_ids(network, query, QUESTION_TOKENS), closing]
    inputs = [[*first, *_ids(network, text, RERANKED_TOKENS), closing] for text in texts]
    scores = [0.0] * len(texts)
    for position, states in network.states(inputs, first_segment=len(first)):
        pooled = np.tanh(network.layer("pooler.dense", states[0]))
        scores[position] = float(network.layer("classifier", pooled)[0])
    return scores


def read(question: str, texts: Sequence[str]) -> list[Span]:
    """The best span of each text, with others that do not overlap it. A long text is read in overlapping windows."""
    network = _network(READER)
    closing = network.token("</s>")
    first = [network.token("<s>"), *_ids(network, question.strip(), QUESTION_TOKENS), closing, closing]
    inputs, windows = [], []
    for position, text in enumerate(texts):
        encoding = network.tokenize(text)
        ids, offsets = encoding.ids, encoding.offsets
        for start in range(0, max(1, len(ids) - WINDOW_OVERLAP), WINDOW_TOKENS - WINDOW_OVERLAP):
            inputs.append([*first, *ids[start : start + WINDOW_TOKENS], closing])
            windows.append((position, offsets[start : start + WINDOW_TOKENS]))

    found: list[list[Span]] = [[] for _ in texts]
    for number, states in network.states(inputs):
        position, offsets = windows[number]
        logits = network.layer("qa_outputs", states)
        found[position] += _spans(texts[position], offsets, logits[len(first) : -1], float(logits[0].sum()))
    return [_best(spans) for spans in found]


def warm_up(*, to_answer: bool = True) -> None:
    """Load the models now, so that the first person to ask does not wait for them."""
    if available():
        for checkpoint in (EMBEDDER, RERANKER, READER) if to_answer else (EMBEDDER,):
            _network(checkpoint)


def _spans(text: str, offsets: list[tuple[int, int]], logits: np.ndarray, no_answer: float) -> list[Span]:
    starts, ends = (np.argsort(-logits[:, side])[:16] for side in (0, 1))
    spans = []
    for first, last in ((first, last) for first in starts for last in ends if 0 <= last - first < ANSWER_TOKENS):
        words = text[offsets[first][0] : offsets[last][1]]
        if trimmed := words.strip():
            start = offsets[first][0] + len(words) - len(words.lstrip())
            score = float(logits[first, 0] + logits[last, 1])
            spans.append(Span(trimmed, start, start + len(trimmed), score, no_answer))
    return spans


def _best(spans: list[Span]) -> Span:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: -span.margin):
        if len(kept) < SPANS_KEPT and all(span.end <= other.start or other.end <= span.start for other in kept):
            kept.append(span)
    return replace(kept[0], runners_up=tuple(kept[1:])) if kept else Span("", 0, 0, score=-20.0, no_answer=20.0)


def _ids(network: "Network", text: str, limit: int) -> list[int]:
    return list(network.tokenize(text[: limit * 12]).ids[:limit])


def _network(checkpoint: Checkpoint) -> "Network":
    if not available():
        raise EncodersUnavailableError("The local models are not installed, or are switched off.")
    key = (os.getpid(), checkpoint.folder)
    with _loading:
        if key not in _networks:
            from core.search.network import Network

            try:
                _networks[key] = Network(checkpoint.folder)
            except Exception as error:  # The tokenizer raises plain Exception.
                raise EncodersUnavailableError(
                    f"The model in {checkpoint.folder} is damaged. Delete that folder and it will be fetched again."
                ) from error
        return _networks[key]
