"""How alike two texts are: by meaning where the local models are installed, and by shared words otherwise."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

import numpy as np

from core.language.terms import terms, words
from core.search import encoders
from core.search.specifics import clash, specifics

# Set for precision: a question wrongly merged is a question lost.
SAME_BY_MEANING = 0.85
SAME_BY_WORDS = 0.88
REMEMBERED_TEXTS = 4096
_ASKS_FOR = {"why": "reason", "who": "person", "whom": "person", "when": "time", "where": "place"}

_vectors: OrderedDict[str, np.ndarray] = OrderedDict()
_remembering = threading.Lock()


def similarity(texts_a: Sequence[str], texts_b: Sequence[str]) -> np.ndarray:
    """Cosines, a row for each of `texts_a`: about 0 for unrelated texts and 1 for the same. Blind to numbers."""
    if not texts_a or not texts_b:
        return np.zeros((len(texts_a), len(texts_b)), dtype=np.float32)
    if not encoders.available():
        return word_similarity(texts_a, texts_b)
    vectors = _embedded([*texts_a, *texts_b])
    return np.asarray(vectors[: len(texts_a)] @ vectors[len(texts_a) :].T)


def closeness(texts_a: Sequence[str], texts_b: Sequence[str]) -> np.ndarray:
    """By meaning alone, for a caller that has counted the shared words already. All 0 without the local models."""
    return np.asarray(similarity(texts_a, texts_b) * encoders.available())


def word_similarity(texts_a: Sequence[str], texts_b: Sequence[str]) -> np.ndarray:
    sets_a, sets_b = ([set(terms(text)) for text in texts] for texts in (texts_a, texts_b))
    cosines = [[len(a & b) / ((len(a) * len(b)) ** 0.5 or 1) for b in sets_b] for a in sets_a]
    return np.array(cosines, dtype=np.float32).reshape(len(texts_a), len(texts_b))


def same_questions(question: str, others: Sequence[str]) -> list[int]:
    """The positions of the others that ask the same as the question, the closest first.

    Another number, id or period makes another question.
    """
    threshold = SAME_BY_MEANING if encoders.available() else SAME_BY_WORDS
    scores = similarity([question], others)[0]
    alike = [int(position) for position in np.argsort(-scores, kind="stable") if scores[position] >= threshold]
    return [position for position in alike if not told_apart(question, others[position])]


def told_apart(a: str, b: str) -> bool:
    """Whether two questions differ in a way that embeddings miss, however alike they sound."""
    sought_a, sought_b = (next((_ASKS_FOR[w] for w in words(text) if w in _ASKS_FOR), None) for text in (a, b))
    if sought_a and sought_b and sought_a != sought_b:
        return True
    return clash(specifics(a), specifics(b)) or swaps_a_name(a, b)


def swaps_a_name(a: str, b: str) -> bool:
    """Whether each names something, with a capital, that the other never mentions."""
    names_a, names_b = (set(terms(" ".join(w for w in text.split()[1:] if w[:1].isupper()))) for text in (a, b))
    return bool(names_a - set(terms(b))) and bool(names_b - set(terms(a)))


def _embedded(texts: list[str]) -> np.ndarray:
    """Callers compare the same texts pair by pair, so recent vectors are kept."""
    with _remembering:
        new = [text for text in dict.fromkeys(texts) if text not in _vectors]
        if new:
            _vectors.update(zip(new, encoders.embed(new), strict=True))
        vectors = np.stack([_vectors[text] for text in texts])
        while len(_vectors) > REMEMBERED_TEXTS:
            _vectors.popitem(last=False)
    return vectors
