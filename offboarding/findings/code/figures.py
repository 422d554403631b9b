"""Whether a line's figure is somebody's decision, or only makes the program run. Fitted to `tests/fitting`."""

import re
from collections.abc import Sequence
from pathlib import Path

from core.language.terms import words
from core.search.fitted import Classifier, Grams, spelt_grams
from offboarding.findings.code.lines import Line

WORTH_A_LOOK = 0.2


def _grams(code: str) -> Grams:
    """With the shape of each number: 1.06 is more often an uplift than 400 is."""
    shapes = (re.sub(r"(?<!^)[1-9]|[2-9]", "9", number) for number in re.findall(r"\d+(?:\.\d+)?", code))
    return spelt_grams(" ".join(words(code))) | dict.fromkeys((f"={shape}" for shape in shapes), 0.3)


FIGURES = Classifier(Path(__file__).with_name("figures.npz"), _grams)


def chances_of_a_decision(lines: Sequence[Line]) -> list[float]:
    shown = [f"{line.call}({line.code.strip()}" if line.call else line.code.strip() for line in lines]
    return [odds["chosen"] for odds in FIGURES.likelihoods(shown)]
