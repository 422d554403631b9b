"""The pages that every workspace has: people, settings and the audit trail."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from core import jobs
from core.access import TEAM, Member, member_view
from core.errors import Problem
from core.live import announce
from core.llm import usage_of
from core.models import Job, Role, Workspace
from core.once import once
from core.pages import go_to
from core.throttle import throttle
from core.workspaces import services
from core.workspaces.forms import CollectionForm, InvitationForm, SettingsForm
from core.workspaces.invitations import invitation_create, invitation_revoke


@once
def collection_create(request: Any) -> HttpResponse:
    form = CollectionForm(request.POST or None)
    if form.is_valid():
        member = services.workspace_create(user=request.user, kind=Workspace.Kind.COLLECTION, **form.cleaned_data)
        return redirect(member.workspace)
    return render(request, "workspaces/collection_form.html", {"form": form})


@member_view()
def people(request: HttpRequest, member: Member) -> HttpResponse:
    workspace = member.workspace
    roles = list(Role) if workspace.kind == Workspace.Kind.HANDOVER else [Role.MANAGER, Role.REVIEWER]
    context = {
        "memberships": workspace.memberships.select_related("user").order_by("user__first_name", "id"),
        "invitations": workspace.invitations.filter(used_at=None, expires_at__gt=timezone.now()),
        "roles": roles,
        "suggested": request.GET.get("role", Role.REVIEWER),
        "days": settings.INVITATION_DAYS,
    }
    return render(request, "workspaces/people.html", context | request.session.pop(_new_link(member), {}))


def _new_link(member: Member) -> str:
    """Where a session holds an invitation until it has been shown, so that reloading the page makes no other."""
    return f"invitation-{member.workspace.pk}"


@member_view(Role.MANAGER)
@require_POST
@once
def invite(request: HttpRequest, member: Member) -> HttpResponse:
    form = InvitationForm(request.POST)
    if not form.is_valid():
        raise Problem("Choose a role for the invitation.")
    token = invitation_create(member=member, role=form.cleaned_data["role"])
    link = request.build_absolute_uri(reverse("join", args=[token]))
    request.session[_new_link(member)] = {"link": link, "invited_role": form.cleaned_data["role"]}
    request.session.save()  # Before a second click can be sent on to the page.
    return redirect("workspaces:people", member.workspace.pk)


@member_view(Role.MANAGER, when_archived=True)
@require_POST
def revoke(request: HttpRequest, member: Member, invitation_id: int) -> HttpResponse:
    invitation_revoke(member=member, invitation=get_object_or_404(member.workspace.invitations, pk=invitation_id))
    return go_to(request, reverse("workspaces:people", args=[member.workspace.pk]))


@member_view(Role.MANAGER, when_archived=True)
@require_POST
def remove_member(request: HttpRequest, member: Member, membership_id: int) -> HttpResponse:
    membership = get_object_or_404(member.workspace.memberships, pk=membership_id)
    services.member_remove(member=member, membership=membership)
    is_self = membership.user == member.user
    return go_to(request, reverse("home") if is_self else reverse("workspaces:people", args=[member.workspace.pk]))


@member_view(Role.MANAGER)
def edit_settings(request: HttpRequest, member: Member) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=Workspace.objects.get(pk=member.workspace.pk))
    if member.workspace.kind != Workspace.Kind.HANDOVER:
        del form.fields["interview_shared"]
    if form.is_valid():
        changed = [str(form[name].label) for name in form.changed_data]
        services.workspace_settings_save(member=member, workspace=form.instance, changed=changed)
        messages.success(request, "Settings saved.")
        return redirect(request.path)
    return render(request, "workspaces/settings.html", {"form": form, "usage": usage_of(member.workspace)})


@member_view(Role.MANAGER, when_archived=True)
@require_POST
def archive(request: HttpRequest, member: Member) -> HttpResponse:
    services.workspace_archive(member=member, archived=request.POST.get("archived") == "yes")
    return go_to(request, member.workspace.get_absolute_url())


@member_view(Role.MANAGER, when_archived=True)
@require_POST
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    if request.POST.get("confirm", "").strip().lower() != "delete":
        raise Problem("Nothing was deleted. Type “delete” to confirm.")
    services.workspace_delete(member=member)
    messages.success(request, f"“{member.workspace.name}” was deleted, with all its files.")
    return go_to(request, reverse("home"))


@member_view(Role.MANAGER)
def trail(request: HttpRequest, member: Member) -> HttpResponse:
    page = Paginator(member.workspace.audit_entries.all(), 100).get_page(request.GET.get("page"))
    return render(request, "workspaces/trail.html", {"page": page})


@member_view()
def status(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "workspaces/status.html")


@member_view(*TEAM)
@require_POST
def retry_job(request: HttpRequest, member: Member, job_id: int) -> HttpResponse:
    throttle(member)
    if failed := member.workspace.jobs.filter(pk=job_id, status=Job.Status.FAILED).first():
        jobs.retry(failed)
        announce(member.workspace, "jobs")
    return HttpResponse(status=204)
