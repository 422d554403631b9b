"""What kind of gap a sentence sounds like: a softmax classifier, fitted to `examples.toml` once and then kept.

Embeddings mostly carry the topic, and small words such as "I", "his" and "until" carry the stance, so it has both.
Without the encoders it has the words alone.
"""

import os
import re
import threading
import tomllib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from django.conf import settings

from core.language.terms import stem, words
from core.search import encoders
from core.search.model_cache import EMBEDDER
from offboarding.findings.prose.gaps import GAPS

EXAMPLES = Path(__file__).with_name("examples.toml")
STEPS, RATE, MOMENTUM, DECAY = 200, 12.0, 0.9, 0.00003
MEANING_WEIGHT, PAIR_WEIGHT, SIGN_WEIGHT, BIAS = 0.4, 0.6, 1.5, 0.3
PROPER_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")

_fitting = threading.Lock()


@dataclass
class Classifier:
    kinds: list[str]
    columns: dict[str, int]
    embeds: bool
    weights: np.ndarray

    @classmethod
    def fitted_to(cls, examples: dict[str, list[str]], *, embeds: bool) -> "Classifier":
        texts = [text for of_kind in examples.values() for text in of_kind]
        seen = Counter(gram for text in texts for gram in _grams(text))
        repeated = sorted(gram for gram, times in seen.items() if times > 1)
        classifier = cls(list(examples), {gram: n for n, gram in enumerate(repeated)}, embeds, np.empty(0))
        features = classifier.features(texts)
        wanted = np.repeat(np.eye(len(examples), dtype=np.float32), [len(each) for each in examples.values()], axis=0)
        # Gradient descent on a weight for each example, of which there are fewer than features.
        likeness, pulls, speed = features @ features.T, np.zeros_like(wanted), np.zeros_like(wanted)
        for _ in range(STEPS):
            speed = MOMENTUM * speed + (_softmax(likeness @ pulls) - wanted) / len(texts) + DECAY * pulls
            pulls -= RATE * speed
        classifier.weights = features.T @ pulls
        return classifier

    def features(self, texts: Sequence[str]) -> np.ndarray:
        counts = np.zeros((len(texts), len(self.columns) + 1), dtype=np.float32)
        counts[:, -1] = BIAS
        for row, grams in enumerate(map(_grams, texts)):
            length = sum(weight**2 for weight in grams.values()) ** 0.5
            for gram in grams.keys() & self.columns.keys():
                counts[row, self.columns[gram]] = grams[gram] / length
        return np.hstack([counts, MEANING_WEIGHT * encoders.embed(texts)]) if self.embeds else counts


def likelihoods(texts: Sequence[str]) -> list[dict[str, float]]:
    """For each text, the probability of each kind of gap, and of "ordinary"."""
    if not texts:
        return []
    with _fitting:
        classifier = _classifier(encoders.available())
    rows = _softmax(classifier.features(texts) @ classifier.weights)
    return [dict(zip(classifier.kinds, map(float, row), strict=True)) for row in rows]


@cache
def _classifier(embeds: bool) -> Classifier:
    """Fitting takes seconds that every command and worker would wait for, so the result is kept beside the models."""
    made_from = [path.read_bytes() for path in (EXAMPLES, Path(__file__), EXAMPLES.with_name("gaps.py"))]
    made_from.append(EMBEDDER.folder.name.encode() * embeds)
    kept = settings.MODEL_CACHE / "classifiers" / f"{sha256(b''.join(made_from)).hexdigest()[:16]}.npz"
    with suppress(OSError, ValueError, EOFError, KeyError, BadZipFile), np.load(kept) as stored:
        columns = {gram: n for n, gram in enumerate(stored["grams"].tolist())}
        return Classifier(stored["kinds"].tolist(), columns, embeds, stored["weights"])
    examples = {kind: lines.strip().splitlines() for kind, lines in tomllib.loads(made_from[0].decode()).items()}
    classifier = Classifier.fitted_to(examples, embeds=embeds)
    with suppress(OSError):  # The cache may be read-only.
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}.npz")
        np.savez(partial, kinds=classifier.kinds, grams=list(classifier.columns), weights=classifier.weights)
        partial.replace(kept)
    return classifier


def _grams(text: str) -> dict[str, float]:
    """Words and pairs of words, with every name alike and every number alike, and the patterns that it meets."""
    stems = [stem(word) for word in words(re.sub(r"\d+", "0", PROPER_NAME.sub("Somebody", text)))]
    signs = [f"{gap.kind}:{n}" for gap in GAPS for n, sign in enumerate((gap.sure, *gap.signs)) if sign.search(text)]
    pairs = map(" ".join, pairwise(stems))
    return dict.fromkeys(stems, 1.0) | dict.fromkeys(pairs, PAIR_WEIGHT) | dict.fromkeys(signs, SIGN_WEIGHT)


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))
