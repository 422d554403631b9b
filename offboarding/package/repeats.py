"""Words that a reviewer takes out of one entry must not live on in the others."""

from collections.abc import Sequence
from functools import lru_cache

from core.evidence import Evidence, cite, distinct
from core.evidence.trust import Label, earned_by, weakest
from core.language.terms import terms
from core.models import Passage
from offboarding.package.content import Entry, Part


def without_repeats(
    entries: list[Entry], was: Sequence[Entry], words: Passage | None, *, keeps_paraphrases: bool
) -> list[Entry]:
    """`entries` follow the change: `was` holds the entry's earlier forms, and `words` its new ones, if it has any.

    `keeps_paraphrases` is for an opening that was written after the change.
    """
    key, struck = was[0].key, distinct(item for entry in was for item in entry.own_words)
    entries = [entry for entry in entries if entry.key == key or not _states_it_again(entry, struck, words)]
    said = " ".join(f"{'' if entry.gap else entry.title} {entry.text}" for entry in was if entry.is_statement or struck)
    lost = _terms(said).union(*(_terms(item.quote) for item in struck))
    lost = lost.difference(*(_terms(f"{e.title} {e.text}") for e in entries if e.is_statement or e.key == key))
    sources = {item.passage for item in struck}

    def repeats(entry: Entry) -> bool:
        if entry.key == key or entry.is_statement or (entry.part == Part.FAQ and entry.see == [key]):
            return False
        if entry.paraphrased and not entry.edited_by and (struck or keeps_paraphrases):
            return not keeps_paraphrases
        is_drawn_from_it = entry.paraphrased or sources & entry.passage_ids
        return bool(is_drawn_from_it and lost & _held_by(entry))

    return [_recited(entry, key, struck, words) for entry in entries if not repeats(entry)]


def _states_it_again(entry: Entry, struck: list[Evidence], words: Passage | None) -> bool:
    """One answer can settle two questions."""
    overlapping = [item for item in entry.own_words if _is_struck(item, struck)]
    return any(not (words and cite(words, item.quote)) for item in overlapping)


def _recited(entry: Entry, key: str, struck: list[Evidence], words: Passage | None) -> Entry:
    """What cited the old words cites the new ones."""
    if entry.key == key:
        return entry
    whole = cite(words) if words else None
    if whole and entry.part == Part.FAQ and entry.see == [key] and not entry.category:
        return entry.model_copy(update={"evidence": [whole], "rests_on": sorted(entry.passage_ids)})
    if not any(_is_struck(item, struck) for item in entry.all_evidence):
        return entry
    instead = whole if entry.label == Label.USER_SAID or entry.is_opening else None
    evidence = ((words and cite(words, e.quote)) or instead if _is_struck(e, struck) else e for e in entry.evidence)
    is_context_struck = entry.context and any(_is_struck(item, struck) for item in entry.context.evidence)
    changes = {
        "evidence": (kept := distinct(filter(None, evidence))),
        "label": weakest([entry.label, earned_by(kept)]),
        "context": None if is_context_struck else entry.context,
        "rests_on": sorted(entry.passage_ids),
    }
    return entry.model_copy(update=changes)


def _is_struck(item: Evidence, struck: list[Evidence]) -> bool:
    return any(map(item.overlaps, struck))


def _held_by(entry: Entry) -> frozenset[str]:
    return _terms(f"{entry.title} {entry.wording}")


@lru_cache(maxsize=5000)
def _terms(text: str) -> frozenset[str]:
    return frozenset(terms(text))
