"""Reviewing one entry, in the panel beside the package or on a page of its own."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from core.access import TEAM, Member, member_view
from core.errors import Problem
from core.evidence.sight import Sight
from core.pages import is_fragment
from offboarding.handovers.access import handover_of
from offboarding.package.content import Part, within
from offboarding.package.layout import Layout
from offboarding.package.models import Thread
from offboarding.package.revisions import visible_revisions
from offboarding.review import amendments, threads
from qa.ledger.visibility import answer_to, visible_questions


def _show(request: HttpRequest, member: Member, key: str, **more: Any) -> HttpResponse:
    if not (latest := visible_revisions(member).first()):
        raise Http404
    layout, sight = Layout(member, latest), Sight(member)
    statement = layout.statements.get(key)
    found = [thread for thread in layout.threads if thread.entry_key == key]
    context: dict[str, Any] = {
        "key": key,
        "statement": statement,
        "threads": [(thread, answer_to(thread.question, sight).text if thread.question else "") for thread in found],
    }
    if statement:
        entry = statement.entry
        context["is_settled"] = not (entry.is_unknown or entry.is_derived) and entry.part != Part.CONTRADICTIONS
        if amendments.is_movable(entry):
            context["duties"] = [e for e in within(layout.entries, Part.HOW_TO) if e.is_title and e.row != entry.row]
        if entry.is_unknown and entry.question_id:
            context["question"] = visible_questions(member).filter(pk=entry.question_id).first()
    partial = "#threads" if request.headers.get("HX-Target") == "entry-threads" else "#review"
    return render(request, f"package/entry.html{partial if is_fragment(request) else ''}", context | more)


def _after(request: HttpRequest, member: Member, key: str, done: str = "") -> HttpResponse:
    if is_fragment(request):
        return _show(request, member, key, done=done)
    return redirect("package:entry", member.workspace.pk, key)


@require_GET
@member_view(*TEAM)
def entry(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    return _show(request, member, key)


@require_POST
@member_view(*TEAM)
def edit(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    handover_of(member)
    text, seen, check_by = (request.POST.get(name, "") for name in ("text", "seen", "check_by"))
    try:
        revision = amendments.entry_edit(
            member=member, key=key, text=text, seen=seen, check_by=_day(check_by), command=request.POST.get("command")
        )
    except amendments.EditConflictError as conflict:
        return _show(request, member, key, conflict=str(conflict), typed=text)
    is_reworded = any(entry.key == key and entry.digest != seen for entry in revision.content.entries)
    return _after(request, member, key, "Saved, with you as its source." if is_reworded else "Saved.")


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Problem("The date for checking is not a date.") from None


@require_POST
@member_view(*TEAM)
def confirm(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    handover_of(member)
    amendments.entry_confirm(member=member, key=key, seen=request.POST.get("seen", ""))
    return _after(request, member, key)


@require_POST
@member_view(*TEAM)
def move(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    handover_of(member)
    amendments.entry_move(member=member, key=key, seen=request.POST.get("seen", ""), to=request.POST.get("to", ""))
    return _after(request, member, key, "Moved.")


@require_POST
@member_view(*TEAM)
def remove(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    handover_of(member)
    amendments.entry_remove(member=member, key=key, seen=request.POST.get("seen", ""))
    return _after(request, member, key, "Removed. It can be put back from History.")


@require_POST
@member_view(*TEAM)
def comment(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    handover_of(member)
    asked = request.POST.get("kind", "")
    kind = Thread.Kind(asked) if asked in Thread.Kind.values else Thread.Kind.COMMENT
    threads.thread_start(member=member, key=key, text=request.POST.get("text", ""), kind=kind)
    return _after(request, member, key)


@require_POST
@member_view(*TEAM)
def reply(request: HttpRequest, member: Member, thread_id: int) -> HttpResponse:
    thread = get_object_or_404(handover_of(member).threads, pk=thread_id)
    threads.thread_reply(member=member, thread=thread, text=request.POST.get("text", ""))
    return _after(request, member, thread.entry_key)


@require_POST
@member_view(*TEAM)
def resolve(request: HttpRequest, member: Member, thread_id: int) -> HttpResponse:
    thread = get_object_or_404(handover_of(member).threads, pk=thread_id)
    threads.thread_resolve(member=member, thread=thread, resolved="reopen" not in request.POST)
    return _after(request, member, thread.entry_key)
