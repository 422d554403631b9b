"""Judgement about words: small classifiers, whose weights `python -m tests.fitting` fits to committed examples.

Embeddings mostly carry the topic, and small words such as "I", "not" and "until" carry the stance, so each has both.
Without the local models it has the words alone.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from core.language.terms import words
from core.search import encoders

Grams = dict[str, float]
LONGEST_TEXT = 2000


def plain_grams(text: str) -> Grams:
    """Words and pairs of words, with every number alike. One word can turn a sentence, so length thins none."""
    said = ["^", *words(re.sub(r"\d+", "0", text.replace("'", "").replace("’", ""))), *"?" * ("?" in text), "$"]
    length = f"length {min(len(said) - 2, 16).bit_length()}"
    return dict.fromkeys([length, *said[1:-1], *map(" ".join, pairwise(said))], 0.3)


def spelt_grams(text: str) -> Grams:
    """With runs of letters too, for misspellings and for words that no example has."""
    padded = (f"<{word}>" for word in words(text))
    runs = {f"#{word[at : at + size]}" for word in padded for size in (3, 4) for at in range(len(word) - size + 1)}
    return plain_grams(text) | dict.fromkeys(sorted(runs), 0.6 / max(len(runs), 9) ** 0.5)


@dataclass(frozen=True)
class Classifier:
    weights: Path
    grams_of: Callable[[str], Grams] = spelt_grams
    meaning_weight: float = 1

    def likelihoods(self, texts: Sequence[str], *, by_words: bool = False) -> list[dict[str, float]]:
        """For each text, the probability of each class. `by_words` spares a web process from loading the models."""
        if not texts:
            return []
        texts = [text[:LONGEST_TEXT] for text in texts]
        embeds = bool(self.meaning_weight) and not by_words and encoders.available()
        classes, rows, weights = _stored(self.weights, "with_meaning" if embeds else "words_alone")
        scores = np.tile(weights[-1], (len(texts), 1))
        for score, grams in zip(scores, map(self.grams_of, texts), strict=True):
            score += sum(value * weights[rows[gram]] for gram, value in grams.items() if gram in rows)
        if embeds:
            scores += self.meaning_weight * encoders.embed(texts) @ weights[len(rows) : -1]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return [dict(zip(classes, map(float, row / row.sum()), strict=True)) for row in odds]

    def leaning(self, gram: str, toward: str) -> float:
        """How strongly a word, or a pair of words, points to that class. One that only names a topic has about 0."""
        classes, rows, weights = _stored(self.weights, "words_alone")
        return float(weights[rows[gram], classes.index(toward)]) if gram in rows else 0.0

    def judge(self, text: str, *, usually: str, unless: float = 0.5, by_words: bool = False) -> str:
        """The usual class, unless the others together are this likely. Then the likeliest of those."""
        [likely] = self.likelihoods([text], by_words=by_words)
        return usually if 1 - likely.pop(usually) < unless else max(likely, key=lambda name: likely[name])


@cache
def _stored(path: Path, name: str) -> tuple[list[str], dict[str, int], np.ndarray]:
    """A row for each gram, then for each dimension of the embedding, and last the intercept."""
    with np.load(path) as stored:
        rows = {gram: n for n, gram in enumerate(stored["grams"].tobytes().decode().split("\n"))}
        return stored["classes"].tolist(), rows, stored[name].astype(np.float32)
