"""Fit the classifiers to their examples: python -m tests.fitting [NAME...]. It needs `./run models`."""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.fitting import sureness, worth  # noqa: E402
from tests.fitting.fit import CLASSIFIERS, fit  # noqa: E402

for classifier in CLASSIFIERS:
    if classifier.weights.stem in (sys.argv[1:] or [classifier.weights.stem]):
        fit(classifier)
for name, model in {"worth": worth, "sureness": sureness}.items():
    if name in (sys.argv[1:] or [name]):
        model.fit()
