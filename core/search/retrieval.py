"""Finds the passages that a member may see, by words and by meaning together."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from core.access import Member, visible_passages
from core.models import Passage
from core.readers.locators import parse_cells
from core.search import meaning, vectors
from core.search.fulltext import holders
from core.search.hints import hinted_passages
from core.search.indexing import searchable_text
from core.search.models import IndexEntry
from core.search.synonyms import synonyms, vocabulary

MOST_QUERY_TERMS = 32
SYNONYM_WEIGHT = 0.55
SHORTLIST = 120
ROWS_FROM_ONE_TABLE = 3
RERANKED = 16
FUSION_CONSTANT = 10
FEWEST_TO_JUDGE_BY = 20  # Among fewer passages, every word would look common.


@dataclass(frozen=True)
class Retrieved:
    """Passages, the likeliest first, and what the search learnt on the way."""

    passages: list[Passage]
    frequency: dict[str, float]  # How many visible passages hold each of the query's terms.
    searched: float

    def rarity(self, term: str) -> float:
        return _rarity(self.frequency.get(term, 0), max(self.searched, FEWEST_TO_JUDGE_BY))


def search(member: Member, query: str, *, limit: int = 10, within: QuerySet[Passage] | None = None) -> list[Passage]:
    """The passages that best answer the query, reranked. `within` narrows the search, to one document, say."""
    passages = retrieve(member, query, limit=max(limit, RERANKED), within=within).passages
    return meaning.best_first(query, passages, searchable_text)[:limit]


def retrieve(member: Member, query: str, *, limit: int, within: QuerySet[Passage] | None = None) -> Retrieved:
    """The quick first stage: ranks by words, by meaning and by hints, fused by reciprocal rank."""
    visible = visible_passages(member)
    if within is not None:
        visible = visible.filter(pk__in=within.values("pk"))
    ids = _ids(visible)
    entries = IndexEntry.objects.filter(workspace=member.workspace)
    vector = meaning.vector_of(query)

    bulk = np.isin(ids, _ids(entries.filter(vector=IndexEntry.Vector.NEVER)))
    scores, frequency = _word_scores(member, query, ids, bulk)
    by_words = _best(ids[~bulk], scores[~bulk]) | _best(ids[bulk], scores[bulk])
    by_meaning: dict[int, float] = {}
    if vector is not None:
        embedded = ids[np.isin(ids, _ids(entries.filter(vector=IndexEntry.Vector.STORED)))]
        by_meaning = _best(*vectors.cosines(member.workspace.pk, embedded, vector))
    hints = hinted_passages(member, query, vector)

    # Fetched by id alone, since the database would otherwise walk the workspace. Every id is among the visible.
    wanted = ids[np.isin(ids, [*by_words, *by_meaning, *hints])].tolist()
    found = {passage.pk: passage for passage in Passage.objects.filter(pk__in=wanted).defer("embedding")}
    shortest_first = sorted(by_words.keys() & found, key=lambda pk: (-by_words[pk] * _brevity(found[pk]), pk))
    rankings = [_varied(found[pk] for pk in ranking if pk in found) for ranking in (shortest_first, by_meaning, hints)]
    return Retrieved(_fused(rankings)[:limit], frequency, _count(np.ones_like(bulk), bulk))


def _word_scores(member: Member, query: str, ids: np.ndarray, bulk: np.ndarray) -> tuple[np.ndarray, dict[str, float]]:
    """Each passage scores the rarity of the query's terms that it holds, or a share of that for a synonym."""
    scores, frequency = np.zeros(len(ids)), {}
    searched = _count(np.ones_like(bulk), bulk)
    for term in vocabulary(query)[:MOST_QUERY_TERMS]:
        exact = np.isin(ids, holders(member.workspace.pk, term))
        alike = exact.copy()
        for synonym in synonyms(term):
            alike |= np.isin(ids, holders(member.workspace.pk, synonym))
        frequency[term] = _count(exact, bulk)
        loosely = SYNONYM_WEIGHT * _rarity(_count(alike, bulk), searched)
        scores += np.where(exact, _rarity(frequency[term], searched), alike * loosely)
    return scores, frequency


def _count(holding: np.ndarray, bulk: np.ndarray) -> float:
    """Bulk rows count for little, or one long table would make its column headings look like common words."""
    return float((holding & ~bulk).sum() + (holding & bulk).sum() ** 0.4)


def _rarity(holding: float, searched: float) -> float:
    return math.log(1 + (searched - holding + 0.5) / (holding + 0.5))


def _brevity(passage: Passage) -> float:
    """A long passage holds more words by chance."""
    return 1 / (1 + len(passage.text) / 4000)


def _ids(rows: QuerySet) -> np.ndarray:
    return np.sort(np.fromiter(rows.values_list("pk", flat=True), dtype=np.int64))


def _best(ids: np.ndarray, scores: np.ndarray) -> dict[int, float]:
    order = np.argsort(-scores, kind="stable")[:SHORTLIST]
    return {int(ids[position]): float(scores[position]) for position in order if scores[position] > 0}


def _varied(passages: Iterable[Passage]) -> list[Passage]:
    """The rows of a table are all alike, so only its best few may crowd out other passages."""
    taken: Counter[tuple[str, str]] = Counter()
    kept = []
    for passage in passages:
        if passage.kind == "row":
            cells = parse_cells(passage.locator)
            table = (passage.file, f"{cells[0] if cells else ''} {passage.heading}")
            taken[table] += 1
            if taken[table] > ROWS_FROM_ONE_TABLE:
                continue
        kept.append(passage)
    return kept


def _fused(rankings: list[list[Passage]]) -> list[Passage]:
    scores: dict[Passage, float] = defaultdict(float)
    for ranking in rankings:
        for rank, passage in enumerate(ranking):
            scores[passage] += 1 / (FUSION_CONSTANT + rank)
    # What has no embedding can only be found by its words, and must not lose for that.
    leaders = [passage for ranking in rankings for passage in ranking[:3]]
    return sorted(scores, key=lambda passage: (passage not in leaders, -scores[passage]))
