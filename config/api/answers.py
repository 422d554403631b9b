"""Asking. A worker answers, as it does for the page, and the request waits a while for it."""

import time
from typing import Literal
from uuid import UUID

from django.db import connection
from django.http import Http404
from ninja import Router, Status
from pydantic import BaseModel, Field

from config.api.access import Request, reader
from config.api.shapes import Citation, Given, citations, link
from core.access import Member
from core.evidence.sight import Sight
from core.evidence.trust import Label
from qa.ask.answering import Outcome
from qa.ask.models import Turn
from qa.ask.services import conversations_of, turn_ask

LOOK_EVERY = 0.1

router = Router(tags=["Using a handover"])


class Asked(Given):
    question: str
    follows: int | None = Field(None, description="The id of an earlier answer, to go on with its conversation.")
    wait: float = Field(30, ge=0, le=55, description="Seconds to wait for the answer.")


class Answer(BaseModel):
    id: int
    state: Literal["waiting", "answered", "drafted", "failed", "withheld"] = Field(
        description="Drafted: it asked for a question to be added, which is confirmed at the url. "
        "Withheld: its source is no longer open to you."
    )
    question: str
    url: str
    error: str = ""
    outcome: Outcome | None = None
    answer: str = ""
    label: Label = Label.UNKNOWN
    unsupported: bool = False
    calculation: str = ""
    citations: list[Citation] = Field([], description="Where Ask does not commit to an answer, the closest passages.")


@router.post("/handovers/{uuid:handover_id}/ask", response={200: Answer, 202: Answer})
def ask(request: Request, handover_id: UUID, body: Asked) -> Status[Answer]:
    """Nobody else sees it, so it works with a token for reading, and in an archive. After 202, read it later."""
    member = reader(request.auth, handover_id)
    conversation = None if body.follows is None else _own_turn(member, body.follows).conversation
    turn = turn_ask(member=member, question=body.question, conversation=conversation)
    _wait_for(turn, body.wait)
    answer = read_answer(request, handover_id, turn.pk)
    return Status(202 if answer.state == "waiting" else 200, answer)


@router.get("/handovers/{uuid:handover_id}/answers/{int:answer_id}", response=Answer)
def read_answer(request: Request, handover_id: UUID, answer_id: int) -> Answer:
    member = reader(request.auth, handover_id)
    turn, sight = _own_turn(member, answer_id), Sight(member)
    head = {"id": turn.pk, "question": turn.question, "url": link(turn.conversation.get_absolute_url())}
    if turn.state != Turn.State.ANSWERED:
        return Answer.model_validate(head | {"state": turn.state, "error": turn.error})
    if not turn.is_open_to(sight):
        return Answer.model_validate(head | {"state": "withheld"})
    stored = {
        name: getattr(turn, name) for name in ("state", "outcome", "answer", "label", "unsupported", "calculation")
    }
    return Answer.model_validate(head | stored | {"citations": citations(sight, turn.evidence)})


def _own_turn(member: Member, turn_id: int) -> Turn:
    if turn := Turn.objects.filter(conversation__in=conversations_of(member), pk=turn_id).first():
        return turn
    raise Http404(f"You have no answer {turn_id} in this handover.")


def _wait_for(turn: Turn, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and Turn.objects.filter(pk=turn.pk, state=Turn.State.WAITING).exists():
        if getattr(connection, "pool", None):
            connection.close()  # Or a few waiting requests would hold every connection that the pages have.
        time.sleep(LOOK_EVERY)
