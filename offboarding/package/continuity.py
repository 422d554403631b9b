"""What survives when a package is written again: the identity of its entries, and what people did to them."""

from collections.abc import Iterable

from django.utils import timezone

from core import evidence as proofs
from core.evidence.trust import Label, relabel
from core.language.terms import terms
from core.language.timing import schedule_in
from core.models import Passage, State
from offboarding.handovers.models import Handover
from offboarding.job.details import day_in
from offboarding.job.fields import SCHEDULE
from offboarding.package.content import Content, Entry
from offboarding.package.models import Amendment, Revision
from offboarding.package.repeats import without_repeats
from offboarding.package.titles import with_titles_carried, without_title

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
    if one.is_derived or other.is_derived or (one.row, one.field) != (other.row, other.field):
        return 0
    if one.part != other.part or bool(one.category) != bool(other.category):
        return 0
    quoted = (
        " ".join(item.quote for item in entry.evidence if not item.spoken) or entry.text for entry in (one, other)
    )
    ours, theirs = (set(terms(text)) for text in quoted)
    shared = len(ours & theirs)
    is_excerpt = shared >= 3 and shared == min(len(ours), len(theirs))
    return max(shared / (len(ours | theirs) or 1), SAME_ENTRY * is_excerpt)


def amended(generated: Content, amendments: Iterable[Amendment]) -> Content:
    """With every edit, confirmation and removal applied. An edit outlives the entry that it replaced."""
    entries = [entry.model_copy(update={"basis": entry.digest}) for entry in generated.entries]
    for amendment in amendments:
        original = amendment.entry
        is_gone = all(entry.key != original.key for entry in entries)
        if (
            is_gone
            and amendment.kind == Amendment.Kind.EDIT
            and original.category
            and not (original.gap or original.row)
        ):
            entries.insert(_place_for(original, entries), original.model_copy(update={"basis": ""}))
        entries = applied(entries, amendment, keeps_paraphrases=True)
    return generated.model_copy(update={"entries": entries})


def standing_amendments(handover: Handover) -> list[Amendment]:
    spoken = Passage.objects.filter(workspace_id=handover.pk).exclude(origin=Passage.Origin.FILE)
    withdrawn = set(spoken.filter(state=State.WITHDRAWN).values_list("pk", flat=True))
    amendments = handover.amendments.filter(is_undone=False).select_related("passage")
    return [each for each in amendments if not withdrawn & {*each.entry.passage_ids, each.passage_id}]


def still_published(revision: Revision, amendments: Iterable[Amendment]) -> list[Entry]:
    """A removal reaches back into what was published before it, and putting the entry back does not."""
    entries = revision.content.entries
    for amendment in amendments:
        if amendment.kind == Amendment.Kind.REMOVAL and amendment.created_at > revision.created_at:
            entries = applied(entries, amendment)
    return entries


def _place_for(entry: Entry, entries: list[Entry]) -> int:
    beside = [n for n, other in enumerate(entries, 1) if (other.part, other.topic) == (entry.part, entry.topic)]
    return max(beside, default=len(entries))


def applied(entries: list[Entry], amendment: Amendment, *, keeps_paraphrases: bool = False) -> list[Entry]:
    key, kind = amendment.entry_key, amendment.kind
    was = [amendment.entry, *(entry for entry in entries if entry.key == key and not entry.is_unknown)]
    titles = [entry for entry in entries if entry.is_title]
    if kind == Amendment.Kind.EDIT and _was_said_again_since(was[-1], amendment):
        return entries
    if kind == Amendment.Kind.REMOVAL:
        entries = [e for e in entries if e.is_unknown or not (e.key == key or _only_points_to(e, key))]
    elif kind != Amendment.Kind.NEW_DATE:
        change = _edited if kind == Amendment.Kind.EDIT else _confirmed
        entries = [change(e, amendment) if e.key == key and not e.is_unknown else e for e in entries]
    if kind == Amendment.Kind.EDIT and amendment.entry.is_title:
        old = amendment.entry.own_words[:1]
        entries = [e for e in with_titles_carried(entries) if not (e.field == SCHEDULE and old and e.evidence == old)]
        # Another statement may hold the old name and be right. Only what repeats the title goes.
        rest = without_repeats(
            [e for e in entries if e.key == key or not e.is_statement],
            was,
            amendment.passage,
            keeps_paraphrases=keeps_paraphrases,
        )
        kept = {entry.key: entry for entry in rest}
        return [kept.get(entry.key, entry) for entry in entries if entry.is_statement or entry.key in kept]
    if kind in (Amendment.Kind.EDIT, Amendment.Kind.REMOVAL):
        entries = without_repeats(entries, was, amendment.passage, keeps_paraphrases=keeps_paraphrases)
    standing = {entry.key for entry in entries}
    for title in (title for title in titles if title.key not in standing):
        entries = without_title(entries, title, takes_its_row=title.key == key)
    return entries


def _was_said_again_since(entry: Entry, edit: Amendment) -> bool:
    """On the map, the latest words win."""
    return bool(entry.row) and any(item.passage > (edit.passage_id or 0) for item in entry.evidence if item.spoken)


def _only_points_to(entry: Entry, key: str) -> bool:
    return not entry.category and (entry.see == [key] or (entry.is_derived and key in entry.see))


def _edited(entry: Entry, amendment: Amendment) -> Entry:
    if not amendment.passage or not (words := proofs.cite(amendment.passage)):
        return entry
    original = amendment.entry
    # Once published, a correction is its question's answer, and so what the entry is generated from.
    is_taken_in = words.passage in entry.passage_ids
    # They had been told that its source was replaced, and no other version has come since.
    was_warned = bool(original.checked) and max(entry.passage_ids, default=0) < words.passage
    basis = original.basis if is_taken_in else entry.basis
    text = amendment.passage.text.removesuffix(amendment.command).strip()
    changes = {
        "text": text,
        "command": amendment.command,
        "was_chosen": False,
        "recurs": schedule_in(text) if entry.row and entry.field == SCHEDULE else entry.recurs,
        "due": day_in(text, timezone.localdate(amendment.created_at)) if entry.row and entry.due else entry.due,
        "label": relabel(entry.label, Label.USER_SAID, had=entry.evidence, new=[words]),
        "evidence": [words, *(item for item in entry.evidence if not item.spoken)],
        "rests_on": sorted({*entry.passage_ids, *(item.passage for item in original.evidence if item.spoken)}),
        "unsupported": False,
        "advice": "",
        "cells": [],
        "speaker": "",
        "basis": basis,
        "edited_by": amendment.author,
        "outdated_edit": basis != original.basis and not was_warned,
        "checked": original.checked,
        "check_by": amendment.check_by,
    }
    return entry.model_copy(update=changes)


def _confirmed(entry: Entry, amendment: Amendment) -> Entry:
    """It counts only for the words that were confirmed, against the sources as they then were."""
    original = amendment.entry
    if entry.text != original.text:
        return entry
    is_outdated = entry.outdated_edit and entry.basis != original.basis
    entry = entry.model_copy(update={"checked": original.checked, "outdated_edit": is_outdated})
    if not amendment.passage or not (words := proofs.cite(amendment.passage)):
        return entry
    label = relabel(entry.label, Label.USER_SAID, had=entry.evidence, new=[words])
    return entry.model_copy(update={"label": label, "evidence": [words, *entry.evidence], "unsupported": False})
