"""Starting a handover, and its overview."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from core.access import TEAM, Member, member_view, workspaces_of
from core.models import Membership, Role, Workspace
from core.once import once
from core.pages import is_fragment
from core.workspaces.services import member_add
from offboarding.handovers.access import handover_of
from offboarding.handovers.models import Handover
from offboarding.handovers.services import handover_create
from offboarding.interview.contradictions import blocking_count
from offboarding.overview.details import handover_update
from offboarding.overview.forms import HandoverForm, NewHandoverForm
from offboarding.overview.package_status import counts_by_topic
from offboarding.overview.stages import progress_of
from offboarding.transfer.readiness import Readiness

PAGE_SIZE = 50


def home(request: Any) -> HttpResponse:
    """The manager's page: every handover that the user helps with, the nearest last day first."""
    archived = "archived" in request.GET
    mine = workspaces_of(request.user).filter(archived_at__isnull=not archived)
    helping = workspaces_of(request.user, *TEAM)
    handovers = Handover.objects.filter(workspace__in=mine)
    is_over = Q(last_day__lt=timezone.localdate())
    ours = handovers.filter(workspace__in=helping).alias(is_over=is_over).order_by("is_over", "last_day", "pk")
    page = Paginator(ours.values_list("pk", flat=True), PAGE_SIZE).get_page(request.GET.get("page"))
    roles = defaultdict(list)
    for workspace, role in Membership.objects.filter(user=request.user, workspace__in=list(page)).values_list(
        "workspace", "role"
    ):
        roles[workspace].append(role)
    context = {
        "page": page,
        "rows": progress_of(ours.filter(pk__in=list(page)), roles),
        "taking_over": handovers.exclude(workspace__in=helping).select_related("workspace"),
        "others": mine.exclude(kind=Workspace.Kind.HANDOVER).order_by("-created_at"),
        "archived": archived,
        "has_archive": workspaces_of(request.user).exclude(archived_at=None).exists(),
    }
    return render(request, "handovers/home.html", context)


@once
def create(request: Any) -> HttpResponse:
    form = NewHandoverForm(request.POST or None, initial={"last_day": timezone.localdate() + timedelta(days=14)})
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
    handover = handover_of(member)
    [progress] = progress_of(Handover.objects.filter(pk=handover.pk), {handover.pk: member.roles})
    context: dict[str, Any] = {"handover": handover, "progress": progress}
    if not member.is_team:
        return render(request, "handovers/welcome.html", context)
    topics = counts_by_topic(handover)
    context |= {
        "topics": [(topic, topic.known + topic.assumed) for topic in topics],
        "widest": max((sum(topic[1:]) for topic in topics), default=1),
        "readiness": Readiness(member),
        "blocking": blocking_count(handover),
    }
    return render(request, "handovers/overview.html" + ("#standing" if is_fragment(request) else ""), context)
