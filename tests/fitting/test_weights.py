import json

import numpy as np
import pytest

from offboarding.findings.worth import WEIGHTS
from tests.fitting import sureness, worth
from tests.fitting.classifiers import CLASSIFIERS, fingerprint_of


@pytest.mark.parametrize("classifier", CLASSIFIERS, ids=lambda classifier: classifier.weights.stem)
def test_the_weights_were_fitted_to_the_present_examples_and_features(classifier):
    with np.load(classifier.weights) as stored:
        assert stored["fingerprint"].item() == fingerprint_of(classifier), "Run: .venv/bin/python -m tests.fitting"


def test_the_ranker_was_fitted_to_the_present_rows():
    assert json.loads(WEIGHTS.read_text())["fingerprint"] == worth.fingerprint(), "Run: python -m tests.fitting worth"


def test_how_sure_ask_is_was_fitted_to_the_present_rows():
    stored = json.loads(sureness.WEIGHTS.read_text())
    assert stored["fingerprint"] == sureness.fingerprint(), "Run: python -m tests.fitting sureness"
