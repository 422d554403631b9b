from collections import Counter

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from core.search import encoders
from offboarding.findings.prose.gaps import GAP_KINDS, ORDINARY
from tests.fitting import background
from tests.fitting.classifiers import CLASSIFIERS, examples_of, fingerprint_of


def vocabulary_of(classifier):
    seen = Counter(gram for text, _ in examples_of(classifier) for gram in classifier.grams_of(text))
    return {gram: 1 for gram, times in seen.items() if times > 1}


def fit(classifier):
    """Stores its weights, and prints its accuracy over five folds of the examples."""
    texts, classes = map(list, zip(*examples_of(classifier), strict=True))
    vectorizer = DictVectorizer().fit([vocabulary_of(classifier)])
    grams, embeddings = vectorizer.transform(map(classifier.grams_of, texts)), encoders.embed(texts)
    weights = [1] * len(texts)
    if classifier is GAP_KINDS:
        more_grams, more = background.load(vectorizer.feature_names_)
        grams, embeddings = sparse.vstack([grams, more_grams], format="csr"), np.vstack([embeddings, more])
        classes, weights = classes + [ORDINARY] * len(more), weights + [background.WEIGHT] * len(more)
    with_meaning = sparse.hstack([grams, classifier.meaning_weight * embeddings], format="csr")
    stored = {"grams": np.frombuffer("\n".join(vectorizer.feature_names_).encode(), dtype=np.uint8)}
    for name, table in {"words_alone": grams, "with_meaning": with_meaning}.items():
        model = LogisticRegression(C=CLASSIFIERS[classifier], max_iter=2000).fit(table, classes, weights)
        columns = np.vstack([model.coef_.T, model.intercept_]).astype(np.float16)
        stored[name] = columns if columns.shape[1] > 1 else np.hstack([0 * columns, columns])  # Two classes have one.
        folds = StratifiedKFold(shuffle=True, random_state=0)
        guesses = cross_val_predict(model, table, classes, cv=folds, params={"sample_weight": weights})
        right = (guesses == classes)[: len(texts)].mean()
        print(f"{classifier.weights.stem}, {name.replace('_', ' ')}: {right:.0%} of {len(texts)}")
    np.savez_compressed(classifier.weights, fingerprint=fingerprint_of(classifier), classes=model.classes_, **stored)
