"""The example's own controls. None of them exists for any other workspace."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from core.access import VIEW_AS, Member, member_view, workspaces_of
from core.models import Role
from core.once import once
from core.pages import go_to
from offboarding.example.answers import sample_answer
from offboarding.example.services import example_create, example_step
from offboarding.handovers.access import handover_of
from offboarding.handovers.models import Handover
from offboarding.interview.standing import Standing


def _example_of(member: Member) -> Handover:
    if not member.workspace.is_example:
        raise Http404
    return handover_of(member)


@require_POST
@once
def start(request: Any) -> HttpResponse:
    """A visitor has one example at a time. To start again, they delete it."""
    if existing := workspaces_of(request.user).filter(is_example=True, archived_at=None).first():
        return redirect(existing)
    return redirect("pipeline:files", example_create(user=request.user).workspace.pk)


@member_view(when_archived=True)
@require_POST
def view_as(request: HttpRequest, member: Member) -> HttpResponse:
    _example_of(member)
    request.session[VIEW_AS] = {str(member.workspace.pk): request.POST.get("role", "")}
    return go_to(request, member.workspace.get_absolute_url())


@member_view(Role.LEAVER)
def sample(request: HttpRequest, member: Member) -> HttpResponse:
    prompt = Standing(_example_of(member)).prompt
    return JsonResponse({"answer": sample_answer(prompt) if prompt else ""})


@member_view(Role.LEAVER)
@require_POST
def step(request: HttpRequest, member: Member) -> HttpResponse:
    if example_step(member=member, handover=_example_of(member)):
        return HttpResponse(status=204)
    return go_to(request, reverse("package:page", args=[member.workspace.pk]))
