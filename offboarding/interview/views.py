"""The interview's page. The leaver answers; the rest of the team can watch."""

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from core.access import TEAM, Member, member_view
from core.errors import Problem
from core.models import Role
from core.pages import is_fragment
from core.throttle import throttle
from offboarding.handovers.access import handover_of
from offboarding.interview import board, ordering, responses, revisions, sittings
from offboarding.interview.conductor import sitting_end
from offboarding.interview.contradictions import contradiction_reclassify, contradictions_of
from offboarding.interview.models import Contradiction, Response
from offboarding.interview.standing import Standing
from offboarding.job.forms import verdicts_in
from offboarding.job.models import Kind
from qa.ledger.visibility import visible_questions

PARTS = ("stage", "board", "transcript", "agenda")


@member_view(*TEAM)
def page(request: HttpRequest, member: Member) -> HttpResponse:
    standing, part = Standing(handover_of(member)), request.GET.get("part", "")
    if not is_fragment(request) or part not in PARTS:
        part = "page"
    elif part == "stage" and (shown := request.GET.get("shown")) and shown == standing.signature:
        return HttpResponse(status=204)
    return render(request, f"interview/{part}.html", {"standing": standing})


def draw(request: HttpRequest, member: Member, part: str) -> HttpResponse:
    return render(request, f"interview/{part}.html", {"standing": Standing(handover_of(member))})


@member_view(Role.LEAVER)
@require_POST
def start(request: HttpRequest, member: Member) -> HttpResponse:
    sittings.sitting_start(member=member, handover=handover_of(member))
    return draw(request, member, "stage")


@member_view(Role.LEAVER)
@require_POST
def end(request: HttpRequest, member: Member) -> HttpResponse:
    sitting_end(handover=handover_of(member), ending=responses.STOPPED)
    return draw(request, member, "stage")


@member_view(Role.LEAVER)
@require_POST
def respond(request: HttpRequest, member: Member, turn_id: int) -> HttpResponse:
    handover, sent = handover_of(member), request.POST
    turn = handover.turns.filter(pk=turn_id).first()
    if not {"option", "pass", "name", "reviewed"} & set(sent):
        text, is_meant = sent.get("meant") or sent.get("text", ""), "meant" in sent
        responses.turn_answer(member=member, handover=handover, turn_id=turn_id, text=text, is_meant=is_meant)
    elif turn and sent.get("option", "").isdecimal():
        responses.turn_choose(member=member, turn=turn, position=int(sent["option"]))
    elif turn and sent.get("pass") in Response.values:
        responses.turn_pass(member=member, turn=turn, response=Response(sent["pass"]))
    elif turn and "reviewed" in sent:
        responses.turn_review(member=member, turn=turn, verdicts=verdicts_in(sent))
    elif turn and "name" in sent:
        responses.turn_refer(member=member, turn=turn, name=sent["name"])
    elif turn:
        raise Problem("That is not one of the ways to respond.")
    return draw(request, member, "stage")


@member_view(Role.LEAVER)
@require_POST
def undo(request: HttpRequest, member: Member, turn_id: int) -> HttpResponse:
    turn = get_object_or_404(handover_of(member).turns, pk=turn_id)
    with transaction.atomic():
        revisions.turn_undo(member=member, turn=turn)
        if "meant" in request.POST and turn.typed:
            responses.turn_answer(
                member=member, handover=turn.handover, turn_id=turn.pk, text=turn.typed, is_meant=True
            )
    return draw(request, member, "stage")


@member_view(Role.LEAVER)
@require_POST
def move(request: HttpRequest, member: Member, turn_id: int) -> HttpResponse:
    """To "12:traps", a row's field; to "open_item", a new row; or to nothing, off the map."""
    handover = handover_of(member)
    turn, (to, _, field) = get_object_or_404(handover.turns, pk=turn_id), request.POST.get("to", "").partition(":")
    row = get_object_or_404(handover.rows, pk=to) if to.isdecimal() else None
    board.answer_move(member=member, turn=turn, row=row, field=field, kind=to if to in Kind.values else "")
    return draw(request, member, "stage")


@member_view(Role.MANAGER)
@require_POST
def place(request: HttpRequest, member: Member, question_id: int) -> HttpResponse:
    questions, after = visible_questions(member), request.POST.get("after", "")
    ordering.question_place(
        member=member,
        handover=handover_of(member),
        question=get_object_or_404(questions, pk=question_id),
        after=get_object_or_404(questions, pk=after) if after.isdecimal() else None,
    )
    return HttpResponse(status=204)


@member_view(Role.MANAGER)
@require_POST
def insert(request: HttpRequest, member: Member) -> HttpResponse:
    handover, duty = handover_of(member), request.POST.get("duty", "")
    row = get_object_or_404(handover.rows, pk=duty, kind=Kind.DUTY) if duty.isdecimal() else None
    ordering.question_insert(member=member, handover=handover, text=request.POST.get("text", ""), duty=row)
    return trigger_client_event(HttpResponse(status=204), "toast", {"value": "Added to the list."})


@member_view(Role.LEAVER)
@require_POST
def volunteer(request: HttpRequest, member: Member) -> HttpResponse:
    throttle(member)
    text, subject = request.POST.get("text", ""), request.POST.get("subject", "")
    responses.turn_volunteer(member=member, handover=handover_of(member), text=text, subject=subject)
    return trigger_client_event(HttpResponse(status=204), "toast", {"value": "Added. Thank you."})


@member_view(Role.LEAVER)
@require_POST
def revise_item(request: HttpRequest, member: Member, item_id: int) -> HttpResponse:
    item = get_object_or_404(handover_of(member).items.standing(), pk=item_id)
    if "text" in request.POST:
        board.item_correct(member=member, item=item, text=request.POST["text"])
    else:
        board.item_confirm(member=member, item=item)
    return draw(request, member, "board")


@member_view(Role.LEAVER)
@require_POST
def revise_answer(request: HttpRequest, member: Member, turn_id: int) -> HttpResponse:
    turn = get_object_or_404(handover_of(member).turns, pk=turn_id)
    if "withdraw" in request.POST:
        revisions.answer_withdraw(member=member, turn=turn)
    else:
        throttle(member)
        revisions.answer_edit(member=member, turn=turn, text=request.POST.get("text", ""))
    return draw(request, member, "transcript")


@member_view(*TEAM)
def contradictions(request: HttpRequest, member: Member) -> HttpResponse:
    page = Paginator(contradictions_of(handover_of(member)), 20).get_page(request.GET.get("page"))
    context = {"page": page, "kinds": Contradiction.Kind.choices}
    return render(request, "interview/contradictions.html", context)


@member_view(Role.MANAGER)
@require_POST
def reclassify(request: HttpRequest, member: Member, contradiction_id: int) -> HttpResponse:
    contradiction = get_object_or_404(handover_of(member).contradictions, pk=contradiction_id)
    sent = {name: request.POST.get(name, "") for name in ("kind", "reason")}
    contradiction_reclassify(member=member, contradiction=contradiction, **sent)
    return redirect("interview:contradictions", member.workspace.pk)
