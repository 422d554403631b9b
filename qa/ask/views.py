from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from core.access import Member, member_view, visible_documents, visible_passages
from core.errors import Problem
from core.evidence.sight import Sight
from core.models import Document, State
from core.pages import go_to, is_fragment
from qa.ask import services
from qa.ask.answering import MAX_QUESTION
from qa.ask.forms import WorkingForm
from qa.ask.models import Conversation, Turn

CONVERSATIONS_ON_A_PAGE = 20


# Asking changes nothing that others see, so an archived workspace still answers.
@member_view(when_archived=True)
def home(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        turn = services.turn_ask(member=member, question=request.POST.get("question", ""))
        return go_to(request, turn.conversation.get_absolute_url())
    conversations = services.conversations_of(member)
    if sought := request.GET.get("find", "").replace("\0", "").strip():
        conversations = conversations.filter(turns__question__icontains=sought).distinct()
    context = {
        "page": Paginator(conversations, CONVERSATIONS_ON_A_PAGE).get_page(request.GET.get("page")),
        "sought": sought,
        "is_empty": not visible_passages(member).exists(),
        "longest": MAX_QUESTION,
    }
    return render(request, "ask/home.html#empty" if is_fragment(request) else "ask/home.html", context)


@member_view(when_archived=True)
def conversation(request: HttpRequest, member: Member, conversation_id: int) -> HttpResponse:
    found = get_object_or_404(services.conversations_of(member), pk=conversation_id)
    if request.method == "POST":
        services.turn_ask(member=member, question=request.POST.get("question", ""), conversation=found)
    return _show(request, member, found)


@member_view(when_archived=True)
@require_POST
def judge(request: HttpRequest, member: Member, turn_id: int) -> HttpResponse:
    turn = _own_turn(member, turn_id)
    verdict, note = request.POST.get("verdict", ""), request.POST.get("note")
    services.turn_judge(member=member, turn=turn, verdict=verdict, note=note)
    return _show(request, member, turn.conversation)


@member_view(when_archived=True)
@require_POST
def rework(request: HttpRequest, member: Member, turn_id: int) -> HttpResponse:
    turn = _own_turn(member, turn_id)
    if not (turn.working and turn.state == Turn.State.ANSWERED and Sight(member).sees(turn.evidence)):
        raise Problem("That answer has no working that can be changed. Ask the question again.")
    working = WorkingForm(turn, request.POST).chosen()
    services.turn_ask(member=member, question=turn.understood_as, conversation=turn.conversation, working=working)
    return _show(request, member, turn.conversation)


@member_view(when_archived=True)
@require_POST
def retry(request: HttpRequest, member: Member, turn_id: int) -> HttpResponse:
    turn = _own_turn(member, turn_id)
    services.turn_retry(member=member, turn=turn)
    return _show(request, member, turn.conversation)


@member_view(when_archived=True)
@require_POST
def delete(request: HttpRequest, member: Member, conversation_id: int) -> HttpResponse:
    services.conversation_delete(conversation=get_object_or_404(services.conversations_of(member), pk=conversation_id))
    return go_to(request, reverse("ask:home", args=[member.workspace.pk]))


def _own_turn(member: Member, turn_id: int) -> Turn:
    return get_object_or_404(Turn, conversation__in=services.conversations_of(member), pk=turn_id)


def _show(request: HttpRequest, member: Member, found: Conversation) -> HttpResponse:
    if request.method == "POST" and not is_fragment(request):
        return go_to(request, found.get_absolute_url())
    turns = list(
        found.turns.select_related("reopened", "suggestion__like__merged_into", "suggestion__question__merged_into")
    )
    sight = Sight(member)
    cited = {turn.pk: {item.passage for item in sight.evidence(turn.evidence)} for turn in turns}
    replaced = member.workspace.passages.filter(pk__in=set().union(*cited.values()), state=State.SUPERSEDED)
    replaced_ids = set(replaced.values_list("pk", flat=True))
    unread = visible_documents(member).filter(
        Q(stage__in=[Document.Stage.WAITING, Document.Stage.READING]) | ~Q(awaits="")
    )
    context = {
        "conversation": found,
        "turns": [(t, WorkingForm(t) if t.working and t.state == Turn.State.ANSWERED else None) for t in turns],
        "withheld": {turn.pk for turn in turns if not turn.is_open_to(sight)},
        "outdated": {pk for pk, passages in cited.items() if passages & replaced_ids},
        "unread": unread.count(),
        "longest": MAX_QUESTION,
    }
    return render(request, "ask/conversation.html#thread" if is_fragment(request) else "ask/conversation.html", context)
