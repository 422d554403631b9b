"""The transfer's page."""

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from core.access import Member, member_view, people_in
from core.errors import Problem
from core.models import Role
from core.pages import is_fragment
from offboarding.handovers.access import handover_of
from offboarding.job.details import EDITORS
from offboarding.job.fields import HEADINGS
from offboarding.transfer.readiness import KINDS, Readiness
from offboarding.transfer.services import transfer_assign, transfer_assign_the_rest, transfer_tick


class Assignment(forms.Form):
    owner = forms.ModelChoiceField(User.objects.all(), required=False)
    due = forms.DateField(required=False)


@require_GET
@member_view()
def page(request: HttpRequest, member: Member) -> HttpResponse:
    return _page(request, member)


@require_POST
@member_view(*EDITORS)
def assign(request: HttpRequest, member: Member, row_id: int) -> HttpResponse:
    row, form = get_object_or_404(handover_of(member).rows, pk=row_id, kind__in=KINDS), Assignment(request.POST)
    if not form.is_valid():
        raise Problem("That is not a date." if "due" in form.errors else "Choose one of the people who are listed.")
    transfer_assign(member=member, row=row, **form.cleaned_data)
    return _page(request, member)


@require_POST
@member_view(*EDITORS)
def assign_the_rest(request: HttpRequest, member: Member) -> HttpResponse:
    form = Assignment(request.POST)
    if not form.is_valid() or not form.cleaned_data["owner"]:
        raise Problem("Choose one of the people who are listed.")
    transfer_assign_the_rest(member=member, owner=form.cleaned_data["owner"])
    return _page(request, member)


@require_POST
@member_view()
def tick(request: HttpRequest, member: Member, row_id: int) -> HttpResponse:
    row = get_object_or_404(handover_of(member).rows, pk=row_id)
    transfer_tick(member=member, row=row, is_done="done" in request.POST)
    return _page(request, member)


def _page(request: HttpRequest, member: Member) -> HttpResponse:
    handover, readiness = handover_of(member), Readiness(member)
    context = {
        "handover": handover,
        "readiness": readiness,
        "sections": [(HEADINGS[kind], lines) for kind in KINDS if (lines := readiness.of_kind(kind))],
        "people": sorted(set(people_in(member.workspace, *Role)), key=User.get_full_name),
        "can_assign": member.has(*EDITORS) and not member.workspace.archived_at,
    }
    return render(request, "transfer/page.html" + "#live" * is_fragment(request), context)
