"""Finding a question that the ledger already holds."""

import heapq
from collections.abc import Sequence
from functools import lru_cache

from core.access import Member
from core.language.terms import terms
from core.search.similarity import same_questions
from qa.ledger.visibility import may_see, visible_questions
from qa.models import Question

# Only this many are compared by meaning, so that a large ledger is never embedded while somebody waits.
SHORTLIST = 12


def like_question(member: Member, text: str) -> Question | None:
    """The question whose answer would serve this one too. A merged one stands for its survivor."""
    candidates = nearest(text, list(visible_questions(member).values_list("pk", "text")))
    if not candidates:
        return None
    for position in same_questions(text, [wording for _, wording in candidates]):
        found = Question.objects.select_related("merged_into").get(pk=candidates[position][0])
        if may_see(member, found.merged_into or found):
            return found.merged_into or found
    return None


def nearest(text: str, questions: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
    """The few (id, wording) pairs that share most words with the text, the closest first."""
    sought = _terms(text)

    def overlap(question: tuple[int, str]) -> float:
        theirs = _terms(question[1])
        return len(sought & theirs) / (len(sought | theirs) or 1)

    return [question for question in heapq.nlargest(SHORTLIST, questions, key=overlap) if overlap(question)]


@lru_cache(maxsize=10_000)
def _terms(text: str) -> frozenset[str]:
    return frozenset(terms(text))
