"""Generated text, such as a summary or a package, helps to find passages. It is never shown or cited itself."""

from collections.abc import Iterable

import numpy as np
from django.db import transaction

from core.access import Member
from core.models import Audience, Workspace
from core.search import vectors
from core.search.indexing import queue_embedding
from core.search.models import Hint
from core.search.similarity import word_similarity

CLOSE_ENOUGH = 0.45
HINTS_FOLLOWED = 3
PASSAGES_FOR_A_HINT = 4


@transaction.atomic
def hints_replace(
    workspace: Workspace, source: str, hints: Iterable[tuple[str, Iterable[int]]], audience: Audience = Audience.TEAM
) -> None:
    """Replace all hints from one source ("package", say) with these: a sentence or two, and its passages' ids."""
    earlier = Hint.objects.filter(workspace=workspace, source=source)
    embeddings = dict(earlier.values_list("text", "embedding"))
    earlier.delete()
    alike = {"workspace": workspace, "source": source, "audience": audience}
    rows = [Hint(**alike, text=text, passage_ids=list(ids), embedding=embeddings.get(text)) for text, ids in hints]
    Hint.objects.bulk_create(row for row in rows if row.passage_ids)
    queue_embedding(workspace)


def hinted_passages(member: Member, question: str, vector: np.ndarray | None) -> dict[int, str]:
    """Passage ids, the likeliest first, each with the hint that led to it. The caller checks who may see them."""
    audience = Audience.TEAM if member.is_team else Audience.RELEASED  # A draft must not steer a successor's search.
    hints = list(Hint.objects.filter(workspace=member.workspace, audience=audience).order_by("pk"))
    closeness = word_similarity([question], [hint.text for hint in hints])[0]
    if vector is not None and (
        embedded := {n: bytes(hint.embedding) for n, hint in enumerate(hints) if hint.embedding}
    ):
        by_meaning = vectors.unpack(list(embedded.values())) @ vector
        closeness[list(embedded)] = np.maximum(closeness[list(embedded)], by_meaning)
    found: dict[int, str] = {}
    for position in np.argsort(-closeness, kind="stable")[:HINTS_FOLLOWED]:
        if closeness[position] >= CLOSE_ENOUGH:
            for passage_id in hints[position].passage_ids[:PASSAGES_FOR_A_HINT]:
                found.setdefault(passage_id, hints[position].text)
    return found
