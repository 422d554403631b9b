"""Taking a removed file's words out of every revision, published or not. What people said about it is kept."""

from core.documents.erasure import Erased
from core.evidence.spoken import words_retire, words_retitle
from core.models import Passage, State
from offboarding.handovers.models import Handover
from offboarding.package.content import Entry, Part
from offboarding.package.models import Amendment, Revision
from offboarding.package.revisions import latest_locked
from qa.erasure import ERASED_SUBJECT


def erase_from_package(handover: Handover, erased: Erased, questions: set[int]) -> bool:
    """Whether the latest revision lost anything."""
    latest = latest_locked(erased.workspace)
    changed = [each for each in handover.revisions.iterator(20) if _erase_revision(each, erased, questions)]
    for amendment in handover.amendments.select_related("passage"):
        _erase_amendment(amendment, _erased(amendment.entry, erased, questions))
    return latest in changed


def _erase_revision(revision: Revision, erased: Erased, questions: set[int]) -> bool:
    content = revision.content
    after = {entry.key: _erased(entry, erased, questions) for entry in content.entries}
    touched = {entry.key for entry in content.entries if after[entry.key] != entry}
    kept = erased.workspace.documents.exclude(state=State.WITHDRAWN).values("path")
    paths = set(erased.documents.exclude(path__in=kept).values_list("path", flat=True))
    flows = [flow for flow in content.flows if not paths & {flow.source, flow.target, flow.evidence.file}]
    if not touched and flows == content.flows:
        return False
    entries = [
        entry
        for entry in filter(None, after.values())
        if entry.is_statement or not (entry.paraphrased or (len(entry.see) == 1 and entry.see[0] in touched))
    ]
    picture = content.picture if flows == content.flows else ""
    content = content.model_copy(update={"entries": entries, "flows": flows, "picture": picture, "is_cut": True})
    Revision.objects.filter(pk=revision.pk).update(stored=content.model_dump(mode="json"))
    return True


def _erased(entry: Entry, erased: Erased, questions: set[int]) -> Entry | None:
    """A person's answer stays, without the question and context that the file gave it. Anything else goes."""
    is_worded_from_it = entry.question_id in questions and entry.title != ERASED_SUBJECT
    if not (is_worded_from_it or entry.passage_ids & erased.passages):
        return entry
    if not (entry.is_statement and entry.own_words) or any(item.passage in erased.passages for item in entry.evidence):
        return None
    changes = {
        "title": ERASED_SUBJECT,
        "part": Part.DECISIONS if entry.follows else entry.part,
        "topic": entry.topic if entry.part == Part.RISKS else "",
        "rests_on": sorted(set(entry.rests_on) - erased.passages),
    }
    return entry.model_copy(
        update=changes | {"context": None, "advice": "", "follows": "", "due": None, "row": 0, "field": ""}
    )


def _erase_amendment(amendment: Amendment, entry: Entry | None) -> None:
    """An edit of a file's sentence repeats most of it."""
    words = amendment.passage
    if entry is None:
        amendment.delete()
        if words:
            Passage.objects.filter(pk=words.pk).update(**Passage.EMPTIED)
            words_retire(words, State.WITHDRAWN)
    elif entry != amendment.entry:
        Amendment.objects.filter(pk=amendment.pk).update(original=entry.model_dump(mode="json"))
        words_retitle([words] if words else [], ERASED_SUBJECT)
