"""Searching within one party's document, for an agent that cannot take in all of it."""

import math
from collections import Counter

from core.language.terms import terms
from core.models import Passage
from core.search import meaning
from debate.positions import Party

RERANKED = 24


def best_sources(party: Party, query: str) -> list[Passage]:
    """All of the party's passages, the most relevant first: by rare shared words, then by the reranker."""
    wanted = set(terms(query))
    shared = [wanted & held for held in party.terms_by_source]
    frequency = Counter(term for found in shared for term in found)
    scores = [sum(math.log(1 + len(shared) / frequency[term]) for term in found) for found in shared]
    ranked = [party.sources[place] for place in sorted(range(len(scores)), key=lambda place: -scores[place])]
    return meaning.best_first(query, ranked[:RERANKED], in_context) + ranked[RERANKED:]


def in_context(source: Passage) -> str:
    return f"{source.heading}: {source.text}" if source.heading and source.heading not in source.text else source.text
