"""Fit the prose classifier's `weights.npz` to `examples.toml`: python -m tests.fitting.gaps

It needs the local models, which `./run models` fetches.
"""

import json
import os
import tomllib
from collections import Counter
from hashlib import sha256
from pathlib import Path

import django
import numpy as np

from core.search.model_cache import EMBEDDER
from offboarding.findings.prose import meaning

EXAMPLES = Path(__file__).with_name("examples.toml")
# The thresholds in giveaways.py suit probabilities that are this sharp.
INVERSE_PENALTY = 18


def examples():
    kinds = tomllib.loads(EXAMPLES.read_text(encoding="utf-8"))
    return [(text, kind) for kind, lines in kinds.items() for text in lines.strip().splitlines()]


def fingerprint():
    """Changes with the examples, and with whatever turns them into features, such as the patterns in gaps.py."""
    seen = [(text, kind, meaning.grams_of(text)) for text, kind in examples()]
    settings = [EMBEDDER.revision, meaning.MEANING_WEIGHT, meaning.BIAS, INVERSE_PENALTY]
    return sha256(json.dumps([seen, settings]).encode()).hexdigest()


def main():
    from sklearn.linear_model import LogisticRegression  # Slow to load, and the test needs only the fingerprint.

    texts, kinds = zip(*examples(), strict=True)
    seen = Counter(gram for text in texts for gram in meaning.grams_of(text))
    columns = {gram: n for n, gram in enumerate(sorted(gram for gram, times in seen.items() if times > 1))}
    weights = {}
    for name, embeds in (("words_alone", False), ("with_meaning", True)):
        model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, tol=1e-6, max_iter=1000)
        model.fit(meaning.features(texts, columns, embeds=embeds), kinds)
        weights[name] = model.coef_.T.astype(np.float16)
    np.savez_compressed(
        meaning.WEIGHTS, fingerprint=fingerprint(), kinds=model.classes_, grams=list(columns), **weights
    )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main()
