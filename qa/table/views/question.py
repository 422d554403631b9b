"""One question: its page, its editor, and the choice of what to merge it into."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django_htmx.http import reswap, retarget, trigger_client_event

from core.access import TEAM, Member, member_view
from core.evidence.sight import Sight
from core.pages import is_fragment
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_edit, statuses_for
from qa.ledger.history import history_of
from qa.ledger.likeness import nearest
from qa.ledger.notices import readers_of
from qa.ledger.permissions import may_arrange
from qa.ledger.stamps import ConflictError
from qa.ledger.visibility import visible_questions
from qa.models import Priority, Question, Status
from qa.table.listing import Row, with_people
from qa.table.views.forms import changes_in


def _find(member: Member, question_id: int) -> Question:
    """The team can still open what it has deleted, to restore it."""
    return get_object_or_404(with_people(visible_questions(member, deleted=member.is_team)), pk=question_id)


@require_safe
@member_view()
def page(request: HttpRequest, member: Member, question_id: int) -> HttpResponse:
    question, sight, others = _find(member, question_id), Sight(member), visible_questions(member)
    context = _editor(member, Row(question, sight)) | {
        "history": history_of(question, sight),
        "reason": question.reason if member.is_team and sight.sees(question.evidence) else "",
        "survivor": others.filter(pk=question.merged_into_id).first() if question.merged_into_id else None,
        "parent": others.filter(pk=question.parent_id).first() if question.parent_id else None,
        "duplicates": others.filter(merged_into=question),
        "follow_ups": others.filter(parent=question),
    }
    return render(request, "qa/question.html" + ("#question" if is_fragment(request) else ""), context)


@member_view()
def edit(request: HttpRequest, member: Member, question_id: int) -> HttpResponse:
    question = _find(member, question_id)
    if request.method != "POST":
        row = Row(question, Sight(member))
        if not (row.may_answer or may_arrange(member)):
            raise Http404
        return render(request, "qa/editor.html#in-table", _editor(member, row))
    form = request.POST
    try:
        changes, stamp = changes_in(member, form), form.get("stamp", "")
        question_edit(
            member=member, question=question, changes=changes, stamp=stamp, overruled=form.get("overruled", "")
        )
    except ConflictError as conflict:
        # Only the warning is drawn. The form, and all that was typed into it, stays as it is.
        response = render(request, "qa/editor.html#conflict", {"conflict": conflict}, status=409)
        return reswap(retarget(response, "find .conflict"), "innerHTML")
    if "mark_answered" in form:
        question_answer(member=member, question=question)
    return trigger_client_event(HttpResponse(status=204), "questions-changed")


def _editor(member: Member, row: Row) -> dict[str, Any]:
    question = row.question
    people = list(readers_of(member.workspace, question.audience))
    if question.assignee and question.assignee not in people:
        people.append(question.assignee)
    return {
        "row": row,
        "question": question,
        "may_arrange": may_arrange(member) and question.deleted_at is None,
        "people": people,
        "priorities": Priority,
        "statuses": statuses_for(question),
    }


@require_safe
@member_view(*TEAM)
def merge_choices(request: HttpRequest, member: Member, question_id: int) -> HttpResponse:
    question = _find(member, question_id)
    others = visible_questions(member).exclude(status=Status.MERGED).exclude(pk=question.pk)
    choices = nearest(request.GET.get("q", "").strip() or question.text, list(others.values_list("pk", "text")))
    return render(request, "qa/question.html#merge-choices", {"question": question, "choices": choices})
