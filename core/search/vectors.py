"""A workspace's embeddings as one matrix in memory. Passages never change, so it only ever grows."""

import threading
from collections import OrderedDict
from uuid import UUID

import numpy as np

from core.models import Passage
from core.search.encoders import DIMENSIONS

MOST_ROWS_KEPT = 100_000  # 150 MB. The workspace last asked about is kept whatever its size.
READ_BATCH = 5000

_matrices: OrderedDict[UUID, tuple[np.ndarray, np.ndarray]] = OrderedDict()
_updating = threading.Lock()


def pack(vector: np.ndarray) -> bytes:
    return vector.astype("<f2").tobytes()


def unpack(stored: list[bytes]) -> np.ndarray:
    return np.frombuffer(b"".join(stored), dtype="<f2").astype(np.float32).reshape(-1, DIMENSIONS)


def cosines(workspace_id: UUID, embedded: np.ndarray, query: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of the passages with these ids, the ids again and how close each is to the query."""
    ids, matrix = _matrix(workspace_id, embedded)
    wanted = np.isin(ids, embedded)
    return ids[wanted], np.einsum("ij,j->i", matrix, query)[wanted]


def _matrix(workspace_id: UUID, embedded: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    with _updating:
        ids, matrix = _matrices.pop(workspace_id, (np.zeros(0, dtype=np.int64), unpack([])))
        new = embedded[~np.isin(embedded, ids)].tolist()
        rows = [row for start in range(0, len(new), READ_BATCH) for row in _stored(new[start : start + READ_BATCH])]
        if rows:
            ids = np.concatenate([ids, [pk for pk, _ in rows]])
            matrix = np.concatenate([matrix, unpack([vector for _, vector in rows])])
        while _matrices and len(ids) + sum(len(kept) for kept, _ in _matrices.values()) > MOST_ROWS_KEPT:
            _matrices.popitem(last=False)
        _matrices[workspace_id] = ids, matrix
    return ids, matrix


def _stored(ids: list[int]) -> list[tuple[int, bytes]]:
    rows = Passage.objects.filter(pk__in=ids).values_list("pk", "embedding")
    return [(pk, bytes(vector)) for pk, vector in rows if vector]
