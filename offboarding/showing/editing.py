"""The leaver's changes to the drafted steps."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated
from uuid import uuid4

from django.db import transaction
from pydantic import BaseModel, Field, Json

from core.errors import Problem
from core.evidence.spoken import storable
from core.secrets import MARK
from offboarding.job.details import LONGEST_DETAIL
from offboarding.showing.models import Showing, Step
from offboarding.showing.recording import locked, screenshots_take

Fraction = Annotated[float, Field(ge=0, le=1)]


class Edit(BaseModel):
    text: str
    moment: float = Field(allow_inf_nan=False)
    boxes: Json[list[tuple[Fraction, Fraction, Fraction, Fraction]]]
    keeps_clip: bool = False
    is_dropped: bool = False


def steps_save(*, showing: Showing, edits: Mapping[int, Edit], version: int, page: str) -> None:
    """A page may save again and again. One that was loaded before another's changes would undo them."""
    steps = [step for step in showing.steps.all() if step.pk in edits]
    outdated = []
    for step in steps:
        edit = edits[step.pk]
        step.text, step.boxes = storable(edit.text), edit.boxes
        step.keeps_clip, step.is_dropped = edit.keeps_clip and not MARK.search(step.text), edit.is_dropped
        if len(step.text) > LONGEST_DETAIL:
            raise Problem(f"The step at {step.locator} is over {LONGEST_DETAIL:,} characters. Shorten it.")
        if abs((moment := min(max(edit.moment, step.start), step.end)) - step.moment) > 0.1:
            outdated.append((step, step.screenshot_path))
            step.moment, step.screenshot = moment, uuid4()
    if outdated and showing.state == Showing.State.DRAFT:
        screenshots_take(showing, [step for step, _ in outdated], is_awaited=True)
    with transaction.atomic():
        showing = locked(showing.pk, Showing.State.DRAFT)
        if version != showing.version and page != showing.saved_from:
            raise Problem("These steps were changed in another tab, so this was not saved. Reload the page.")
        showing.version, showing.saved_from = showing.version + 1, page[:32]
        showing.save()
        Step.objects.bulk_update(steps, ["text", "boxes", "keeps_clip", "is_dropped", "moment", "screenshot"])
    for _, path in outdated:
        path.unlink(missing_ok=True)


@transaction.atomic
def step_join(*, showing: Showing, step_id: int) -> None:
    """To the step before it. Whatever was held back in either is held back in both."""
    steps = list(locked(showing.pk, Showing.State.DRAFT).steps.all())
    before, step = next((pair for pair in pairwise(steps) if pair[1].pk == step_id), (None, None))
    if not (before and step) or before.is_dropped or step.is_dropped:
        raise Problem("Only two neighbouring steps that you have kept can be joined.")
    before.keeps_clip &= step.keeps_clip and step.start - before.end < 1  # A long silence was left out of both.
    before.text, before.end = f"{before.text} {step.text}".strip(), step.end
    before.boxes += [box for box in step.boxes if box not in before.boxes]
    before.save()
    transaction.on_commit(lambda: step.screenshot_path.unlink(missing_ok=True))
    step.delete()
