"""A person's words as passages: interview answers, Q&A answers and reviewers' edits."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from core import hooks
from core.access import Member
from core.evidence import Evidence, cite, dump
from core.language.quotes import squeeze
from core.models import Audience, ModelCall, Passage, State
from core.search.indexing import index_passages, reindex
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
    corrects: Sequence[Evidence] = (),
    screenshot: UUID | None = None,
) -> Passage:
    passage = Passage.objects.create(
        workspace=member.workspace,
        origin=origin,
        file=source,
        locator=locator,
        kind="answer",
        heading=question,
        text=storable(text),
        search_text=f"{question} {squeeze(search_text)}".strip(),
        author=author or member.name,
        speaker=member.user,
        dated=timezone.now(),
        audience=audience,
        corrects=dump(corrects) or None,
        screenshot=screenshot,
    )
    index_passages(member.workspace, [passage])
    return passage


@transaction.atomic
def words_retire(passage: Passage, state: State) -> None:
    """Superseded words can still be opened from an old citation. Withdrawn ones cannot be seen at all."""
    passage.state = state
    passage.save(update_fields=["state"])
    if state == State.WITHDRAWN:
        passage.excerpts.update(state=state, **Passage.EMPTIED)
        ModelCall.objects.filter(workspace_id=passage.workspace_id).update(reply=None)  # A kept reply may quote them.
    hooks.words_changed.send(Passage, passage=passage)


def words_restore(passage: Passage) -> None:
    passage.state = State.CURRENT
    passage.save(update_fields=["state"])
    hooks.words_changed.send(Passage, passage=passage)


def words_retitle(passages: Iterable[Passage], question: str) -> None:
    """For words whose question can no longer be shown."""
    for passage in passages:
        if passage.search_text != question:
            passage.heading = passage.search_text = question
            passage.save(update_fields=["heading", "search_text"])
            reindex(passage)


def words_also_answer(passage: Passage, questions: Iterable[str]) -> None:
    """Let search find the words by these questions too, and no others. Each has a line after their own question."""
    start = len(passage.heading) if passage.search_text.startswith(passage.heading) else 0  # It may run over lines.
    own = passage.search_text[:start] + passage.search_text[start:].partition("\n")[0]
    search_text = "\n".join([own, *dict.fromkeys(map(squeeze, questions))])
    if search_text != passage.search_text:
        passage.search_text = search_text
        passage.save(update_fields=["search_text"])
        reindex(passage)


def as_first_said(evidence: Iterable[Evidence]) -> list[Evidence]:
    """For storing: an excerpt lasts only as long as its revision, so cite the words that it was cut from."""
    evidence = list(evidence)
    excerpts = Passage.objects.filter(pk__in=[item.passage for item in evidence]).exclude(excerpt_of=None)
    wholes = {excerpt.pk: excerpt.excerpt_of for excerpt in excerpts.select_related("excerpt_of")}
    return [((whole := wholes.get(item.passage)) and cite(whole, item.quote)) or item for item in evidence]
