"""The buttons of the suggestion card, and the form that raises a question."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from core.access import Member, member_view, visible_passages
from core.evidence import Evidence, cite
from core.evidence.spoken import storable
from core.language.quotes import squeeze
from core.throttle import throttle
from qa.ledger import suggestions
from qa.ledger.typed import typed_question, typed_text
from qa.models import Suggestion

CITED = re.compile(r"(\d{1,18}):(\d{0,9}):(\d{0,9}):(.{0,300})")
MOST_CITED = 8


@require_POST
@member_view()
def decide(request: HttpRequest, member: Member, suggestion_id: int) -> HttpResponse:
    suggestion = get_object_or_404(suggestions.suggestion_list(member), pk=suggestion_id)
    match request.POST.get("do", "add"):
        case "add" | "add-anyway" as action:
            text = request.POST.get("text", suggestion.text)
            if squeeze(text) != suggestion.text and not suggestions.added_question(suggestion):
                suggestions.suggestion_update(member=member, suggestion=suggestion, text=text)
            suggestions.suggestion_add(member=member, suggestion=suggestion, anyway=action == "add-anyway")
        case "follow":
            suggestions.suggestion_follow(member=member, suggestion=suggestion)
        case "skip" | "unskip" as action:
            suggestions.suggestion_skip(member=member, suggestion=suggestion, skipped=action == "skip")
        case _:
            raise Http404
    return _card(request, suggestion)


@require_POST
@member_view()
def raise_question(request: HttpRequest, member: Member) -> HttpResponse:
    """Typing the question is confirmation enough, so it is added at once unless a like one exists."""
    text = typed_question(request.POST.get("text", ""))
    throttle(member)
    evidence = [found for cited in request.POST.getlist("cited")[:MOST_CITED] if (found := _evidence(member, cited))]
    suggestion = suggestions.suggestion_suggest(
        member=member,
        text=text,
        source=request.POST.get("source") or (evidence[0].file if evidence else ""),
        known=typed_text(request.POST.get("about", ""), "context"),
        evidence=evidence,
        private=True,
        team_only=member.is_team and bool(request.POST.get("team_only")),
    )
    if suggestion.like is None:
        suggestions.suggestion_add(member=member, suggestion=suggestion, anyway=True)
    return _card(request, suggestion)


def _evidence(member: Member, cited: str) -> Evidence | None:
    """From "passage:from:to:locator". The quote is cut from the passage here, so a form cannot make one up."""
    if not (parts := CITED.fullmatch(cited)):
        return None
    passage = visible_passages(member, superseded=True).filter(pk=parts[1]).first()
    if passage is None:
        return None
    quote = squeeze(passage.text)[int(parts[2] or 0) : int(parts[3]) if parts[3] else None]
    return cite(passage, quote, storable(parts[4]))


def _card(request: HttpRequest, suggestion: Suggestion) -> HttpResponse:
    return render(request, "qa/suggestion.html#redrawn", {"suggestion": suggestion})
