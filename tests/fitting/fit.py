from collections import Counter

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

from core.search import encoders
from tests.fitting.classifiers import CLASSIFIERS, examples_of, fingerprint_of


def fit(classifier):
    """Stores its weights, and prints its accuracy over five folds of the examples."""
    texts, classes = zip(*examples_of(classifier), strict=True)
    grams = [classifier.grams_of(text) for text in texts]
    seen = Counter(gram for each in grams for gram in each)
    vectorizer = DictVectorizer().fit([{gram: 1 for gram, times in seen.items() if times > 1}])
    tables = {"words_alone": vectorizer.transform(grams)}
    if classifier.meaning_weight:
        tables["with_meaning"] = sparse.hstack(
            [tables["words_alone"], classifier.meaning_weight * encoders.embed(texts)], format="csr"
        )
    stored = {"grams": np.frombuffer("\n".join(vectorizer.feature_names_).encode(), dtype=np.uint8)}
    for name, table in tables.items():
        model = LogisticRegression(C=CLASSIFIERS[classifier], max_iter=2000).fit(table, classes)
        stored[name] = np.vstack([model.coef_.T, model.intercept_]).astype(np.float16)
        right = cross_val_score(model, table, classes, cv=StratifiedKFold(shuffle=True, random_state=0)).mean()
        print(f"{classifier.weights.stem}, {name.replace('_', ' ')}: {right:.0%} of {len(texts)}")
    np.savez_compressed(classifier.weights, fingerprint=fingerprint_of(classifier), classes=model.classes_, **stored)
