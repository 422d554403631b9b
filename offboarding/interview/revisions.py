"""The leaver's control over what they have already said: confirm, correct, edit or withdraw."""

from django.db import transaction
from django.utils import timezone

from core import evidence as proofs
from core.access import Member
from core.audit import audit
from core.errors import Problem
from core.evidence import cite
from core.evidence.spoken import storable, words_retire
from core.evidence.trust import Label
from core.jobs import enqueue
from core.models import Passage, State
from offboarding.interview import items, record
from offboarding.interview.conductor import advance
from offboarding.interview.contradictions import raised_by
from offboarding.interview.language.recurrence import recurring
from offboarding.interview.language.stance import as_sentence, says_nothing, stance_of, without_hedges
from offboarding.interview.language.vagueness import HIGH
from offboarding.interview.learning import LABELS
from offboarding.interview.models import Area, Contradiction, DecisionItem, Duty, Lock, Mode, Response, Summary, Turn
from offboarding.interview.responses import check_words
from qa.ledger.transitions import question_erase
from qa.models import Origin, Question


@transaction.atomic
def item_confirm(*, member: Member, item: DecisionItem) -> None:
    if item.label == Label.USER_SAID:
        if item.lock != Lock.LOCKED:
            items.item_change(item=item, lock=Lock.LOCKED, cause="Confirmed on the board")
            record.tell_pages(item.handover)
    elif item.label == Label.ASSUMED:
        item_correct(member=member, item=item, text=without_hedges(item.value)[0], cause="Confirmed on the board")
    else:
        raise Problem("This is not known, so there is nothing to confirm. Fill it in instead.")


@transaction.atomic
def item_correct(*, member: Member, item: DecisionItem, text: str, cause: str = "Corrected on the board") -> None:
    check_words(text)
    record.lock(item.handover)
    item.refresh_from_db()
    value = as_sentence(storable(text))
    if item.turn is None or item.withdrawn or (value == item.value and item.lock == Lock.LOCKED):
        return
    passage = record.record_words(member, item.turn, text)
    label = LABELS[stance_of(text)]
    lock = {Label.USER_SAID: Lock.LOCKED, Label.ASSUMED: Lock.CANDIDATE}.get(label, Lock.DEFERRED)
    if item.lock == Lock.LOCKED and lock == Lock.CANDIDATE:
        item.lock = Lock.OPEN
    before, item.evidence = proofs.load(item.evidence), []  # The old words no longer support it.
    evidence = [found] if (found := cite(passage)) else []
    items.item_change(item=item, label=label, lock=lock, evidence=evidence, cause=cause, value=value, confidence=HIGH)
    _renew_records(item)
    _retire_unused(item, [old.passage for old in before])
    record.update_question(member, item.question, passage)
    _changed(member, item.turn)


def _renew_records(item: DecisionItem) -> None:
    had_duties, _ = item.duties.all().delete()
    if item.label != Label.UNKNOWN and (had_duties or item.area == Area.DUTIES):
        duties = recurring(item.value, is_routine=item.area == Area.DUTIES)
        Duty.objects.bulk_create(Duty(item=item, **duty._asdict()) for duty in duties)
    item.contacts.filter(
        pk__in=[contact.pk for contact in item.contacts.all() if contact.name not in item.value]
    ).delete()


def _retire_unused(item: DecisionItem, passage_ids: list[int]) -> None:
    """Words that no item rests on any more should not answer the successor."""
    used = {
        found["passage"]
        for evidence in item.handover.items.standing().values_list("evidence", flat=True)
        for found in evidence
    }
    for passage in Passage.objects.filter(pk__in=set(passage_ids) - used, state=State.CURRENT):
        words_retire(passage, State.SUPERSEDED)


