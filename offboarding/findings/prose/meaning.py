"""What kind of gap a sentence sounds like: a softmax classifier fitted to `examples.toml` on first use.

Embeddings mostly carry the topic, and small words such as "I", "his" and "until" carry the stance, so it has both.
Without the encoders it has the words alone.
"""

import os
import re
import threading
import tomllib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import numpy as np
from django.conf import settings

from core.search import encoders
from core.search.model_cache import EMBEDDER
from core.search.words import stem, words

STEPS, RATE, DECAY = 300, 12.0, 0.0003
MEANING_WEIGHT, PAIR_WEIGHT, BIAS = 0.75, 0.6, 0.3
PROPER_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_fitting = threading.Lock()


def likelihoods(texts: Sequence[str]) -> list[dict[str, float]]:
    """For each text, the probability of each kind of gap, and of "ordinary"."""
    if not texts:
        return []
    with _fitting:
        classifier = _classifier(encoders.available())
    rows = _softmax(classifier.features(texts, encoders.embed) @ classifier.weights)
    return [dict(zip(classifier.kinds, map(float, row), strict=True)) for row in rows]


class _Classifier:
    def __init__(self, examples: dict[str, list[str]], *, embeds: bool) -> None:
        texts = [text for of_kind in examples.values() for text in of_kind]
        self.kinds, self.embeds = list(examples), embeds
        self.columns = {gram: n for n, gram in enumerate(sorted({gram for text in texts for gram in _grams(text)}))}
        features = self.features(texts, _embedded_once)
        wanted = np.repeat(np.eye(len(examples), dtype=np.float32), [len(each) for each in examples.values()], axis=0)
        # Gradient descent on a weight for each example, of which there are far fewer than features.
        likeness, pulls = features @ features.T, np.zeros_like(wanted)
        for _ in range(STEPS):
            pulls -= RATE * ((_softmax(likeness @ pulls) - wanted) / len(texts) + DECAY * pulls)
        self.weights = features.T @ pulls

    def features(self, texts: Sequence[str], embed: Callable[[Sequence[str]], np.ndarray]) -> np.ndarray:
        counts = np.zeros((len(texts), len(self.columns) + 1), dtype=np.float32)
        counts[:, -1] = BIAS
        for row, grams in enumerate(map(_grams, texts)):
            length = sum(weight**2 for weight in grams.values()) ** 0.5
            for gram in grams.keys() & self.columns.keys():
                counts[row, self.columns[gram]] = grams[gram] / length
        return np.hstack([counts, MEANING_WEIGHT * embed(texts)]) if self.embeds else counts


@cache
def _classifier(embeds: bool) -> _Classifier:
    examples = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
    return _Classifier({kind: lines.strip().splitlines() for kind, lines in examples.items()}, embeds=embeds)


def _embedded_once(texts: Sequence[str]) -> np.ndarray:
    """Embedding the examples takes seconds that the first file would wait for, so they are kept beside the models."""
    digest = sha256("\n".join([EMBEDDER.folder.name, *texts]).encode()).hexdigest()
    kept = settings.MODEL_CACHE / "examples" / f"{digest[:16]}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(kept))
    vectors = encoders.embed(texts)
    with suppress(OSError):  # The cache may be read-only.
        kept.parent.mkdir(exist_ok=True)
        np.save(partial := kept.with_suffix(f".{os.getpid()}.npy"), vectors)
        partial.replace(kept)
    return vectors


def _grams(text: str) -> dict[str, float]:
    """Words and pairs of words, with every name alike and every number alike."""
    stems = [stem(word) for word in words(re.sub(r"\d+", "0", PROPER_NAME.sub("Somebody", text)))]
    return dict.fromkeys(stems, 1.0) | dict.fromkeys(map(" ".join, pairwise(stems)), PAIR_WEIGHT)


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))
