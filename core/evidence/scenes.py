"""The screenshot and the clip that go with the words of a step that was shown. Whoever may read them may see these."""

from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from django.core.files.storage import default_storage

from core.evidence import Evidence
from core.models import Passage


class Screenshot(NamedTuple):
    passage: int
    name: UUID
    path: Path

    @property
    def data_address(self) -> str:
        return f"data:image/jpeg;base64,{b64encode(self.path.read_bytes()).decode()}"


def screenshots_of(evidence: Iterable[Evidence]) -> dict[int, Screenshot]:
    """By passage."""
    shown = Passage.objects.filter(pk__in=[item.passage for item in evidence if item.spoken]).exclude(screenshot=None)
    rows = shown.values_list("pk", "screenshot", "workspace")
    found = (Screenshot(pk, name, screenshot_path(workspace, name)) for pk, name, workspace in rows if name)
    return {each.passage: each for each in found if each.path.exists()}


def screenshot_to_keep(evidence: list[Evidence]) -> UUID | None:
    """An edit of a step keeps its picture. It loses the clip, in which the old words are still said."""
    return next((each.name for each in screenshots_of(evidence[:1]).values()), None)


def screenshot_path(workspace_id: UUID, name: UUID) -> Path:
    return Path(default_storage.path(f"{workspace_id}/{name.hex}.jpg"))


def clip_path(workspace_id: UUID, name: UUID) -> Path:
    return Path(default_storage.path(f"{workspace_id}/{name.hex}.webm"))