@transaction.atomic
def answer_edit(*, member: Member, turn: Turn, text: str) -> None:
    """New words for a prompt that has had a response, even a skip. What came of the old ones goes."""
    check_words(text)
    record.lock(turn.handover)
    turn.refresh_from_db()
    if says_nothing(text):
        raise Problem("That says nothing new. To take an answer back, withdraw it.")
    if turn.state == Turn.State.ASKED or turn.mode == Mode.CHECKPOINT or turn.answer == storable(text):
        return
    _undo(member, turn, State.SUPERSEDED, "The answer was edited")
    turn.passage, turn.speaker = record.record_words(member, turn, text), member.user
    turn.response, turn.state, turn.chosen, turn.withdrawn = Response.WORDS, Turn.State.STORED, None, False
    turn.save()
    audit(member, "edited interview", turn.locator)
    _changed(member, turn)


@transaction.atomic
def answer_withdraw(*, member: Member, turn: Turn) -> None:
    """It leaves search and every later package, along with the follow-ups and checks that quoted it."""
    record.lock(turn.handover)
    turn.refresh_from_db()
    if turn.withdrawn or turn.passage is None:
        return
    _withdraw(member, turn)
    Summary.objects.filter(handover=turn.handover).delete()
    audit(member, "withdrew interview", turn.locator)
    _changed(member, turn)


def _withdraw(member: Member, turn: Turn, *, quotes_another: bool = False) -> None:
    handover = turn.handover
    quoting = [other for other in handover.turns.filter(pk__gt=turn.pk, withdrawn=False) if _quotes(other, turn)]
    _undo(member, turn, State.WITHDRAWN, "The answer was withdrawn")
    turn.items.update(value="", key="", evidence=[], alternatives=[])
    handover.turns.filter(number=turn.number + 1).update(lead="")
    turn.withdrawn, turn.state, turn.confidence = True, Turn.State.DONE, 0
    if quotes_another:
        turn.text, turn.options, turn.evidence = "A question about an answer that was withdrawn.", [], []
    turn.save()
    for other in handover.turns.filter(pk__in=[other.pk for other in quoting]):
        _withdraw(member, other, quotes_another=True)
    for question in _raised(turn):
        question_erase(member=member, question=question)


def _quotes(later: Turn, turn: Turn) -> bool:
    return bool(later.item and later.item.turn_id == turn.pk) or later.question in _raised(turn)


def _raised(turn: Turn) -> list[Question]:
    """The interview's own questions that rest on this turn's words."""
    own = turn.handover.workspace.questions.filter(origin=Origin.FOLLOW_UP)
    return [
        question
        for question in own
        if question.fingerprint == raised_by(turn)
        or any(found["spoken"] and found["locator"] == turn.locator for found in question.evidence)
    ]


def _undo(member: Member, turn: Turn, state: State, cause: str) -> None:
    learnt = list(turn.items.standing())
    items.items_retire(learnt, cause)
    spoken = turn.handover.workspace.passages.filter(origin=Passage.Origin.INTERVIEW, locator=turn.locator)
    for passage in spoken.filter(excerpt_of=None).exclude(state__in=[state, State.WITHDRAWN]):
        words_retire(passage, state)
    Contradiction.objects.filter(pk=turn.contradiction_id or 0).update(state=Contradiction.State.OPEN, upheld=None)
    if turn.item and not turn.item.withdrawn:
        _undo_check(turn, turn.item, cause)
        learnt.append(turn.item)
    for question in {turn.answers, *(item.question for item in learnt)}:
        record.update_question(member, question, None, f"{cause}.")
    unanswered = [question.pk for question in _raised(turn) if not question.is_answered]
    turn.handover.turns.filter(state=Turn.State.ASKED, question__in=unanswered).delete()
    turn.handover.turns.filter(state=Turn.State.ASKED, item__in=learnt).delete()
    Question.objects.filter(pk__in=unanswered).update(deleted_at=timezone.now())


def _undo_check(turn: Turn, item: DecisionItem, cause: str) -> None:
    """The item goes back to the doubtful words that it began with."""
    item.evidence = [found for found in item.evidence if found["locator"] != turn.locator]
    item.value = as_sentence(item.evidence[0]["quote"]) if item.evidence else item.value
    items.item_defer(item=item, reason=f"{cause}.")


def _changed(member: Member, turn: Turn) -> None:
    enqueue(advance, member.workspace, handover_id=turn.handover_id)
    record.tell_pages(turn.handover)
