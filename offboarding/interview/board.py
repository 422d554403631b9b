"""The leaver's control over each thing that was recorded: confirm it, correct it, or move it on the map."""

from django.db import transaction

from core import evidence as proofs
from core.access import Member
from core.errors import Problem
from core.evidence.spoken import storable, words_retire
from core.evidence.trust import Label
from core.models import Passage, State
from offboarding.handovers.locking import hold
from offboarding.interview import filing, items, record
from offboarding.interview.conductor import answers_changed
from offboarding.interview.language.clauses import as_sentence
from offboarding.interview.language.stance import stance_of
from offboarding.interview.language.vagueness import HIGH
from offboarding.interview.learning import LABELS
from offboarding.interview.models import DecisionItem, Lock, Turn
from offboarding.interview.passing import all_of
from offboarding.interview.responses import check_words
from offboarding.job.fields import TITLE, field_of
from offboarding.job.models import Row


@transaction.atomic
def item_confirm(*, member: Member, item: DecisionItem) -> None:
    """Its words stay as they are, with any "I think" in them."""
    hold(item.handover)
    item.refresh_from_db()
    if item.label == Label.UNKNOWN:
        raise Problem("This is not known, so there is nothing to confirm. Fill it in instead.")
    if item.lock == Lock.LOCKED or item.withdrawn or item.turn is None:
        return
    words = record.record_words(member, item.turn, item.value) if item.label == Label.ASSUMED else None
    evidence, cause = all_of(words) if words else [], "Confirmed on the board"
    items.item_change(item=item, label=Label.USER_SAID, lock=Lock.LOCKED, evidence=evidence, cause=cause)
    if words:
        record.update_question(member, item.question, words)
    answers_changed(member, item.turn)


@transaction.atomic
def item_correct(*, member: Member, item: DecisionItem, text: str, cause: str = "Corrected on the board") -> None:
    check_words(text)
    hold(item.handover)
    item.refresh_from_db()
    value = as_sentence(storable(text))
    if item.turn is None or item.withdrawn or (value == item.value and item.lock == Lock.LOCKED):
        return
    before = proofs.load(item.evidence)
    passage = record.record_words(member, item.turn, text, corrects=before)
    label = LABELS[stance_of(text, by_words=True)]
    lock = {Label.USER_SAID: Lock.LOCKED, Label.ASSUMED: Lock.CANDIDATE}.get(label, Lock.DEFERRED)
    if item.lock == Lock.LOCKED and lock == Lock.CANDIDATE:
        item.lock = Lock.OPEN
    fields = {
        "value": value,
        "confidence": HIGH,
        "first_words": item.first_words or (before[-1].quote if before else ""),
    }
    items.item_change(
        item=item, label=label, lock=lock, evidence=all_of(passage), is_afresh=True, cause=cause, **fields
    )
    _retire_unused(item, [old.passage for old in before])
    record.update_question(member, item.question, passage)
    answers_changed(member, item.turn)


@transaction.atomic
def item_remove(*, member: Member, item: DecisionItem) -> None:
    hold(item.handover)
    items.items_retire([item], f"Removed from the job map by {member.name}")
    _retire_unused(item, [found["passage"] for found in item.evidence])
    record.update_question(member, item.question, None, "Its answer was removed from the job map.")
    if item.turn:
        answers_changed(member, item.turn)


@transaction.atomic
def answer_move(*, member: Member, turn: Turn, row: Row | None = None, field: str = "", kind: str = "") -> None:
    """What it recorded goes to a field of a row, or becomes new rows of a kind, or with neither leaves the map."""
    hold(turn.handover)
    for item in turn.items.standing().exclude(label=Label.UNKNOWN):
        if kind:
            filing.item_file(item, filing.row_from(item, kind, item.value), TITLE)
        else:
            filing.item_file(item, row, field_of(row.kind, field).name if row else "")
    answers_changed(member, turn)


def _retire_unused(item: DecisionItem, passage_ids: list[int]) -> None:
    """Words that no item rests on any more should not answer the successor."""
    used = {
        found["passage"]
        for evidence in item.handover.items.standing().values_list("evidence", flat=True)
        for found in evidence
    }
    for passage in Passage.objects.filter(pk__in=set(passage_ids) - used, state=State.CURRENT):
        words_retire(passage, State.SUPERSEDED)
