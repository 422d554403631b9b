"""The table, and what is done to its chosen rows."""

from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from core.access import TEAM, Member, member_view, people_in, visible_documents
from core.errors import Problem
from core.evidence.citations import Citations
from core.pages import is_fragment
from qa.ledger import editing
from qa.ledger.bulk import Outcome, for_each, questions_edit
from qa.ledger.permissions import may_arrange
from qa.ledger.stamps import Value
from qa.ledger.suggestions import suggestion_list
from qa.ledger.visibility import visible_questions
from qa.models import Origin, Priority, Question, Status, Suggestion
from qa.table.listing import Filters, Listing, is_id, rows_of
from qa.table.views.forms import assignee_of

PAGE_SIZE = 30
SUGGESTED = "suggested"
HEADINGS = ("question", "context", "source", "priority", "assignee", "status", "created")
_MOVES = {
    Status.OPEN: "reopened",
    Status.DEFERRED: "left as still unknown",
    Status.DEPRIORITIZED: "set aside",
    Status.ANSWERED_BY_PERSON: "marked as answered",
}


@require_safe
@member_view()
def table(request: HttpRequest, member: Member) -> HttpResponse:
    filters = Filters.of(request.GET)
    context = _ledger(request, member, filters)
    if is_fragment(request):
        part = "region" if request.headers.get("HX-Target") == "ledger" else "ledger"
        return render(request, f"qa/table.html#{part}", context)
    choices = {"people": list(people_in(member.workspace)), "priorities": Priority, "origins": Origin}
    return render(request, "qa/table.html", context | choices)


def _ledger(request: HttpRequest, member: Member, filters: Filters) -> dict[str, Any]:
    listing = Listing(member, filters)
    request.citations = Citations(listing.sight)  # type: ignore[attr-defined]
    shelves = [(name, label, listing.counts[name]) for name, (label, _) in listing.shelves.items()]
    context: dict[str, Any] = {"filters": filters, "may_arrange": may_arrange(member), "shelf": listing.shelf}
    # What Ask offered to one person stays in their conversation.
    offered = suggestion_list(member).filter(state=Suggestion.State.OFFERED, only_for=None).order_by("-id")
    if member.is_team:
        shelves.append((SUGGESTED, "Suggested", offered.count()))
    if member.is_team and filters.status == SUGGESTED:
        context |= {"shelf": SUGGESTED, "page": Paginator(offered, PAGE_SIZE).get_page(request.GET.get("page"))}
    else:
        pages = Paginator(listing.questions().values_list("pk", flat=True), PAGE_SIZE)
        pages.count = listing.counts[listing.shelf]
        page = pages.get_page(request.GET.get("page"))
        context |= {"page": page, "rows": rows_of(page, listing.sight), "headings": _headings(filters.sort)}
    if is_id(filters.document):
        context["document"] = visible_documents(member, superseded=True).filter(pk=filters.document).first()
    always = ("", "open", "answered", context["shelf"])
    return context | {"shelves": [shelf for shelf in shelves if shelf[2] or shelf[0] in always]}


def _headings(sort: str) -> list[dict[str, str]]:
    orders = {sort: "ascending", sort[1:] if sort.startswith("-") else "": "descending"}
    return [
        {"name": name, "order": orders.get(name, ""), "sort": f"-{name}" if sort == name else name} for name in HEADINGS
    ]


@require_POST
@member_view(*TEAM)
def bulk(request: HttpRequest, member: Member) -> HttpResponse:
    """Each `chosen` is "id:stamp", and `do` is "action:value"."""
    pairs = (chosen.partition(":") for chosen in request.POST.getlist("chosen"))
    stamps = {int(number): stamp for number, _, stamp in pairs if is_id(number)}
    questions = list(visible_questions(member, deleted=True).filter(pk__in=stamps).order_by("priority", "pk"))
    if not questions:
        raise Problem("Tick at least one question first.")
    action, _, value = request.POST.get("do", "").partition(":")
    if action == "merge" and not value:
        if len(questions) < 2:
            raise Problem("Tick two or more questions to merge them.")
        return render(request, "qa/notices.html#choose-survivor", {"questions": questions})
    outcome, participle = _act(member, questions, action, value, {pk: stamp for pk, stamp in stamps.items() if stamp})
    context = {"outcome": outcome, "sentence": outcome.sentence(participle), "can_undo": action == "delete"}
    return trigger_client_event(render(request, "qa/notices.html#outcome", context), "questions-changed")


def _act(
    member: Member, questions: list[Question], action: str, value: str, stamps: dict[int, str]
) -> tuple[Outcome, str]:
    def edit(change: Value) -> Outcome:
        return questions_edit(member=member, questions=questions, changes={action: change}, stamps=stamps)

    match action:
        case "priority":
            return edit(value), f"set to {value}"
        case "assignee":
            return edit(assignee_of(member, value)), "assigned" if value else "unassigned"
        case "status" if value in _MOVES:
            return edit(value), _MOVES[Status(value)]
        case "delete":
            return for_each(questions, partial(editing.question_delete, member=member)), "deleted"
        case "restore":
            return for_each(questions, partial(editing.question_restore, member=member)), "restored"
        case "merge" if is_id(value) and (into := visible_questions(member).filter(pk=value).first()):
            merge = partial(editing.question_merge_by_hand, member=member, into=into)
            return for_each((question for question in questions if question != into), merge), "merged"
    raise Http404
