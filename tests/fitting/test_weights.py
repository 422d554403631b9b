import numpy as np
import pytest

from tests.fitting.classifiers import CLASSIFIERS, fingerprint_of


@pytest.mark.parametrize("classifier", CLASSIFIERS, ids=lambda classifier: classifier.weights.stem)
def test_the_weights_were_fitted_to_the_present_examples_and_features(classifier):
    with np.load(classifier.weights) as stored:
        assert stored["fingerprint"].item() == fingerprint_of(classifier), "Run: .venv/bin/python -m tests.fitting"
