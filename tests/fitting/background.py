"""Sentences of real folders, as rows of features. Nearly all give nothing away, so `gaps` takes them as ordinary.

Invented examples alone teach it that any first person or any name is a gap. No row holds a sentence: only checksums of
the words that our own examples use too, in no order, and a coarse embedding.
"""

from collections import defaultdict
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy import sparse

from core.language.quantities import periods
from core.search import encoders
from offboarding.findings.prose.gaps import GAP_KINDS, ORDINARY
from offboarding.findings.prose.giveaways import as_judged

ROWS = Path(__file__).with_name("background.npz")
FROM_A_FOLDER, STEPS, WEIGHT = 260, 40, 0.4


def store(folders, vocabulary):
    """`folders` holds each folder's audits. It keeps the sentences that come nearest to being taken for gaps."""
    texts = []
    for audits in folders:
        said = {as_judged(each) for audit in audits for each in audit.sentences if each.source != "comment"}
        # Whether a date matters is told by its being ahead, which the classifier cannot see.
        said = sorted(text for text in said if text.count(" ") >= 3 and not periods(text))
        odds = (each[ORDINARY] for each in GAP_KINDS.likelihoods(said, by_words=True))
        texts += [text for _, text in sorted(zip(odds, said, strict=True))[:FROM_A_FOLDER]]
    grams = sorted(
        (row, crc32(gram.encode()), weight)
        for row, text in enumerate(texts)
        for gram, weight in GAP_KINDS.grams_of(text).items()
        if gram in vocabulary
    )
    rows, checksums, weights = zip(*grams, strict=True)
    np.savez_compressed(
        ROWS,
        rows=np.array(rows, np.uint16),
        checksums=np.array(checksums, np.uint32),
        weights=np.array(weights, np.float16),
        embeddings=np.round(STEPS * encoders.embed(texts)).astype(np.int8),
    )


def load(vocabulary):
    """Its grams, with a column for each of the vocabulary, and its embeddings."""
    columns = defaultdict(lambda: -1, {crc32(gram.encode()): column for column, gram in enumerate(vocabulary)})
    with np.load(ROWS) as stored:
        embeddings, places = stored["embeddings"] / STEPS, np.array([columns[each] for each in stored["checksums"]])
        weights, rows = (stored[name][places >= 0] for name in ("weights", "rows"))
    shape = (len(embeddings), len(vocabulary))
    return sparse.csr_matrix((weights.astype(float), (rows, places[places >= 0])), shape), embeddings
