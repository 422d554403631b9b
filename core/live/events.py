"""Writing events."""

import time
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F

from core.live import bell
from core.models import Event, Stream, Workspace

TEXT_BATCH_SECONDS = 0.1
# A job was cut short, perhaps between a commit and its event, so pages must look at everything again.
INTERRUPTED = "interrupted"


def announce(
    workspace: Workspace | UUID, kind: str, *, only_for: int | None = None, team_only: bool = False, **payload: Any
) -> None:
    """Tell open pages, once the current transaction commits. `only_for` is a user's id."""
    workspace_id = workspace.pk if isinstance(workspace, Workspace) else workspace
    event = Event(workspace_id=workspace_id, kind=kind, payload=payload, only_for_id=only_for, team_only=team_only)
    transaction.on_commit(lambda: _append(event), robust=True)  # Django cannot log the failure of a partial.


@transaction.atomic
def _append(event: Event) -> None:
    stream = Stream.objects.filter(pk=event.workspace_id)
    if stream.update(sequence=F("sequence") + 1):
        event.sequence = stream.values_list("sequence", flat=True).get()
        event.save()
        transaction.on_commit(bell.ring)


class TextStream:
    """Shows text as a model writes it, in the element with `data-stream="<target>"`. Call it with the text so far."""

    def __init__(
        self, workspace: Workspace, target: str, *, only_for: int | None = None, team_only: bool = False
    ) -> None:
        self._announce = partial(announce, workspace, "text", only_for=only_for, team_only=team_only, target=target)
        self._sent, self._sent_at = "", 0.0

    def __call__(self, text: str) -> None:
        if text != self._sent and time.monotonic() - self._sent_at >= TEXT_BATCH_SECONDS:
            self._sent, self._sent_at = text, time.monotonic()
            self._announce(text=text)
