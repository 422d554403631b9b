"""What kind of gap a sentence sounds like, or whether it is "ordinary"."""

import re
from itertools import pairwise
from pathlib import Path

from core.language.names import NAME
from core.language.terms import stem, words
from core.search.fitted import Classifier, Grams
from offboarding.findings.prose.gaps import GAPS

PAIR_WEIGHT, SIGN_WEIGHT = 0.6, 1.5
PROPER_NAME = re.compile(rf"(?<=[a-z,] ){NAME}")


def _grams(text: str) -> Grams:
    """Words and pairs of words, with every name alike and every number alike, and the patterns that it meets."""
    stems = [stem(word) for word in words(re.sub(r"\d+", "0", PROPER_NAME.sub("Somebody", text)))]
    signs = [f"{gap.kind}:{n}" for gap in GAPS for n, sign in enumerate((gap.sure, *gap.signs)) if sign.search(text)]
    pairs = map(" ".join, pairwise(stems))
    grams = dict.fromkeys(stems, 1.0) | dict.fromkeys(pairs, PAIR_WEIGHT) | dict.fromkeys(signs, SIGN_WEIGHT)
    length = sum(weight**2 for weight in grams.values()) ** 0.5
    return {gram: weight / length for gram, weight in grams.items()}


GAP_KINDS = Classifier(Path(__file__).with_name("gaps.npz"), _grams, meaning_weight=0.4)
