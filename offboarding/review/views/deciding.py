"""Writing the package again, and moving it from draft to publication."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from core.access import TEAM, Member, member_view
from core.models import Role
from core.pages import is_fragment
from core.throttle import throttle
from offboarding.handovers.access import handover_of
from offboarding.package.models import Verdict
from offboarding.package.revisions import revision_request
from offboarding.review import verdicts
from offboarding.review.amendments import entry_restore
from offboarding.review.views.reading import number_in


def _done(request: HttpRequest, member: Member, message: str) -> HttpResponse:
    """The page redraws itself when the change is announced."""
    if not is_fragment(request):
        return redirect("package:page", member.workspace.pk)
    return trigger_client_event(HttpResponse(status=204), "toast", {"value": message})


@require_POST
@member_view(*TEAM)
def generate(request: HttpRequest, member: Member) -> HttpResponse:
    handover_of(member)
    throttle(member)
    revision_request(member=member)
    return _done(request, member, "The package is being written.")


@require_POST
@member_view(*TEAM)
def restore(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    handover_of(member)
    throttle(member)
    entry_restore(member=member, key=key)
    return redirect("package:page", member.workspace.pk)


@require_POST
@member_view(*TEAM)
def request_review(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    handover_of(member)
    verdicts.review_request(member=member, number=number)
    return _done(request, member, "Sent for review.")


@require_POST
@member_view(*verdicts.APPROVERS)
def verdict(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    handover_of(member)
    approves = request.POST.get("verdict") == "approve"
    verdicts.verdict_give(member=member, number=number, approves=approves, note=request.POST.get("note", ""))
    return _done(request, member, "You approved this revision." if approves else "Your request has been sent.")


@require_POST
@member_view(*verdicts.APPROVERS)
def close_request(request: HttpRequest, member: Member, verdict_id: int) -> HttpResponse:
    verdict = get_object_or_404(Verdict, revision__handover=handover_of(member), pk=verdict_id)
    verdicts.request_close(member=member, request=verdict)
    return _done(request, member, "The request is closed.")


@require_POST
@member_view(Role.MANAGER)
def approvals(request: HttpRequest, member: Member) -> HttpResponse:
    handover_of(member)
    verdicts.approvals_set(member=member, needed=number_in(request.POST, "needed") or 0)
    return _done(request, member, "Saved.")


@require_POST
@member_view(Role.MANAGER)
def publish(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    handover_of(member)
    verdicts.revision_publish(member=member, number=number)
    return _done(request, member, "Published. Successors can read it now.")
