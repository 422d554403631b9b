"""How likely an answer is to be right, from what can be observed about it. `python -m tests.fitting` fits it."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from core.search import meaning

WEIGHTS = Path(__file__).with_name("sureness.json")
Signs = dict[str, float]


def sureness_of(kind: str, observed: Sequence[Signs], answers: Sequence[str] | None = None) -> list[float]:
    """With their `answers`, they are rivals that share one chance, and those that agree pool their shares."""
    model = _models()[f"{kind} by words" if meaning.is_absent() else kind]
    scores = [model["always"] + sum(model.get(name, 0) * sign for name, sign in signs.items()) for signs in observed]
    odds = np.exp(np.clip(scores, -30, 30))
    if answers is None:
        return list((odds / (1 + odds)).tolist())
    pooled = (odds[[other == answer for other in answers]].sum() for answer in answers)
    return [float(share / (1 + odds.sum()) - 1e-6 / (1 + own)) for share, own in zip(pooled, odds, strict=True)]


def add_standing(observed: Sequence[Signs], names: Sequence[str]) -> None:
    """How far each is behind the best of them, on each of these signs."""
    for name in names:
        best = max((signs.get(name, 0) for signs in observed), default=0)
        for signs in observed:
            signs[f"{name}_behind"] = best - signs.get(name, 0)


@cache
def _models() -> dict[str, Any]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))
