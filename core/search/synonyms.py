"""Words that stand in for each other, from the list beside this file."""

from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path

from core.language.terms import stem, terms, words
from core.search.specifics import with_plain_periods


@cache
def _groups() -> dict[str, frozenset[str]]:
    alike: dict[str, set[str]] = defaultdict(set)
    for line in Path(__file__).with_suffix(".txt").read_text().splitlines():
        group = {"_".join(map(stem, entry.split("_"))) for entry in line.partition("#")[0].split()}
        for entry in group:
            alike[entry] |= group - {entry}
    return {entry: frozenset(others) for entry, others in alike.items()}


def synonyms(term: str) -> frozenset[str]:
    """For a stem, or a phrase of two joined by an underscore."""
    return _groups().get(term, frozenset())


def vocabulary(text: str) -> list[str]:
    """What a text is indexed and searched by: its distinct terms, then the listed phrases that stand in it."""
    text = with_plain_periods(text)
    pairs = (f"{first}_{second}" for first, second in pairwise(map(stem, words(text))))
    return list(dict.fromkeys([*terms(text), *(pair for pair in pairs if pair in _groups())]))
