"""What kind of gap a sentence sounds like: a softmax classifier, whose weights `python -m tests.fitting.gaps` fits.

Embeddings mostly carry the topic, and small words such as "I", "his" and "until" carry the stance, so it has both.
Without the encoders it has the words alone.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from core.language.names import NAME
from core.language.terms import stem, words
from core.search import encoders
from offboarding.findings.prose.gaps import GAPS

WEIGHTS = Path(__file__).with_name("weights.npz")
MEANING_WEIGHT, PAIR_WEIGHT, SIGN_WEIGHT, BIAS = 0.4, 0.6, 1.5, 0.3
PROPER_NAME = re.compile(rf"(?<=[a-z,] ){NAME}")


def likelihoods(texts: Sequence[str]) -> list[dict[str, float]]:
    """For each text, the probability of each kind of gap, and of "ordinary"."""
    if not texts:
        return []
    embeds = encoders.available()
    kinds, columns, weights = _fitted(embeds)
    odds = np.exp(features(texts, columns, embeds=embeds) @ weights)
    return [dict(zip(kinds, map(float, row / row.sum()), strict=True)) for row in odds]


def features(texts: Sequence[str], columns: dict[str, int], *, embeds: bool) -> np.ndarray:
    counts = np.zeros((len(texts), len(columns) + 1), dtype=np.float32)
    counts[:, -1] = BIAS
    for row, grams in enumerate(map(grams_of, texts)):
        length = sum(weight**2 for weight in grams.values()) ** 0.5
        for gram in grams.keys() & columns.keys():
            counts[row, columns[gram]] = grams[gram] / length
    return np.hstack([counts, MEANING_WEIGHT * encoders.embed(texts)]) if embeds else counts


def grams_of(text: str) -> dict[str, float]:
    """Words and pairs of words, with every name alike and every number alike, and the patterns that it meets."""
    stems = [stem(word) for word in words(re.sub(r"\d+", "0", PROPER_NAME.sub("Somebody", text)))]
    signs = [f"{gap.kind}:{n}" for gap in GAPS for n, sign in enumerate((gap.sure, *gap.signs)) if sign.search(text)]
    pairs = map(" ".join, pairwise(stems))
    return dict.fromkeys(stems, 1.0) | dict.fromkeys(pairs, PAIR_WEIGHT) | dict.fromkeys(signs, SIGN_WEIGHT)


@cache
def _fitted(embeds: bool) -> tuple[list[str], dict[str, int], np.ndarray]:
    with np.load(WEIGHTS) as stored:
        columns = {gram: n for n, gram in enumerate(stored["grams"].tolist())}
        return stored["kinds"].tolist(), columns, stored["with_meaning" if embeds else "words_alone"]
