"""Taking in a recording, and drafting steps from it."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db import transaction

from core.access import Member
from core.documents.pieces import piece_add
from core.errors import Problem
from core.jobs import LIVE, SLOW, enqueue, job
from core.live import announce
from core.models import Role
from core.notifications import notify
from core.readers.media.apart import apart
from core.readers.media.speech import Cue, heard_in
from core.readers.types import MEGABYTE, UnreadableError
from core.secrets import mask
from core.speech import model as speech
from core.speech.terms import terms_for
from offboarding.handovers.locking import hold
from offboarding.job.details import keep
from offboarding.job.holes import map_changed
from offboarding.job.models import Kind, Row
from offboarding.showing.models import Showing, Step
from offboarding.showing.narration import scenes_in

State = Showing.State
MOST_MINUTES = 30
SECONDS_ALLOWED, SECONDS_IN_A_REQUEST = 3000, 60
NOTHING_HEARD = "No speech was heard, and steps are made from what you say. Check the microphone, and record it again."


@transaction.atomic
def showing_start(*, member: Member, row: Row) -> Showing:
    """An unfinished recording of the duty comes first, so that none is forgotten."""
    member.require(Role.LEAVER)
    if row.kind != Kind.DUTY or row.state == Row.State.DROPPED:
        raise Problem("Only a duty that is on the job map can be shown. Reload the page.")
    hold(row.handover)
    keep(member, row)
    map_changed(row.handover)
    own = row.showings.filter(user=member.user, state=State.RECORDING).first()
    return own or row.showings.create(handover=row.handover, user=member.user)


def locked(showing_id: int, *states: str) -> Showing:
    showing = Showing.objects.select_for_update(no_key=True).filter(pk=showing_id, state__in=states).first()
    if showing is None:
        raise Problem("This recording has moved on, perhaps in another tab. Reload the page.")
    return showing


def move(showing: Showing, state: str, trouble: str = "") -> None:
    showing.state, showing.trouble = state, trouble
    showing.save()
    announce(showing.handover_id, "showing", only_for=showing.user_id)


def maker_of(showing: Showing) -> Member:
    return Member(showing.user, showing.handover.workspace, frozenset([Role.LEAVER]))


def in_child(function: str, seconds: float = SECONDS_ALLOWED, **arguments: Any) -> Any:
    try:
        return apart(function, seconds=seconds, **arguments)
    except UnreadableError as error:
        raise Problem(str(error)) from None


def piece_receive(*, showing: Showing, take: str, offset: int, data: bytes) -> int:
    """How much has arrived."""
    if offset + len(data) > settings.MAX_RECORDING_MB * MEGABYTE:
        raise Problem(f"The recording is over the limit of {settings.MAX_RECORDING_MB:,} MB. Show it in parts.")
    take, open_one = sha256(take.encode()).hexdigest(), Showing.objects.filter(pk=showing.pk, state=State.RECORDING)
    if not open_one.filter(take=take).exists() and not open_one.filter(take="").update(take=take):
        raise Problem("Another recording is already here. Reload the page, and finish or discard that one first.")
    return piece_add(showing.path, offset, data)


@transaction.atomic
def recording_finish(*, showing: Showing) -> None:
    showing = locked(showing.pk, State.RECORDING)
    if not showing.received:
        raise Problem("Nothing has been recorded yet.")
    move(showing, State.DRAFTING)
    enqueue(draft_steps, showing.handover.workspace, showing_id=showing.pk)


def screenshots_take(showing: Showing, steps: Iterable[Step], *, is_awaited: bool = False) -> None:
    wanted = [(step.moment, str(step.screenshot_path)) for step in steps]
    in_child(
        "stills:screenshots",
        SECONDS_IN_A_REQUEST if is_awaited else SECONDS_ALLOWED,
        is_awaited=is_awaited,
        path=str(showing.path),
        wanted=wanted,
    )


def _not_drafted(message: str, showing_id: int) -> None:
    for showing in Showing.objects.filter(pk=showing_id, state=State.DRAFTING):
        move(showing, State.RECORDING, message)


@job("draft-steps", "Making steps from a recording", queue=LIVE, rank=SLOW, on_failure=_not_drafted)
def draft_steps(showing_id: int) -> None:
    if not (showing := Showing.objects.filter(pk=showing_id, state=State.DRAFTING).first()):
        return
    in_child("stills:make_seekable", path=str(showing.path))
    steps = [_step(showing, *scene) for scene in scenes_in(words_heard(showing))]
    if not steps:
        raise Problem(NOTHING_HEARD)
    screenshots_take(showing, steps)
    with transaction.atomic():
        move(showing := locked(showing_id, State.DRAFTING), State.DRAFT)
        Step.objects.bulk_create(steps)
        text = "The steps from your recording are ready to check. Nobody else can see them yet."
        notify(showing.handover.workspace, filter(None, [showing.user]), text, showing.get_absolute_url())


def words_heard(showing: Showing) -> list[Cue]:
    try:
        return heard_in(showing.path, speech.fetched(), terms_for(maker_of(showing)), MOST_MINUTES + 1).cues
    except UnreadableError as error:
        raise Problem(str(error)) from None


def _step(showing: Showing, text: str, start: float, end: float, moment: float) -> Step:
    """A password that is masked in the words is still in the sound."""
    masked = mask(text)
    return Step(showing=showing, text=masked, start=start, end=end, moment=round(moment, 1), keeps_clip=masked == text)
