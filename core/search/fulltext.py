"""The full-text index: FTS5 on SQLite and a GIN index on PostgreSQL.

The database only says which passages hold a term. Stemming and ranking are ours, so both give the same results.
"""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from uuid import UUID

import numpy as np
from django.db import connection

MOST_TERMS = 20_000  # A tsvector holds one megabyte.

_HOLDERS = {
    "sqlite": "SELECT group_concat(rowid) FROM search_fulltext WHERE search_fulltext MATCH %s",
    "postgresql": """
        SELECT string_agg(passage_id::text, ',') FROM search_indexentry
        WHERE array_to_tsvector(string_to_array(tokens, ' ')) @@ %s::tsquery
    """,
}


def tokens_of(workspace_id: UUID, terms: Iterable[str]) -> str:
    return " ".join(_token(workspace_id.bytes, term) for term in list(dict.fromkeys(terms))[:MOST_TERMS])


def holders(workspace_id: UUID, term: str) -> np.ndarray:
    """The ids of the workspace's passages that hold the term, whoever may see them."""
    with connection.cursor() as cursor:
        cursor.execute(_HOLDERS[connection.vendor], [_token(workspace_id.bytes, term)])
        (ids,) = cursor.fetchone()
    return np.fromstring(ids or "", dtype=np.int64, sep=",")


@lru_cache(maxsize=50_000)
def _token(workspace: bytes, term: str) -> str:
    """Hashed with its workspace, a term finds nothing in any other, and is never mistaken for query syntax."""
    return blake2b(term.encode(), key=workspace, digest_size=6).hexdigest()
