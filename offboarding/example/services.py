"""The example: a small folder that goes through the real pipeline, and a stand-in for its leaver."""

from datetime import timedelta
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from core.access import Member
from core.documents.intake import document_add
from core.models import Role
from core.workspaces.services import member_add
from offboarding.example.answers import ADDED, sample_answer, sample_option, sample_verdicts
from offboarding.handovers.models import Handover
from offboarding.handovers.services import handover_create
from offboarding.interview import responses, sittings
from offboarding.interview.models import Response
from offboarding.interview.standing import Standing

FILES = Path(__file__).with_name("files")


@transaction.atomic
def example_create(*, user: User) -> Member:
    """Each visitor gets their own, and holds every role in it."""
    last_day = timezone.localdate() + timedelta(days=14)
    creator = handover_create(user=user, leaver_name="Maren Thackeray", role_title="Bakery planner", last_day=last_day)
    member = Member(user, creator.workspace, frozenset(Role.values))
    member.workspace.is_example = True
    member.workspace.save(update_fields=["is_example"])
    for role in Role.values:
        member_add(member=member, user=user, role=role)
    for path in sorted(FILES.iterdir()):
        if path.is_file():
            document_add(member=member, path=path.name, data=path.read_bytes())
    return member


def example_step(*, member: Member, handover: Handover) -> bool:
    """Do what the leaver would do next, if it is their turn. False once the interview has nothing left to ask."""
    standing = Standing(handover)
    if not standing.is_under_way:
        if not (standing.has_more or standing.is_analysing):
            return False
        sittings.sitting_start(member=member, handover=handover)
    elif standing.prompt and (standing.to_review or standing.prompt.area in ADDED):
        responses.turn_review(
            member=member, turn=standing.prompt, verdicts=sample_verdicts(standing.to_review, standing.prompt.area)
        )
    elif (turn := standing.prompt) and (words := sample_answer(turn)):
        responses.turn_answer(member=member, handover=handover, turn_id=turn.pk, text=words, is_meant=bool(turn.typed))
    elif turn and turn.options:
        responses.turn_choose(member=member, turn=turn, position=sample_option(turn))
    elif turn:
        responses.turn_pass(member=member, turn=turn, response=Response.SKIP)
    return True
