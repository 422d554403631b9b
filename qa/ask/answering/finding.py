"""Finding comes first: the chunks that are nearest to a question, by words and meaning, and then reranked."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.access import Member, visible_passages
from core.models import Passage
from core.search import meaning
from core.search.chunks import Chunk, chunks_around
from core.search.retrieval import retrieve
from qa.ask.answering.asked import Asked
from qa.ask.answering.versions import superseded_files

PASSAGES_RETRIEVED = 60
RERANKED = 20
RERANKED_CHARACTERS = 12_000  # The reranker's time goes by the length of what it sees.


@dataclass(frozen=True)
class Ranked:
    chunk: Chunk
    relevance: float  # The reranker's, or 0 without the local models.
    place: int  # Before reranking.


@dataclass(frozen=True)
class Found:
    asked: Asked
    ranked: list[Ranked]
    hits: list[Passage]
    replaced: dict[str, str]  # Each outdated file, with the one that replaces it.


def find(member: Member, question: str) -> Found:
    retrieved = retrieve(member, question, limit=PASSAGES_RETRIEVED)
    asked, replaced = Asked(question, retrieved.rarity), superseded_files(member, question)
    # What a copy or an old version merely repeats would take the models' time from something else.
    repeated = {passage.text for passage in retrieved.passages if passage.file not in replaced}
    hits = [each for each in retrieved.passages if each.file not in replaced or each.text not in repeated]
    hits = [each for each in hits if each.kind != "deleted"]  # What was crossed out no longer holds.
    chunks = chunks_around(hits[: 2 * RERANKED], visible_passages(member).exclude(kind="deleted"))
    return Found(asked, ranked(asked, chunks), hits, replaced)


def ranked(asked: Asked, chunks: Sequence[Chunk]) -> list[Ranked]:
    """The first of the chunks, which come in search order, with the most relevant first."""
    kept: dict[object, Chunk] = {}
    room = RERANKED_CHARACTERS
    for chunk in chunks:
        if room > 0 and len(kept) < RERANKED:
            kept.setdefault(chunk if chunk.first.is_spoken else chunk.text, chunk)
            room -= len(chunk.wording)
    scores = meaning.relevance(asked.text, [chunk.wording for chunk in kept.values()]) or [0.0] * len(kept)
    found = [Ranked(chunk, scores[place], place) for place, chunk in enumerate(kept.values())]
    return sorted(found, key=lambda each: -each.relevance - 4 * asked.coverage(each.chunk.wording) + 0.1 * each.place)
