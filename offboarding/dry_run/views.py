"""The dry run's page."""

from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from core.access import TEAM, Member, member_view
from core.evidence.sight import Sight
from core.jobs import jobs_of
from core.models import Job
from core.pages import is_fragment
from core.throttle import throttle
from offboarding.dry_run.models import DryRun, Probe
from offboarding.dry_run.running import FIELDS, carry_out, dry_run_start, probe_ask
from offboarding.dry_run.trials import trial_record, trials_by_row
from offboarding.handovers.access import handover_of
from offboarding.job.holes import holes_asked


@require_GET
@member_view(*TEAM)
def page(request: HttpRequest, member: Member) -> HttpResponse:
    handover = handover_of(member)
    runs = list(handover.dry_runs.all()[:6])
    run = runs[0] if runs else None
    context = {
        "run": run,
        "earlier": runs[1:],
        "trials": trials_by_row(member).values(),
        "has_package": handover.revisions.exists(),
        "failed_jobs": jobs_of(member.workspace, carry_out).filter(status=Job.Status.FAILED),
        **(_results(member, run) if run else {}),
    }
    return render(request, f"package/dry_run.html{'#results' if is_fragment(request) else ''}", context)


def _results(member: Member, run: DryRun) -> dict[str, Any]:
    sight = Sight(member)
    probes, asked = list(run.probes.exclude(outcome="")), holes_asked(run.handover)
    shown = [probe for probe in probes if sight.sees([*probe.about, *probe.evidence])]
    lines = [(probe, (probe.row_id, FIELDS.get(probe.aspect, "-")[0]) in asked) for probe in shown]
    duties = [(duty, list(found)) for duty, found in groupby(lines, lambda line: line[0].duty)]
    return {"duties": [(duty, sum(probe.is_answered for probe, _ in found), found) for duty, found in duties]}


@require_POST
@member_view(*TEAM)
def start(request: HttpRequest, member: Member) -> HttpResponse:
    handover_of(member)
    throttle(member)
    dry_run_start(member=member)
    return HttpResponse(status=204) if is_fragment(request) else redirect("package:dry-run", member.workspace.pk)


@require_POST
@member_view(*TEAM)
def ask(request: HttpRequest, member: Member, probe_id: int) -> HttpResponse:
    probe_ask(member=member, probe=get_object_or_404(Probe, pk=probe_id, run__handover=handover_of(member)))
    return HttpResponse(status=204) if is_fragment(request) else redirect("package:dry-run", member.workspace.pk)


@require_POST
@member_view()
def did_it(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    handover_of(member)
    trial_record(member=member, key=key, missing=request.POST.get("missing", ""))
    return (
        HttpResponse("Recorded. Thank you.") if is_fragment(request) else redirect("package:page", member.workspace.pk)
    )
