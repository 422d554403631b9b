"""What a person does to the ledger. The table, the admin and the import all come through here."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from core.access import Member
from core.audit import audit
from core.errors import Problem
from core.evidence.sight import Sight
from core.evidence.spoken import words_restore, words_retire
from core.live import announce
from core.models import State
from qa import hooks
from qa.ledger import notices
from qa.ledger.answers import question_answer
from qa.ledger.permissions import require_answerer, require_arranger, require_changeable
from qa.ledger.stamps import ConflictError, Difference, Value, differences, stamp_of, values_of
from qa.ledger.transitions import TRANSITIONS, locked, own_answer, question_add, question_merge, question_move
from qa.ledger.typed import typed_question, typed_text
from qa.ledger.visibility import may_see
from qa.ledger.wordings import wordings_renew
from qa.models import Origin, Priority, Question, Status

# The other statuses record what happened: an interview, an analysis, a merge.
CHOSEN_STATUSES = (Status.OPEN, Status.DEFERRED, Status.DEPRIORITIZED, Status.ANSWERED_BY_PERSON)


def statuses_for(question: Question) -> list[Status]:
    """Its present status, then those that a person can choose from there."""
    reachable = TRANSITIONS[question.status] - ({Status.ANSWERED_BY_PERSON} if question.is_answered else set())
    return [Status(question.status), *(status for status in CHOSEN_STATUSES if status in reachable)]


@transaction.atomic
def question_ask(*, member: Member, text: str, context: str = "", source: str = "") -> Question:
    """Add a person's question as it is, with no search for a like one."""
    require_changeable(member)
    context = typed_text(context, "context")
    return question_add(member=member, text=typed_question(text), origin=Origin.PERSON, context=context, source=source)


@transaction.atomic
def question_edit(
    *,
    member: Member,
    question: Question,
    changes: Mapping[str, Value],
    stamp: str | None = None,
    overruled: str = "",
    author: str = "",
    tell: bool = True,
) -> list[str]:
    """Change any of `stamps.FIELDS`, all or none, and give the names of those that changed.

    With the `stamp` of what the person saw, it raises `ConflictError` rather than overwrite somebody else's change.
    """
    question.refresh_from_db(from_queryset=Question.objects.select_for_update(no_key=True))
    (require_answerer if set(changes) == {"answer"} else require_arranger)(member, question)
    now = values_of(question, Sight(member))
    found = differences(now, changes, stamp, overruled)
    if conflicts := [each for each in found if each.is_conflict]:
        raise ConflictError(conflicts, stamp_of(now))
    for difference in found:
        if difference.field not in ("status", "answer"):
            _set_detail(member, question, difference)
    wanted = {each.field: each.wanted for each in found}
    _set_outcome(member, question, wanted, author)
    if wanted:
        _touch(question)
    if tell and "assignee" in wanted and question.assignee and not question.is_answered:
        notices.tell_assignee(member, question.assignee, [question])
    return list(wanted)


def _set_detail(member: Member, question: Question, difference: Difference) -> None:
    field, value = difference.field, difference.wanted
    if field == "text":
        value = typed_question(str(value))
    elif field == "context":
        value = typed_text(str(value), "context")
    elif field == "priority" and value not in Priority.values:
        raise Problem("The priority must be P0, P1 or P2.")
    elif isinstance(value, User) and value not in notices.readers_of(member.workspace, question.audience):
        raise Problem(f"{difference.wanted_shown} cannot see this question, so it cannot be assigned to them.")
    setattr(question, field, value)
    question.save(update_fields=[field])
    after = value if isinstance(value, str) else difference.wanted_shown
    question.history.create(user=member.user, field=field, before=difference.now_shown, after=after)


def _set_outcome(member: Member, question: Question, wanted: Mapping[str, Value], author: str) -> None:
    """Typed words always win over a chosen status, so that they are never lost. Clearing them reopens the question."""
    if answer := typed_text(str(wanted.get("answer") or ""), "answer"):
        question_answer(member=member, question=question, text=answer, author=author)
        return
    status = wanted.get("status") or (Status.OPEN if "answer" in wanted else None)
    if status is None:
        return
    if status not in CHOSEN_STATUSES:
        raise Problem("That status cannot be chosen by hand. Answer the question, or merge it.")
    if status == Status.ANSWERED_BY_PERSON:
        question_answer(member=member, question=question)
        return
    if status == Status.DEPRIORITIZED and question.status == Status.DEFERRED:
        question_move(member=member, question=question, status=Status.OPEN)
    question_move(member=member, question=question, status=Status(str(status)))


@transaction.atomic
def question_merge_by_hand(*, member: Member, question: Question, into: Question) -> None:
    current, into = locked(question.pk), locked(into.pk)
    into = locked(into.merged_into_id) if into.merged_into_id else into
    require_arranger(member, current)
    require_arranger(member, into)
    if current.is_answered:
        raise Problem("This question has an answer, which merging would lose. Keep this one, and merge the other.")
    if may_see(member.as_successor, current) and not may_see(member.as_successor, into):
        raise Problem("Successors cannot see the question that would be kept. Merge them the other way round.")
    question_merge(member=member, question=question, into=into)
    if current.status == Status.OPEN and into.status == Status.DEPRIORITIZED:
        question_move(member=member, question=into, status=Status.OPEN, reason="An open question was merged into it.")
    _touch(question)
    _touch(into)


@transaction.atomic
def question_delete(*, member: Member, question: Question) -> None:
    """It can be undone. Meanwhile an answer given in the table is no longer cited."""
    current = locked(question.pk)
    require_arranger(member, current)
    if answer := own_answer(current):
        words_retire(answer, State.WITHDRAWN)
    _set_deleted(member, question, deleted=True)
    hooks.question_left.send(Question, question=question)


@transaction.atomic
def question_restore(*, member: Member, question: Question) -> None:
    require_arranger(member)
    current = locked(question.pk)
    if current.deleted_at is None:
        return
    if answer := own_answer(current):
        words_restore(answer)
    _set_deleted(member, question, deleted=False)


def _set_deleted(member: Member, question: Question, *, deleted: bool) -> None:
    action = "deleted" if deleted else "restored"
    question.deleted_at = timezone.now() if deleted else None
    question.save(update_fields=["deleted_at"])
    question.history.create(user=member.user, field=action)
    audit(member, action, "a question in the Q&A table")
    _touch(question)


def _touch(question: Question) -> None:
    question.edited, question.version = True, locked(question.pk).version + 1
    question.save(update_fields=["edited", "version"])
    if question.merged_into_id:  # It may have been reworded, deleted or restored.
        wordings_renew(question.workspace_id, question.merged_into_id)
    announce(question.workspace_id, "questions")
