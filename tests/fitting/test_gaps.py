import numpy as np

from offboarding.findings.prose.meaning import WEIGHTS
from tests.fitting.gaps import fingerprint


def test_the_weights_were_fitted_to_the_present_examples_and_patterns():
    with np.load(WEIGHTS) as stored:
        assert stored["fingerprint"].item() == fingerprint(), "Refit them: .venv/bin/python -m tests.fitting.gaps"
