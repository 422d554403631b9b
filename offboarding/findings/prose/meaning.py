"""What kind of gap a sentence sounds like: a softmax classifier over embeddings, fitted to `examples.toml`.

The nearest example is a poor guide, since embeddings mostly carry the topic. Fitting learns to look past it.
"""

import threading
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from core.search import encoders

STEPS, RATE, DECAY = 300, 12.0, 0.0004
_fitting = threading.Lock()


def likelihoods(texts: Sequence[str]) -> list[dict[str, float]]:
    """For each text, the probability of each kind. Empty dictionaries where the encoders are absent."""
    if not texts or not encoders.available():
        return [{} for _ in texts]
    with _fitting:
        kinds, weights = _fitted()
    return [dict(zip(kinds, map(float, row), strict=True)) for row in _softmax(_features(texts) @ weights)]


@cache
def _fitted() -> tuple[list[str], np.ndarray]:
    examples = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
    labelled = [(n, text) for n, lines in enumerate(examples.values()) for text in lines.strip().splitlines()]
    features = _features([text for _, text in labelled])
    wanted = np.eye(len(examples), dtype=np.float32)[[kind for kind, _ in labelled]]
    weights = np.zeros((features.shape[1], len(examples)), dtype=np.float32)
    for _ in range(STEPS):
        error = _softmax(features @ weights) - wanted
        weights -= RATE * (features.T @ error / len(labelled) + DECAY * weights)
    return list(examples), weights


def _features(texts: Sequence[str]) -> np.ndarray:
    return np.hstack([encoders.embed(texts), np.full((len(texts), 1), 0.3, dtype=np.float32)])


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))
