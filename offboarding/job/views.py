"""The job map's page. The leaver and the manager edit it in place, and reviewers read it."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from core.access import TEAM, Member, member_view
from core.errors import Problem
from core.jobs import BULK
from core.models import Job
from core.pages import go_to, is_fragment
from offboarding.handovers.access import handover_of
from offboarding.job import details, glance, rows
from offboarding.job.cards import Card, JobMap
from offboarding.job.fields import HEADINGS, NOUNS, SCHEDULE
from offboarding.job.forms import ScheduleForm, verdicts_in
from offboarding.job.models import Kind, Row

MONTHS_EITHER_WAY = 60
AFTER_ANALYSIS = 100  # Jobs of this rank and above index the files, or read their scans.


@member_view(*TEAM)
def page(request: HttpRequest, member: Member) -> HttpResponse:
    job, today = JobMap(handover_of(member)), timezone.localdate()
    asked = request.GET.get("month", "0")
    offset = max(-MONTHS_EITHER_WAY, min(int(asked), MONTHS_EITHER_WAY)) if asked.lstrip("-").isdecimal() else 0
    first = glance.month_after(date(today.year, today.month, 1), offset)
    context = {
        "job": job,
        "sections": [(kind, HEADINGS[kind], NOUNS[kind], job.of_kind(kind)) for kind in Kind],
        "today": today,
        "month": first,
        "offset": offset,
        "weeks": glance.weeks_of(job, first),
        "months": [glance.month_after(first, n) for n in range(12)],
        "year": glance.year_of(job, first),
        "can_edit": _can_edit(member),
        "is_being_drafted": not job.cards
        and member.workspace.jobs.exclude(status=Job.Status.FAILED)
        .filter(queue=BULK, rank__lt=AFTER_ANALYSIS)
        .exists(),
    }
    # A link from the interview opens one editor. A redraw leaves it closed.
    if not is_fragment(request) and (row := request.GET.get("row", "")).isdecimal() and int(row) in job.cards:
        context |= _editing(request, job.cards[int(row)])
    return render(request, "job/page.html" + "#live" * is_fragment(request), context)


@member_view(*TEAM)
def card(request: HttpRequest, member: Member, row_id: int) -> HttpResponse:
    shown = Card(get_object_or_404(handover_of(member).rows, pk=row_id))
    return render(request, "job/card.html", {"card": shown, "can_edit": _can_edit(member), **_editing(request, shown)})


@member_view(*details.EDITORS)
@require_POST
def change(request: HttpRequest, member: Member, row_id: int) -> HttpResponse:
    row, sent = get_object_or_404(handover_of(member).rows, pk=row_id), request.POST
    text = sent.get("text", "")
    if sent.get("detail", "").isdecimal():
        detail = get_object_or_404(row.details, pk=sent["detail"], is_struck=False)
        if "remove" in sent:
            details.detail_remove(member=member, detail=detail)
        else:
            details.detail_edit(member=member, detail=detail, text=text, command=sent.get("command", ""))
    elif "cadence" in sent:
        details.schedule_set(member=member, row=row, recurs=ScheduleForm(sent).recurrence())
    elif "field" in sent:
        details.detail_add(member=member, row=row, field=sent["field"], text=text)
    else:
        rows.row_change(member=member, row=row, title=sent.get("title", ""), is_kept="drop" not in sent)
    if sent.get("then") == "interview":
        return go_to(request, reverse("interview:page", args=[member.workspace.pk]))
    now = handover_of(member).rows.filter(pk=row.pk).exclude(state=Row.State.DROPPED).first()
    return (
        render(request, "job/card.html", {"card": Card(now), "can_edit": True, "is_open": True})
        if now
        else HttpResponse()
    )


@member_view(*details.EDITORS)
def review(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    """One kind of row as a list, in which to add, rename, drop and rank."""
    handover = handover_of(member)
    if kind not in Kind.values:
        raise Problem("The job map has no such list.")
    if request.method == "POST":
        rows.rows_review(member=member, handover=handover, kind=kind, verdicts=verdicts_in(request.POST))
        return HttpResponse()
    context = {"kind": kind, "cards": JobMap(handover).of_kind(kind), "noun": NOUNS[Kind(kind)]}
    return render(request, "job/page.html#list", context)


def _can_edit(member: Member) -> bool:
    return member.has(*details.EDITORS) and not member.workspace.archived_at


def _editing(request: HttpRequest, shown: Card) -> dict[str, Any]:
    """`edit` is "title", a field's name, or a detail's id."""
    edit = request.GET.get("edit", "")
    return {
        "edited_row": shown.row,
        "edit": edit,
        "edited_field": next((field for field in shown.fields if field.name == edit), None),
        "schedule_form": ScheduleForm.showing(shown.recurs, shown.row.pk) if edit == SCHEDULE else None,
        "then": request.GET.get("then", ""),
    }
