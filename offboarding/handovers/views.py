"""Starting a handover, and its overview."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from core.access import Member, member_view, workspaces_of
from core.models import Role
from core.workspaces.services import member_add
from offboarding.handovers.access import handover_of
from offboarding.handovers.forms import HandoverForm, NewHandoverForm
from offboarding.handovers.services import handover_create, handover_update


def home(request: Any) -> HttpResponse:
    return render(request, "handovers/home.html", {"workspaces": workspaces_of(request.user)})


def create(request: Any) -> HttpResponse:
    form = NewHandoverForm(request.POST or None, initial={"last_day": timezone.localdate() + timedelta(days=14)})
    if settings.ENGINE == "local":
        del form.fields["local_only"]
    if not form.is_valid():
        return render(request, "handovers/form.html", {"form": form})
    is_leaver = form.cleaned_data.pop("is_leaver")
    with transaction.atomic():
        member = handover_create(user=request.user, **form.cleaned_data)
        if is_leaver:
            member_add(member=member, user=request.user, role=Role.LEAVER)
    return redirect("pipeline:files", member.workspace.pk)


@member_view(Role.MANAGER)
def edit(request: HttpRequest, member: Member) -> HttpResponse:
    form = HandoverForm(request.POST or None, instance=handover_of(member))
    if not form.is_valid():
        return render(request, "handovers/form.html", {"form": form})
    handover_update(member=member, handover=form.instance)
    return redirect(member.workspace)


@member_view()
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "handovers/overview.html", {"handover": handover_of(member)})
