from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from core.access import Member, member_view
from core.engines import calls_a_model
from core.errors import Problem
from core.models import Workspace
from core.once import once
from core.pages import go_to, is_fragment
from core.throttle import throttle
from core.workspaces.services import workspace_create
from debate import services
from debate.disputes import place_of
from debate.forms import SetUpForm, WorkspaceForm, initial_from, initial_of
from debate.markdown import as_markdown
from debate.models import Debate
from debate.results import results_of, speakers_of, transcript_of
from debate.running import event_of
from qa.ledger.suggestions import suggestion_list


@once
def begin(request: Any) -> HttpResponse:
    """A debate that belongs to no handover gets a workspace of its own."""
    form = WorkspaceForm(request.POST or None)
    if form.is_valid():
        member = workspace_create(user=request.user, kind=Workspace.Kind.DEBATE, **form.cleaned_data)
        return redirect("debate:new", member.workspace.pk)
    return render(request, "debate/begin.html", {"form": form})


@member_view()
def debate_list(request: HttpRequest, member: Member) -> HttpResponse:
    debates = services.debates_of(member).prefetch_related("seats").order_by("-pk")
    debates = debates.annotate(asked=Count("questions"), disputed=Count("questions", Q(questions__disputed=True)))
    return render(
        request, "debate/list.html#rows" if is_fragment(request) else "debate/list.html", {"debates": debates}
    )


@member_view()
@once
def set_up(request: HttpRequest, member: Member, debate_id: int | None = None) -> HttpResponse:
    debate = _debate(member, debate_id) if debate_id else None
    if request.method != "POST":
        form = SetUpForm(member, initial=initial_of(debate) if debate else initial_from(request.GET))
    elif (form := SetUpForm(member, request.POST)).is_valid():
        try:
            throttle(member)
            debate = services.debate_set_up(member=member, setup=form.setup(), debate=debate)
            return redirect(services.debate_start(member=member, debate=debate))
        except Problem as problem:
            form.add_error(None, str(problem))
    return render(request, "debate/set_up.html", {"form": form})


@member_view()
def choices(request: HttpRequest, member: Member) -> HttpResponse:
    """The set-up's list of files again, after an upload, keeping what was chosen."""
    form = SetUpForm(member, initial=initial_from(request.GET))
    form.tick_uploads(request.GET.get("newest", ""))
    return render(request, "debate/set_up.html#choices", {"form": form})


@member_view()
def page(request: HttpRequest, member: Member, debate_id: int) -> HttpResponse:
    debate = _debate(member, debate_id)
    speakers, transcript = speakers_of(debate.seats.all()), transcript_of(debate)
    results = results_of(transcript, speakers)
    suggestions = {each.pk: each for each in suggestion_list(member, place=place_of(debate))}
    questions = {question.number: question for question in debate.questions.all()}
    finished = [result for result in results if result.verdict]
    context = {
        "debate": debate,
        "events": f"{event_of(debate.pk)} suggestions",
        "speakers": list(speakers.values()),
        "results": results,
        "finished": finished,
        "answers": [
            (result, suggestions.get(questions[result.number].suggestion_id or 0))
            for result in finished
            if result.number in questions  # A reset may have come between the two queries.
        ],
        "current": next((result for result in results if not result.verdict), None),
        "shortfall": transcript[0][1].text if len(results) < _wanted(debate) and transcript else "",
        "used_model": any(calls_a_model(question.engine) for question in questions.values()),
        "may_run": services.may_run(member, debate) and not member.workspace.archived_at,
    }
    return render(request, "debate/page.html#debate" if is_fragment(request) else "debate/page.html", context)


def _wanted(debate: Debate) -> int:
    return len(debate.typed_questions) + (debate.question_count if debate.question_document_id else 0)


@member_view()
@require_POST
def act(request: HttpRequest, member: Member, debate_id: int, action: str) -> HttpResponse:
    debate = _debate(member, debate_id)
    if action == "start":
        throttle(member)
        services.debate_start(member=member, debate=debate)
    elif action == "stop":
        services.debate_stop(member=member, debate=debate)
    elif action == "reset":
        services.debate_reset(member=member, debate=debate)
    else:
        services.debate_delete(member=member, debate=debate)
        return go_to(request, reverse("debate:list", args=[member.workspace.pk]))
    return HttpResponse(status=204)


@member_view()
def download(request: HttpRequest, member: Member, debate_id: int) -> HttpResponse:
    debate = _debate(member, debate_id)
    text = as_markdown(member, debate, transcript="transcript" in request.GET)
    disposition = content_disposition_header(as_attachment=True, filename=debate.output_name) or ""
    return HttpResponse(text, content_type="text/markdown; charset=utf-8", headers={"Content-Disposition": disposition})


def _debate(member: Member, debate_id: int) -> Debate:
    return get_object_or_404(services.debates_of(member), pk=debate_id)
