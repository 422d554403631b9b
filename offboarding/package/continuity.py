"""What survives when a package is written again: the identity of its entries, and what people did to them."""

from core import evidence as proofs
from core.models import Passage, State
from core.search.words import terms
from core.trust import Label, relabel
from offboarding.handovers.models import Handover
from offboarding.package.content import Content, Entry
from offboarding.package.models import Amendment

SAME_ENTRY = 0.6


def with_earlier_keys(content: Content, earlier: Content) -> Content:
    """An entry that was only reworded, by a new version of its file or by a model, keeps its key."""
    keys, earlier_keys = ({entry.key for entry in each.entries} for each in (content, earlier))
    vacant = [entry for entry in earlier.entries if entry.key not in keys and not entry.gap]
    renamed = {}
    for entry in (entry for entry in content.entries if entry.key not in earlier_keys and not entry.gap):
        best = max(vacant, key=lambda other: _likeness(entry, other), default=None)
        if best and _likeness(entry, best) >= SAME_ENTRY:
            renamed[entry.key] = best.key
            vacant.remove(best)
    entries = [
        entry.model_copy(
            update={"key": renamed.get(entry.key, entry.key), "see": [renamed.get(k, k) for k in entry.see]}
        )
        for entry in content.entries
    ]
    return content.model_copy(update={"entries": entries})


def _likeness(one: Entry, other: Entry) -> float:
    """By what they quote, since a person may have rewritten the text."""
    if one.part != other.part or bool(one.category) != bool(other.category):
        return 0
    quoted = (
        " ".join(item.quote for item in entry.evidence if not item.spoken) or entry.text for entry in (one, other)
    )
    ours, theirs = (set(terms(text)) for text in quoted)
    shared = len(ours & theirs)
    is_excerpt = shared >= 3 and shared == min(len(ours), len(theirs))
    return max(shared / (len(ours | theirs) or 1), SAME_ENTRY * is_excerpt)


def amended(generated: Content, handover: Handover) -> Content:
    """With every edit, confirmation and removal applied. An edit outlives the entry that it replaced."""
    entries = [entry.model_copy(update={"basis": entry.digest}) for entry in generated.entries]
    spoken = Passage.objects.filter(workspace_id=handover.pk).exclude(origin=Passage.Origin.FILE)
    withdrawn = set(spoken.filter(state=State.WITHDRAWN).values_list("pk", flat=True))
    for amendment in handover.amendments.select_related("passage"):
        original = Entry.model_validate(amendment.original)
        if withdrawn & {*original.passage_ids, amendment.passage_id}:
            continue
        is_gone = all(entry.key != original.key for entry in entries)
        if is_gone and amendment.kind == Amendment.Kind.EDIT and original.category and not original.gap:
            entries.insert(_place_for(original, entries), original.model_copy(update={"basis": ""}))
        entries = applied(entries, amendment)
    return generated.model_copy(update={"entries": entries})


def _place_for(entry: Entry, entries: list[Entry]) -> int:
    beside = [n for n, other in enumerate(entries, 1) if (other.part, other.topic) == (entry.part, entry.topic)]
    return max(beside, default=len(entries))


def applied(entries: list[Entry], amendment: Amendment) -> list[Entry]:
    key = amendment.entry_key
    if amendment.kind == Amendment.Kind.REMOVAL:
        return [entry for entry in entries if entry.is_unknown or not (entry.key == key or _only_points_to(entry, key))]
    change = _edited if amendment.kind == Amendment.Kind.EDIT else _confirmed
    return [change(entry, amendment) if entry.key == key and not entry.is_unknown else entry for entry in entries]


def _only_points_to(entry: Entry, key: str) -> bool:
    return not entry.category and entry.see == [key]


def _edited(entry: Entry, amendment: Amendment) -> Entry:
    if not amendment.passage or not (words := proofs.cite(amendment.passage)):
        return entry
    changes = {
        "text": amendment.passage.text,
        "label": relabel(entry.label, Label.USER_SAID, had=entry.evidence, new=[words]),
        "evidence": [words, *(item for item in entry.evidence if not item.spoken)],
        "rests_on": sorted(entry.passage_ids),
        "unsupported": False,
        "advice": "",
        "cells": [],
        "speaker": "",
        "edited_by": amendment.author,
        "outdated_edit": entry.basis != amendment.original["basis"],
        "check_by": amendment.check_by,
    }
    return entry.model_copy(update=changes)


def _confirmed(entry: Entry, amendment: Amendment) -> Entry:
    """It counts only for the words that were confirmed."""
    if (
        entry.text != amendment.original["text"]
        or not amendment.passage
        or not (words := proofs.cite(amendment.passage))
    ):
        return entry
    label = relabel(entry.label, Label.USER_SAID, had=entry.evidence, new=[words])
    return entry.model_copy(update={"label": label, "evidence": [words, *entry.evidence], "unsupported": False})
