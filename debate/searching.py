"""Finding within one party's passages, as Ask finds within a workspace."""

import math
from collections import Counter

from core.language.terms import terms
from core.models import Passage
from core.search.chunks import chunks_among
from debate.positions import Party
from qa.ask.answering.asked import Asked
from qa.ask.answering.finding import PASSAGES_RETRIEVED, Ranked, ranked


def found_in(party: Party, asked: Asked) -> list[Ranked]:
    return ranked(asked, chunks_among(by_shared_words(party, asked.text)[:PASSAGES_RETRIEVED], party.sources))


def best_sources(party: Party, query: str) -> list[Passage]:
    """All of the party's passages, the most relevant first."""
    found = [passage for each in found_in(party, Asked(query)) for passage in each.chunk.passages]
    return list(dict.fromkeys([*found, *by_shared_words(party, query)]))


def by_shared_words(party: Party, query: str) -> list[Passage]:
    """In place of the index, which the command line does not build. Rare words count for most."""
    wanted = set(terms(query))
    shared = [wanted & held for held in party.terms_by_source]
    frequency = Counter(term for found in shared for term in found)
    scores = [sum(math.log(1 + len(shared) / frequency[term]) for term in found) for found in shared]
    return [party.sources[place] for place in sorted(range(len(scores)), key=lambda place: -scores[place])]
