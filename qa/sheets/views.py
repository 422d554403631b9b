"""Exporting the table, and importing it with a preview."""

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from core.access import TEAM, Member, member_view
from core.errors import Problem
from core.readers.types import MEGABYTE
from core.throttle import throttle
from qa.sheets.importing import LARGEST_MB, Imported, import_apply, import_start, import_steps
from qa.sheets.writing import FORMATS, questions_export
from qa.table.listing import Filters, Listing, is_id, rows_of

MOST_SHOWN = 300
MOST_REPORTED = 5


@require_safe
@member_view()
def export(request: HttpRequest, member: Member, extension: str) -> FileResponse:
    if extension not in FORMATS:
        raise Http404
    throttle(member)
    listing = Listing(member, Filters.of(request.GET))
    questions = listing.questions()
    if chosen := [number for number in request.GET.get("only", "").split(",")[:500] if is_id(number)]:
        questions = questions.filter(pk__in=chosen)
    rows = rows_of(questions.values_list("pk", flat=True), listing.sight)
    return questions_export(rows, extension)


@member_view(*TEAM)
def upload(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return render(request, "qa/import.html")
    try:
        if (file := request.FILES.get("file")) is None:
            raise Problem("Choose a file first.")
        if (file.size or 0) > LARGEST_MB * MEGABYTE:
            raise Problem(f"That file is over {LARGEST_MB} MB, which is more than any table of questions.")
        throttle(member)
        sheet = import_start(member=member, name=file.name or "", data=file.read())
    except Problem as problem:
        return render(request, "qa/import.html", {"problem": problem}, status=422)
    return redirect("qa:import-preview", member.workspace.pk, sheet.pk)


@require_safe
@member_view(*TEAM)
def preview(request: HttpRequest, member: Member, import_id: int) -> HttpResponse:
    sheet = get_object_or_404(member.workspace.sheet_imports, pk=import_id, user=member.user)
    steps = import_steps(member, sheet)
    groups = {
        "conflicts": [step for step in steps if step.has_conflict],
        "changes": [step for step in steps if step.row and step.differences and not step.has_conflict],
        "additions": [step for step in steps if step.differences and not step.row],
        "faults": [step for step in steps if step.notes],
    }
    context = {
        "sheet": sheet,
        "most": MOST_SHOWN,
        "cut": f":{MOST_SHOWN}",
        "unchanged": sum(not (step.differences or step.notes) for step in steps),
        "needs_author": any(step.needs_author for step in steps),
    }
    return render(request, "qa/import_preview.html", groups | context)


@require_POST
@member_view(*TEAM)
def apply(request: HttpRequest, member: Member, import_id: int) -> HttpResponse:
    sheet = member.workspace.sheet_imports.filter(pk=import_id, user=member.user).first()
    if sheet and "cancel" in request.POST:
        sheet.delete()
    elif sheet:  # A second click finds it gone, and only goes back to the table.
        choices = (choice.partition(":") for choice in request.POST.getlist("overrule"))
        overruled = {int(number): stamp for number, _, stamp in choices if is_id(number) and stamp}
        _report(
            request,
            import_apply(member=member, sheet=sheet, author=request.POST.get("author", ""), overruled=overruled),
        )
    return redirect("qa:table", member.workspace.pk)


def _report(request: HttpRequest, result: Imported) -> None:
    messages.success(
        request, f"{result.changed} question{pluralize(result.changed)} changed, and {result.added} added."
    )
    for reason in result.left[:MOST_REPORTED]:
        messages.warning(request, reason)
    if (more := len(result.left) - MOST_REPORTED) > 0:
        messages.warning(request, f"{more} more could not be changed in full. Import the file again to see which.")
