"""One page takes a recording from its start to its release. It is its maker's alone."""

from typing import Any
from uuid import uuid4

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from pydantic import ValidationError

from core.access import Member, member_view
from core.errors import Problem
from core.models import Role
from core.pages import go_to, is_fragment, number_in
from core.viewer.playing import played
from offboarding.handovers.access import handover_of
from offboarding.job.fields import STEPS
from offboarding.job.models import Kind, Row
from offboarding.showing import editing, recording, releasing
from offboarding.showing.models import Showing


def _own(member: Member, showing_id: int) -> Showing:
    return get_object_or_404(handover_of(member).showings, pk=showing_id, user=member.user)


@member_view(Role.LEAVER)
@require_POST
def start(request: HttpRequest, member: Member, row_id: int) -> HttpResponse:
    row = get_object_or_404(handover_of(member).rows, pk=row_id)
    return go_to(request, recording.showing_start(member=member, row=row).get_absolute_url())


@require_safe
@member_view(Role.LEAVER)
def page(request: HttpRequest, member: Member, showing_id: int) -> HttpResponse:
    return _show(request, _own(member, showing_id))


def _show(request: HttpRequest, showing: Showing) -> HttpResponse:
    duty = showing.duty
    context = {
        "showing": showing,
        "steps": list(showing.steps.all()),
        "page": uuid4().hex,
        "most_minutes": recording.MOST_MINUTES,
        "steps_before": duty.details.filter(field=STEPS, is_struck=False).count() if duty else 0,
        "duties": [] if duty else showing.handover.rows.filter(kind=Kind.DUTY).exclude(state=Row.State.DROPPED),
    }
    return render(request, "showing/page.html" + "#stage" * is_fragment(request), context)


@member_view(Role.LEAVER)
@require_POST
def piece(request: HttpRequest, member: Member, showing_id: int) -> HttpResponse:
    showing = _own(member, showing_id)
    if (file := request.FILES.get("file")) is None:
        raise Problem("No recording arrived. Try again.")
    sent: dict[str, Any] = {"take": request.POST.get("take", ""), "offset": number_in(request, "offset")}
    return JsonResponse({"received": recording.piece_receive(showing=showing, data=file.read(), **sent)})


@member_view(Role.LEAVER)
@require_POST
def change(request: HttpRequest, member: Member, showing_id: int) -> HttpResponse:
    """The form always brings every step, so that a release can never overtake an edit."""
    showing, sent = _own(member, showing_id), request.POST
    if "finish" in sent:
        recording.recording_finish(showing=showing)
        return _show(request, _own(member, showing_id))
    version = number_in(request, "version")
    editing.steps_save(showing=showing, edits=_edits_in(sent, showing), version=version, page=sent.get("page", ""))
    if "join" in sent:
        editing.step_join(showing=showing, step_id=number_in(request, "join"))
    elif "release" in sent:
        duties = showing.handover.rows.filter(kind=Kind.DUTY)
        row = get_object_or_404(duties, pk=number_in(request, "row")) if sent.get("row") else None
        releasing.showing_release(showing=showing, row=row, replaces_steps="replaces_steps" in sent)
    elif "autosave" in sent:
        return JsonResponse({"screenshots": dict(showing.steps.values_list("pk", "screenshot"))})
    return _show(request, _own(member, showing_id))


@member_view(Role.LEAVER, when_archived=True)
@require_POST
def discard(request: HttpRequest, member: Member, showing_id: int) -> HttpResponse:
    """A page that still shows a draft cannot withdraw what has since been released."""
    releasing.showing_discard(member=member, showing=_own(member, showing_id), is_released="withdraw" in request.POST)
    return go_to(request, reverse("job:page", args=[member.workspace.pk]))


def _edits_in(sent: QueryDict, showing: Showing) -> dict[int, editing.Edit]:
    fields = {
        pk: {name: sent[f"{name}-{pk}"] for name in editing.Edit.model_fields if f"{name}-{pk}" in sent}
        for pk in showing.steps.values_list("pk", flat=True)
    }
    try:
        return {pk: editing.Edit.model_validate(values) for pk, values in fields.items() if values}
    except ValidationError as error:
        raise Problem(f"A step’s “{error.errors()[0]['loc'][0]}” could not be read. Reload the page.") from None


@require_safe
@member_view(Role.LEAVER)
def whole_recording(request: HttpRequest, member: Member, showing_id: int) -> HttpResponse:
    return played(request, _own(member, showing_id).path, "video/webm")


@require_safe
@member_view(Role.LEAVER)
def screenshot(request: HttpRequest, member: Member, showing_id: int, step_id: int) -> HttpResponse:
    return played(request, get_object_or_404(_own(member, showing_id).steps, pk=step_id).screenshot_path, "image/jpeg")
