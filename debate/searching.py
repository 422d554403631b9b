"""Searching within one party's document, for an agent that cannot take in all of it."""

import math
from collections import Counter
from functools import lru_cache

from core.search import encoders
from core.search.words import terms
from debate.positions import Party, Source

RERANKED = 24


def best_sources(party: Party, query: str) -> list[Source]:
    """All of the party's passages, the most relevant first: by rare shared words, then by the reranker."""
    wanted = set(terms(query))
    shared = [wanted & _terms_of(in_context(source)) for source in party.sources]
    frequency = Counter(term for found in shared for term in found)
    scores = [sum(math.log(1 + len(shared) / frequency[term]) for term in found) for found in shared]
    ranked = [party.sources[place] for place in sorted(range(len(scores)), key=lambda place: -scores[place])]
    if not encoders.available():
        return ranked
    relevance = encoders.rerank(query, [in_context(source) for source in ranked[:RERANKED]])
    return [ranked[place] for place in sorted(range(len(relevance)), key=lambda p: -relevance[p])] + ranked[RERANKED:]


def in_context(source: Source) -> str:
    return f"{source.heading}: {source.text}" if source.heading and source.heading not in source.text else source.text


@lru_cache(maxsize=20_000)
def _terms_of(text: str) -> frozenset[str]:
    return frozenset(terms(text))
