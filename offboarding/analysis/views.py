"""The Files page, a file's page, and the Analysis pages."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import Case, Count, F, Q, Value, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from core.access import TEAM, Member, may_download, member_view, people_in, visible_documents
from core.audit import audit
from core.documents.intake import document_remove
from core.evidence.sight import Sight
from core.language.composing import shared_phrase
from core.models import FileRole, Role, State
from core.pages import go_to, is_fragment
from core.throttle import throttle
from offboarding.analysis import jobs, results
from offboarding.analysis.ledger import BY_ANALYSIS
from offboarding.analysis.overrule import question_overrule
from offboarding.analysis.picture import flow_picture
from offboarding.analysis.progress import FAILED, UNREADABLE, file_state, progress_of
from offboarding.analysis.roles import role_choose
from offboarding.analysis.types import kind_in_words
from offboarding.handovers.access import handover_of
from qa.ledger.visibility import answer_to, visible_questions
from qa.models import Origin, Priority, Question, Status
from qa.models.questions import QuestionQuerySet

FILES_ON_A_PAGE, QUESTIONS_ON_A_PAGE, FINDINGS_ON_A_PAGE = 100, 25, 20
QUESTIONS_OF_A_FILE, CONFLICTS_SHOWN = 15, 10
NO_TEXT = "no_text"
FILE_GROUPS = dict(FileRole.choices) | {NO_TEXT: "Files with no text"}
GROUPS = {
    "open": ("To ask", [Status.OPEN]),
    "files": ("Answered by the files", [Status.ANSWERED_BY_FILES]),
    "merged": ("Merged", [Status.MERGED]),
    "aside": ("Set aside", [Status.DEPRIORITIZED]),
    "asked": ("Asked already", [Status.ANSWERED_BY_INTERVIEW, Status.ANSWERED_BY_PERSON, Status.DEFERRED]),
}


@member_view()
def files(request: HttpRequest, member: Member) -> HttpResponse:
    context = _progress(member)
    documents = visible_documents(member).select_related("copy_of", "analysis").defer("analysis__audit")
    group_of = Case(When(UNREADABLE, then=Value(NO_TEXT)), default=F("role"))
    grouped = documents.annotate(group=group_of)
    sizes, showing = (
        dict(grouped.values_list("group").annotate(count=Count("pk")).order_by()),
        request.GET.get("show", ""),
    )
    showing = showing if showing in sizes else next((key for key in FILE_GROUPS if key in sizes), FileRole.CURRENT)
    failures_first = grouped.filter(group=showing).order_by(Case(When(FAILED, then=0), default=1), "path")
    page = Paginator(failures_first, FILES_ON_A_PAGE).get_page(request.GET.get("page"))
    still_open = _backlog(member).filter(status=Status.OPEN, documents__in=[document.pk for document in page])
    asked = dict(still_open.values_list("documents").annotate(count=Count("pk")))
    context |= {
        "page": page,
        "rows": [(each, file_state(each), kind_in_words(each.kind), asked.get(each.pk, 0)) for each in page],
        "file_groups": [(key, label, sizes[key]) for key, label in FILE_GROUPS.items() if key in sizes],
        "showing": showing,
        "roles": FileRole.choices,
    }
    return _page(request, "files", context)


@member_view(Role.MANAGER, Role.LEAVER)
@require_POST
def choose_role(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    document = get_object_or_404(visible_documents(member), pk=document_id)
    role_choose(member=member, document=document, role=request.POST.get("role", ""))
    jobs.whole_queue(handover_of(member).workspace)
    return trigger_client_event(
        HttpResponse(status=204), "toast", {"value": f"Moved to {document.get_role_display()}."}
    )


@member_view()
def file(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    handover_of(member)
    documents = visible_documents(member, superseded=True).select_related("copy_of", "analysis")
    document = get_object_or_404(documents.defer("analysis__audit"), pk=document_id)
    questions = visible_questions(member).filter(documents=document)
    context = {
        "document": document,
        "kind": kind_in_words(document.kind),
        "state": file_state(document),
        "roles": FileRole.choices,
        "newer": documents.filter(path=document.path, state=State.CURRENT).exclude(pk=document.pk).first(),
        "may_download": may_download(member, document),
        "report": next((each.report for each in results.reports_of(member.workspace, [document])), None),
        "last_pass": document.deep_dives.only("document", "number", "engine", "note").last(),
        "page": Paginator(document.findings.all(), FINDINGS_ON_A_PAGE).get_page(request.GET.get("page")),
        "questions": _rows(member, _in_order(questions)[:QUESTIONS_OF_A_FILE]),
        "more_questions": max(0, questions.count() - QUESTIONS_OF_A_FILE),
    }
    return _page(request, "file", context)


@member_view(*TEAM)
def analysis(request: HttpRequest, member: Member) -> HttpResponse:
    conflicts = _backlog(member).filter(need="conflict").exclude(status__in=[Status.MERGED, Status.ANSWERED_BY_FILES])
    shown = _rows(member, _in_order(conflicts).prefetch_related("documents")[:CONFLICTS_SHOWN])
    context = _progress(member)
    flows = context["progress"].analysis.flows if context["progress"].analysis else []
    context |= {
        "has_assumed_flows": any(flow["inferred"] for flow in flows),
        "narrative": results.narrative_of(member.workspace),
        "picture": flow_picture(member.workspace),
        "conflicts": [row | {"debate": _debate_query(row["question"])} for row in shown],
    }
    return _page(request, "analysis", context)


@member_view(*TEAM)
def backlog(request: HttpRequest, member: Member) -> HttpResponse:
    context = _progress(member)
    showing = request.GET.get("show", "") if request.GET.get("show") in GROUPS else "open"
    questions = _in_order(_backlog(member).filter(status__in=GROUPS[showing][1]))
    if showing == "open":  # The rest are on the interview's own list, which the page shows first.
        leavers = people_in(member.workspace, Role.LEAVER)
        questions = questions.filter(Q(priority=Priority.P2) | Q(~Q(assignee__in=leavers), assignee__isnull=False))
    page = Paginator(questions, QUESTIONS_ON_A_PAGE).get_page(request.GET.get("page"))
    counts = context["counts"]
    groups = [(key, label, sum(counts.get(each, 0) for each in statuses)) for key, (label, statuses) in GROUPS.items()]
    context |= {"page": page, "questions": _rows(member, page), "groups": groups, "showing": showing}
    return _page(request, "backlog", context | {"priorities": Priority.choices})


@member_view(Role.MANAGER)
@require_POST
def overrule(request: HttpRequest, member: Member, question_id: int) -> HttpResponse:
    question = get_object_or_404(visible_questions(member), pk=question_id)
    status, priority = request.POST.get("status", ""), request.POST.get("priority", "")
    question_overrule(member=member, question=question, status=status, priority=priority)
    return HttpResponse(status=204)


@member_view(*TEAM)
@require_POST
def retry_file(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    throttle(member)
    jobs.file_queue(get_object_or_404(visible_documents(member), pk=document_id, analysis__isnull=False))
    return HttpResponse(status=204)


@member_view(Role.MANAGER, Role.LEAVER)
@require_POST
def remove(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    document_remove(member=member, document=get_object_or_404(visible_documents(member), pk=document_id))
    return go_to(request, reverse("pipeline:files", args=[member.workspace.pk]))


@member_view(*TEAM)
@require_POST
def retry(request: HttpRequest, member: Member) -> HttpResponse:
    throttle(member)
    jobs.analysis_retry(handover_of(member).workspace)
    return HttpResponse(status=204)


@member_view(Role.MANAGER)
@require_POST
def restart(request: HttpRequest, member: Member) -> HttpResponse:
    throttle(member)
    jobs.analysis_restart(handover_of(member).workspace)
    audit(member, "analysed the files again")
    return HttpResponse(status=204)


def _page(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"pipeline/{name}.html" + "#live" * is_fragment(request), context)


def _progress(member: Member) -> dict[str, Any]:
    handover, progress = handover_of(member), progress_of(member.workspace)
    counts = dict(_backlog(member).values_list("status").annotate(count=Count("pk")))
    return {"handover": handover, "progress": progress, "counts": counts}


def _backlog(member: Member) -> QuestionQuerySet:
    return visible_questions(member).filter(origin__in=[Origin.PER_FILE, Origin.GLOBAL])


def _in_order(questions: QuestionQuerySet) -> QuestionQuerySet:
    open_first = Case(When(status=Status.OPEN, then=0), default=1)
    return questions.select_related("merged_into").order_by(open_first, "priority", "-stake", "pk")


def _rows(member: Member, questions: Any) -> list[dict[str, Any]]:
    sight = Sight(member)
    return [
        {"question": q, "answer": answer_to(q, sight).text, "may_overrule": q.status in BY_ANALYSIS} for q in questions
    ]


def _debate_query(conflict: Question) -> str:
    documents = [document.pk for document in conflict.documents.all() if document.state == State.CURRENT]
    sides = [side["quote"] for side in conflict.evidence[:2]]
    is_named = conflict.subject.startswith("The ")
    topic = conflict.subject.removeprefix("The ") if is_named else shared_phrase(*sides) if len(sides) == 2 else ""
    question = f"What is the {topic}?" if topic else conflict.text  # Only a suggestion, in a box that can be edited.
    return urlencode({"question": question, "document": documents}, doseq=True) if len(documents) > 1 else ""
