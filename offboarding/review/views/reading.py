"""Reading the package: its page, its history, and the ways to take it away."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from core.access import Member, member_view
from core.audit import audit
from core.jobs import jobs_of
from core.models import Job, Passage, Role
from core.pages import is_fragment
from core.throttle import throttle
from offboarding import exports
from offboarding.analysis.results import analysis_of
from offboarding.dry_run.trials import trials_by_row
from offboarding.exports.front_matter import how_to_read
from offboarding.exports.html import paper_context
from offboarding.handovers.access import handover_of
from offboarding.package.layout import Layout
from offboarding.package.models import Amendment, Revision
from offboarding.package.revisions import build_revision, open_requests, visible_revisions
from offboarding.package.standing import Standing
from offboarding.review.differences import differences
from offboarding.review.verdicts import APPROVERS, obstacles_to

FILTERS = {
    "mine": "Attributed to me",
    "changed": "New or changed",
    "discussed": "With open comments",
    "flagged": "Flagged",
    "assumed": "Only assumed",
}


def number_in(values: Any, name: str) -> int | None:
    value = values.get(name, "")
    return int(value) if value.isascii() and value.isdigit() and len(value) < 9 else None


@require_GET
@member_view()
def page(request: HttpRequest, member: Member) -> HttpResponse:
    context: dict[str, Any] = {"handover": handover_of(member), "formats": exports.FORMATS}
    revisions, number = visible_revisions(member), number_in(request.GET, "revision")
    latest = revisions.first()
    revision = get_object_or_404(revisions, number=number) if number else latest
    if revision:
        search, only = request.GET.get("q", "")[:200], request.GET.get("only", "") if member.is_team else ""
        context |= {"layout": Layout(member, revision, search=search, only=only), "search": search, "only": only}
        context |= {"revision": revision, "is_latest": revision == latest, "filters": FILTERS}
        context["how_to_read"] = how_to_read(context["layout"])
        context["trials"] = list(trials_by_row(member).values())
        context["can_try"] = revision == latest and member.has(Role.SUCCESSOR) and not member.workspace.archived_at
        context["can_review"] = member.is_team and revision == latest and not member.workspace.archived_at
    if member.is_team:
        context |= _review_state(member, revision if revision == latest else None)
    fragment = request.headers.get("HX-Target", "") if is_fragment(request) else ""
    partial = {"package-status": "#status", "package-body": "#body", "package-waiting": "#waiting"}.get(fragment, "")
    response = render(request, f"package/page.html{partial}", context)
    if fragment == "package-waiting" and revision:
        response["HX-Refresh"] = "true"
    return response


def _review_state(member: Member, revision: Revision | None) -> dict[str, Any]:
    jobs = list(jobs_of(member.workspace, build_revision))
    failed = [job for job in jobs if job.status == Job.Status.FAILED]
    context: dict[str, Any] = {"failed_jobs": failed, "is_writing": len(jobs) > len(failed)}
    if revision:
        verdicts = list(revision.verdicts.filter(approves=True).select_related("user"))
        context |= {
            "verdicts": verdicts,
            "requests": open_requests(revision.handover).select_related("user", "revision"),
            "has_approved": any(verdict.user == member.user for verdict in verdicts),
            "can_approve": member.has(*APPROVERS),
            "obstacles": lambda: obstacles_to(revision),
            "is_behind": lambda: _is_behind(member, revision),
        }
    return context


def _is_behind(member: Member, revision: Revision) -> bool:
    """Whether answers, questions or files have come since it was written."""
    workspace, since = member.workspace, revision.generated_at
    analysis = analysis_of(workspace)
    answers = workspace.passages.filter(dated__gt=since).exclude(
        origin__in=[Passage.Origin.FILE, Passage.Origin.REVIEW]
    )
    is_analysed = bool(analysis and analysis.finished_at and analysis.finished_at > since)
    return is_analysed or answers.exists() or workspace.questions.kept().filter(created_at__gt=since).exists()


@require_GET
@member_view()
def history(request: HttpRequest, member: Member) -> HttpResponse:
    """With `from` and `to`, the difference between any two revisions."""
    handover, revisions = handover_of(member), visible_revisions(member)
    listed = list(revisions.defer("stored").prefetch_related("verdicts__user"))
    context: dict[str, Any] = {"revisions": listed}
    later = number_in(request.GET, "to") or (listed[0].number if listed else 0)
    earlier = number_in(request.GET, "from") or next((each.number for each in listed if each.number < later), 0)
    if earlier:
        pair = [get_object_or_404(revisions, number=number) for number in sorted([earlier, later])]
        context |= {"earlier": pair[0], "later": pair[1], "differences": differences(member, *pair)}
    if member.is_team:
        removals = handover.amendments.filter(kind=Amendment.Kind.REMOVAL, is_undone=False)
        removed = [(each.author, each.entry) for each in removals]
        standing = Standing(member, [entry for _, entry in removed])
        context["removed"] = [(author, entry) for author, entry in removed if standing.may_show(entry)]
    return render(request, "package/history.html", context)


@require_GET
@member_view()
def paper(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    layout = Layout(
        member, get_object_or_404(visible_revisions(member), number=number), duty=request.GET.get("duty", "")
    )
    audit(member, "opened for printing", f"revision {number} of the package")
    sources = [(citation, "") for citation in layout.sources]
    return render(request, "package/paper.html", paper_context(layout) | {"sources": sources})


@require_GET
@member_view()
def download(request: HttpRequest, member: Member, number: int, extension: str) -> HttpResponse:
    revision = get_object_or_404(visible_revisions(member), number=number)
    if extension not in exports.FORMATS:
        raise Http404
    if extension == "zip":
        throttle(member)
    content = exports.export(member, revision, extension)
    audit(member, "exported", f"revision {number} of the package as .{extension}")
    name = f"{slugify(revision.particulars.role_title, allow_unicode=True) or 'job'}-handover-{number}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=name) or "attachment"
    response = HttpResponse(content, content_type=exports.FORMATS[extension].content_type)
    response["Content-Disposition"] = disposition
    return response
