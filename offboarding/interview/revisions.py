"""Taking back a whole response: undo it, edit it or withdraw it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core import evidence as proofs
from core.access import Member
from core.audit import audit
from core.errors import Problem
from core.evidence.spoken import storable, words_retire
from core.evidence.trust import Label
from core.language.quotes import squeeze
from core.models import Passage, State
from offboarding.handovers.locking import hold
from offboarding.interview import items, record
from offboarding.interview.conductor import answers_changed
from offboarding.interview.contradictions import contradiction_reopen, raised_by
from offboarding.interview.language.clauses import as_sentence
from offboarding.interview.models import DecisionItem, Lock, Mode, Response, Summary, Turn
from offboarding.interview.passing import all_of
from offboarding.interview.responses import check_words
from offboarding.job.erasure import erase_from_map
from qa.ledger.transitions import question_erase, question_move
from qa.models import Origin, Question, Status


def as_corrected(turn: Turn, text: str | None = None) -> str:
    """Its answer, or an edit of it, with the corrections that were made on the board."""
    text = turn.answer if text is None else text
    for item in turn.items.all():
        if item.first_words and not item.withdrawn and item.value.rstrip(".").lower() not in text.lower():
            text = text.replace(item.first_words.rstrip("."), item.value.rstrip("."), 1)
    return text


@transaction.atomic
def turn_undo(*, member: Member, turn: Turn) -> None:
    """The latest response is taken back, and its prompt is put again with the words that were typed."""
    handover = turn.handover
    hold(handover)
    turn.refresh_from_db()
    later = handover.turns.filter(pk__gt=turn.pk).exclude(mode=Mode.VOLUNTEERED)
    if turn.state != Turn.State.DONE or turn.withdrawn:
        return
    if later.exclude(state=Turn.State.ASKED).exists() or turn.sitting != handover.sittings.last():
        raise Problem("You have gone on since. Edit or withdraw it among your answers.")
    typed = turn.answer if turn.response == Response.WORDS else turn.typed
    later.delete()
    _undo(member, turn, State.WITHDRAWN, "Undone")
    turn.items.update(value="", key="", evidence=[], alternatives=[], first_words="")
    for question in _raised(turn):
        question_erase(member=member, question=question)
    if turn.item:
        _doubt_again(turn.item)
    if turn.question and Question.objects.filter(pk=turn.question.pk, status=Status.DEFERRED).exists():
        question_move(member=member, question=turn.question, status=Status.OPEN, reason="Undone.", assignee=None)
    turn.refresh_from_db()
    turn.state, turn.response, turn.passage, turn.confidence = Turn.State.ASKED, "", None, None
    turn.typed, turn.lead, turn.chosen = typed, "", None if turn.options else turn.chosen
    turn.save()
    handover.sittings.filter(pk=turn.sitting_id or 0).update(ended_at=None, ending="")
    answers_changed(member, turn)


def _doubt_again(item: DecisionItem) -> None:
    evidence, item.evidence, item.label = proofs.load(item.evidence), [], Label.UNKNOWN
    first = item.history.earliest("pk").label
    items.item_change(item=item, label=first, lock=Lock.OPEN, evidence=evidence, cause="Undone", withdrawn=False)


@transaction.atomic
def answer_edit(*, member: Member, turn: Turn, text: str) -> None:
    """New words for a prompt that has had a response, even a skip. What came of the old ones goes."""
    check_words(text)
    hold(turn.handover)
    turn.refresh_from_db()
    if (
        turn.state == Turn.State.ASKED
        or turn.mode == Mode.CHECKPOINT
        or storable(text) in (turn.answer, as_corrected(turn))
    ):
        return
    text = as_corrected(turn, storable(text))
    settled = turn.items.standing().filter(Q(lock=Lock.LOCKED) | ~Q(first_words=""), confidence__gt=0)
    kept = [item for item in settled if item.value.rstrip(".").lower() in squeeze(text).lower()]
    _undo(member, turn, State.SUPERSEDED, "The answer was edited", but=kept)
    turn.passage, turn.speaker = record.record_words(member, turn, text), member.user
    for item in kept:
        evidence = [found for whole in all_of(turn.passage) if (found := whole.narrowed(item.value.rstrip(".")))]
        items.item_change(
            item=item, lock=Lock(item.lock), evidence=evidence, is_afresh=True, cause="Kept through an edit"
        )
    turn.typed, turn.is_meant = "", bool(kept) or storable(text) == turn.typed or turn.mode == Mode.VOLUNTEERED
    turn.response, turn.state, turn.chosen, turn.withdrawn = Response.WORDS, Turn.State.STORED, None, False
    turn.save()
    audit(member, "edited interview", turn.locator)
    answers_changed(member, turn)


@transaction.atomic
def answer_withdraw(*, member: Member, turn: Turn) -> None:
    """It leaves search and every later package, along with the follow-ups and checks that quoted it."""
    hold(turn.handover)
    turn.refresh_from_db()
    if turn.withdrawn or turn.passage is None:
        return
    _withdraw(member, turn)
    Summary.objects.filter(handover=turn.handover).delete()
    audit(member, "withdrew interview", turn.locator)
    answers_changed(member, turn)


def _withdraw(member: Member, turn: Turn, *, quotes_another: bool = False) -> None:
    handover = turn.handover
    quoting = [other for other in handover.turns.filter(pk__gt=turn.pk, withdrawn=False) if _quotes(other, turn)]
    _undo(member, turn, State.WITHDRAWN, "The answer was withdrawn")
    turn.items.update(value="", key="", evidence=[], alternatives=[], first_words="")
    handover.turns.filter(number=turn.number + 1).update(lead="")
    turn.withdrawn, turn.state, turn.confidence, turn.typed = True, Turn.State.DONE, 0, ""
    if quotes_another:
        turn.text, turn.options, turn.evidence = "A question about an answer that was withdrawn.", [], []
    turn.save()
    for other in handover.turns.filter(pk__in=[other.pk for other in quoting]):
        _withdraw(member, other, quotes_another=True)
    for question in _raised(turn, Origin.MAP):
        question_erase(member=member, question=question)
    erase_from_map(handover, set(_words_of(turn).values_list("pk", flat=True)))


def _quotes(later: Turn, turn: Turn) -> bool:
    repeats = any(found["locator"] == turn.locator for item in later.items.all() for found in item.evidence)
    return repeats or bool(later.item and later.item.turn_id == turn.pk) or later.question in _raised(turn, Origin.MAP)


def _raised(turn: Turn, *also: Origin) -> list[Question]:
    """The interview's own questions that rest on this turn's words."""
    own = turn.handover.workspace.questions.filter(origin__in=[Origin.FOLLOW_UP, *also])
    return [
        question
        for question in own
        if question.fingerprint == raised_by(turn)
        or any(found["spoken"] and found["locator"] == turn.locator for found in question.evidence)
    ]


def _words_of(turn: Turn) -> QuerySet[Passage]:
    return turn.handover.workspace.passages.filter(
        origin=Passage.Origin.INTERVIEW, locator=turn.locator, excerpt_of=None
    )


def _undo(member: Member, turn: Turn, state: State, cause: str, but: Sequence[DecisionItem] = ()) -> None:
    learnt = [item for item in turn.items.standing() if item not in but]
    items.items_retire(learnt, cause)
    for passage in _words_of(turn).exclude(state__in=[state, State.WITHDRAWN]):
        words_retire(passage, state)
    if turn.contradiction:
        contradiction_reopen(member, turn.contradiction)
    if turn.response in (Response.NO_ISSUE, Response.SAME):
        _unsettle(member, turn)
    if turn.item and not turn.item.withdrawn:
        _undo_check(turn, turn.item, cause)
        learnt.append(turn.item)
    for question in {turn.answers, *(item.question for item in learnt)}:
        record.update_question(member, question, None, f"{cause}.")
    unanswered = [question.pk for question in _raised(turn) if not question.is_answered]
    turn.handover.turns.filter(state=Turn.State.ASKED, question__in=unanswered).delete()
    turn.handover.turns.filter(state=Turn.State.ASKED, item__in=learnt).delete()
    Question.objects.filter(pk__in=unanswered).update(deleted_at=timezone.now())


def _unsettle(member: Member, turn: Turn) -> None:
    """Each of the family goes back to where it was: on the list, or set aside for want of room."""
    for question in Question.objects.filter(
        pk__in=[turn.question_id or 0, *turn.also_settled.values_list("pk", flat=True)]
    ):
        if survivor := question.merged_into:
            survivor.evidence = survivor.evidence[:1] + [
                each for each in survivor.evidence[1:] if each not in question.evidence
            ]
            survivor.save(update_fields=["evidence"])
        last = question.history.filter(field="status").last()
        was_open = question.pk == turn.question_id or bool(
            last and last.before == Status.OPEN and last.user == turn.speaker
        )
        if question.status in (Status.MERGED, Status.DEPRIORITIZED):
            question_move(member=member, question=question, status=Status.OPEN, reason="Undone.", edited=False)
            if not was_open:
                question_move(member=member, question=question, status=Status.DEPRIORITIZED, reason="Undone.")
    turn.also_settled.clear()


def _undo_check(turn: Turn, item: DecisionItem, cause: str) -> None:
    """The item goes back to the doubtful words that it began with."""
    item.evidence = [found for found in item.evidence if found["locator"] != turn.locator]
    item.value = as_sentence(item.evidence[0]["quote"]) if item.evidence else item.value
    items.item_defer(item=item, reason=f"{cause}.")
