"""A person's words as passages: interview answers, Q&A answers and reviewers' edits."""

from django.db import transaction
from django.utils import timezone

from core import hooks
from core.access import Member
from core.models import Audience, ModelCall, Passage, State, Workspace
from core.secrets import mask


def storable(text: str) -> str:
    """Typed text as it is kept: secrets masked, and no NUL, which PostgreSQL refuses."""
    return mask(text.replace("\0", "").replace("\r\n", "\n").strip())


@transaction.atomic
def words_record(
    *,
    member: Member,
    origin: Passage.Origin,
    text: str,
    question: str,
    source: str,
    locator: str,
    author: str = "",
    search_text: str = "",
    audience: Audience = Audience.EVERYONE,
) -> Passage:
    passage = Passage.objects.create(
        workspace=member.workspace,
        origin=origin,
        file=source,
        locator=locator,
        kind="answer",
        heading=question,
        text=storable(text),
        search_text=f"{question} {search_text}".strip(),
        author=author or member.name,
        speaker=member.user,
        dated=timezone.now(),
        audience=audience,
    )
    hooks.words_recorded.send(Passage, passage=passage)
    return passage


@transaction.atomic
def words_retire(passage: Passage, state: State) -> None:
    """Superseded words can still be opened from an old citation. Withdrawn ones cannot be seen at all."""
    passage.state = state
    passage.save(update_fields=["state"])
    if state == State.WITHDRAWN:
        ModelCall.objects.filter(workspace_id=passage.workspace_id).update(reply=None)  # A kept reply may quote them.
    hooks.words_retired.send(Passage, passage=passage)


def words_publish(workspace: Workspace, up_to: int) -> None:
    """Let successors read what people said, as far as the passage with this id."""
    workspace.passages.filter(audience=Audience.TEAM, pk__lte=up_to).update(audience=Audience.EVERYONE)
