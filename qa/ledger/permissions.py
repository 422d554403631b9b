"""Who may change what. The team keeps the ledger; a successor may ask, and answer what is assigned to them."""

from django.core.exceptions import PermissionDenied

from core.access import Member
from core.errors import Problem
from qa.ledger.transitions import own_answer
from qa.models import Question, Status


def may_arrange(member: Member) -> bool:
    return member.is_team and member.workspace.archived_at is None


def may_answer(member: Member, question: Question) -> bool:
    if member.workspace.archived_at or question.deleted_at or question.status == Status.MERGED:
        return False
    return member.is_team or _is_theirs_to_answer(member, question)


def require_changeable(member: Member, question: Question | None = None) -> None:
    if not member.roles or (question and question.workspace_id != member.workspace.pk):
        raise PermissionDenied
    if member.workspace.archived_at:
        raise Problem("This is archived, so it can be read but not changed. A manager can restore it.")
    if question and question.deleted_at:
        raise Problem("This question has been deleted. The team can restore it from Deleted in the Q&A table.")


def require_arranger(member: Member, question: Question | None = None) -> None:
    require_changeable(member, question)
    if not member.is_team:
        raise PermissionDenied("A successor can ask, and answer what is assigned to them, but not change the table.")


def require_answerer(member: Member, question: Question) -> None:
    require_changeable(member, question)
    if not (member.is_team or _is_theirs_to_answer(member, question)):
        raise PermissionDenied("You can answer only what is assigned to you, and change only your own answer.")


def _is_theirs_to_answer(member: Member, question: Question) -> bool:
    if member.user is None or question.assignee_id != member.user.pk or question.audience not in member.audiences:
        return False
    earlier = own_answer(question)
    return not question.answer or (earlier is not None and earlier.speaker_id == member.user.pk)
