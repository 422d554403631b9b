"""Fitting the ranker. Each row of `worth.csv` is a finding in a folder: its features, and its model-made label.

2 is worth a leaver's time, 1 is harmless, and 0 is silly. `python -m tests.fitting.gather` makes rows for labelling.
"""

import csv
import json
from hashlib import sha256
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from offboarding.findings.worth import WEIGHTS, WORTH_THE_TIME, as_numbers

ROWS = Path(__file__).with_name("worth.csv")
WORDS = ("kind", "variant", "file")
# Folders of our own. Public ones have no mail and few desk procedures, so these count thrice. None is scored.
INVENTED = "invented"
CHANCES = np.array([0, 0.6, 1])


def fingerprint():
    return sha256(ROWS.read_bytes()).hexdigest()


def examples():
    with ROWS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    folders, labels = (np.array([row.pop(name) for row in rows]) for name in ("folder", "label"))
    features = [{name: value if name in WORDS else float(value) for name, value in row.items()} for row in rows]
    return folders, labels.astype(int), list(map(as_numbers, features))


def _fitted(table, labels, folders):
    """Each row counts partly for and partly against, so that harmless lies between silly and worthwhile."""
    shares = np.concatenate([CHANCES[labels], 1 - CHANCES[labels]]) * np.tile(np.where(folders == INVENTED, 3, 1), 2)
    model = LogisticRegression(C=0.8, fit_intercept=False, max_iter=2000)
    return model.fit(np.vstack([table, table]), [1] * len(labels) + [0] * len(labels), shares)


def fit():
    """Stores its weights, and prints how it does on each real folder when that one is left out."""
    folders, labels, numbers = examples()
    vectorizer = DictVectorizer(sparse=False).fit(numbers)
    table, chances, real = vectorizer.transform(numbers), np.zeros(len(labels)), folders != INVENTED
    for folder in sorted(set(folders[real])):
        own = folders == folder
        chances[own] = _fitted(table[~own], labels[~own], folders[~own]).predict_proba(table[own])[:, 1]
        print(f"{folder}: {_tally(labels[own & (chances >= WORTH_THE_TIME)])}, of {_tally(labels[own])}")
    print(f"All: {_tally(labels[real & (chances >= WORTH_THE_TIME)])}, of {_tally(labels[real])}")
    for name, scores in {
        "the ranker": chances,
        "the detectors' stakes": np.array([n["stake"] for n in numbers]),
    }.items():
        print(f"Worthwhile above the rest, by {name}: AUC {roc_auc_score(labels[real] == 2, scores[real]):.2f}")
    weights = dict(zip(vectorizer.feature_names_, _fitted(table, labels, folders).coef_[0].round(3), strict=True))
    WEIGHTS.write_text(json.dumps({"fingerprint": fingerprint(), "weights": weights}, indent=1) + "\n")


def _tally(labels):
    return "{2} worthwhile, {1} harmless and {0} silly".format(*np.bincount(labels, minlength=3))
