"""The dry run's page."""

from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from core.access import TEAM, Member, member_view
from core.evidence.sight import Sight
from core.jobs import jobs_of
from core.models import Job
from core.pages import is_fragment
from core.throttle import throttle
from offboarding.dry_run.models import DryRun
from offboarding.dry_run.running import carry_out, dry_run_start
from offboarding.handovers.access import handover_of


@require_GET
@member_view(*TEAM)
def page(request: HttpRequest, member: Member) -> HttpResponse:
    handover = handover_of(member)
    runs = list(handover.dry_runs.all()[:6])
    run = runs[0] if runs else None
    context = {
        "run": run,
        "earlier": runs[1:],
        "has_package": handover.revisions.exists(),
        "failed_jobs": jobs_of(member.workspace, carry_out).filter(status=Job.Status.FAILED),
        **(_results(member, run) if run else {}),
    }
    return render(request, f"package/dry_run.html{'#results' if is_fragment(request) else ''}", context)


def _results(member: Member, run: DryRun) -> dict[str, Any]:
    sight = Sight(member)
    related = ("suggestion__like__merged_into", "suggestion__question__merged_into")
    probes = list(run.probes.exclude(outcome="").select_related(*related))
    shown = [probe for probe in probes if sight.sees([*probe.about, *probe.evidence])]
    duties = [(duty, list(found)) for duty, found in groupby(shown, lambda probe: probe.duty)]
    return {"done": len(probes), "duties": [(duty, sum(p.is_answered for p in found), found) for duty, found in duties]}


@require_POST
@member_view(*TEAM)
def start(request: HttpRequest, member: Member) -> HttpResponse:
    handover_of(member)
    throttle(member)
    dry_run_start(member=member)
    return HttpResponse(status=204) if is_fragment(request) else redirect("package:dry-run", member.workspace.pk)
