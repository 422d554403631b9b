"""Releasing steps to their duty, and taking a recording back."""

from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from core.access import Member
from core.audit import audit
from core.durable import put_in_place
from core.errors import Problem
from core.evidence import cite
from core.evidence.scenes import clip_path, screenshot_path
from core.evidence.spoken import words_record, words_retire
from core.jobs import LIVE, SLOW, enqueue, job
from core.language.composing import counted
from core.models import Audience, Passage
from core.models import State as WordsState
from offboarding.handovers.locking import hold
from offboarding.job.details import detail_put, detail_remove, keep
from offboarding.job.erasure import erase_from_map
from offboarding.job.fields import STEPS
from offboarding.job.holes import map_changed
from offboarding.job.models import Detail, Row
from offboarding.showing.models import Showing, Step
from offboarding.showing.recording import State, in_child, locked, maker_of, move


@transaction.atomic
def showing_release(*, showing: Showing, row: Row | None, replaces_steps: bool) -> None:
    showing = locked(showing.pk, State.DRAFT)
    showing.row, showing.replaces_steps = row or showing.row, replaces_steps
    if not showing.duty:
        raise Problem("Choose the duty that these steps belong to.")
    if not (kept := showing.steps.filter(is_dropped=False)):
        raise Problem("Every step is dropped. Keep one, or discard the recording.")
    if empty := kept.filter(text="").first():
        raise Problem(f"The step at {empty.locator} has no words. Say what it shows, or drop it.")
    move(showing, State.RELEASING)
    enqueue(release_steps, showing.handover.workspace, showing_id=showing.pk)


def _not_released(message: str, showing_id: int) -> None:
    for showing in Showing.objects.filter(pk=showing_id, state=State.RELEASING):
        move(showing, State.DRAFT, message)


@job("release-steps", "Releasing the steps of a recording", queue=LIVE, rank=SLOW, on_failure=_not_released)
def release_steps(showing_id: int) -> None:
    """The whole recording is then deleted, and with it all that was dropped or blacked out."""
    if not (showing := Showing.objects.filter(pk=showing_id, state=State.RELEASING).first()):
        return
    kept = list(showing.steps.filter(is_dropped=False))
    scenes = [_scene(step) for step in kept]
    in_child("clips:cut", is_awaited=True, path=str(showing.path), scenes=scenes)
    with transaction.atomic():
        hold(showing.handover)
        showing = locked(showing_id, State.RELEASING)
        if not (row := showing.duty):
            raise Problem("Its duty has been dropped from the job map. Choose another.")
        _join_the_duty(maker_of(showing), row, kept, showing.replaces_steps)
        showing.steps.filter(is_dropped=True).delete()
        move(showing, State.RELEASED)
        for step, scene in zip(kept, scenes, strict=True):
            put_in_place(Path(scene["screenshot"]), screenshot_path(showing.handover_id, step.screenshot))
            if step.keeps_clip:
                put_in_place(Path(scene["clip"]), clip_path(showing.handover_id, step.screenshot))
        _delete_after_commit(showing.private_files())


def _scene(step: Step) -> dict[str, Any]:
    picture, clip = (str(step.showing.private_file(f"{step.pk}.cut.{ending}")) for ending in ("jpg", "webm"))
    files = {"draft": str(step.screenshot_path), "screenshot": picture, "clip": step.keeps_clip and clip}
    return files | {"start": step.start, "end": step.end, "boxes": step.boxes}


def _join_the_duty(member: Member, row: Row, steps: list[Step], replaces_steps: bool) -> None:
    for detail in row.details.filter(field=STEPS, is_struck=False) if replaces_steps else ():
        detail_remove(member=member, detail=detail)
    now = timezone.now()
    for ordinal, step in enumerate(steps):
        words = words_record(
            member=member,
            origin=Passage.Origin.MAP,
            text=step.text,
            question=f"{row.title}: Steps",
            source=f"Recording by {member.name}",
            locator=step.locator,
            audience=Audience.TEAM,
            screenshot=step.screenshot,
        )
        Passage.objects.filter(pk=words.pk).update(
            ordinal=ordinal, dated=now, clip=step.screenshot if step.keeps_clip else None
        )
        detail_put(row, STEPS, words.text, [found] if (found := cite(words)) else [], source=Detail.Source.MAP)
    keep(member, row)
    map_changed(row.handover)
    audit(member, "released", f"{counted(len(steps), 'step')} of a recording")


@transaction.atomic
def showing_discard(*, member: Member, showing: Showing, is_released: bool) -> None:
    """Released steps leave the map and every package, with any edits that carry their screenshots."""
    handover = showing.handover
    hold(handover)
    showing = locked(showing.pk, *([State.RELEASED] if is_released else [State.RECORDING, State.DRAFT]))
    names = list(showing.steps.values_list("screenshot", flat=True))
    shown = list(member.workspace.passages.filter(screenshot__in=names, excerpt_of=None))
    erase_from_map(handover, {words.pk for words in shown})
    for words in shown:
        words_retire(words, WordsState.WITHDRAWN)
    if shown:
        audit(member, "withdrew", "a recording")
    released = [of(handover.pk, name) for name in names for of in (screenshot_path, clip_path)]
    _delete_after_commit([*showing.private_files(), *released])
    showing.delete()


def _delete_after_commit(paths: list[Path]) -> None:
    for path in paths:
        transaction.on_commit(partial(path.unlink, missing_ok=True))
