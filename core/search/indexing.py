"""Keeps the index up with the passages. Words are indexed at once; meaning follows in a job that goes last."""

import threading
from collections.abc import Iterable
from itertools import islice
from pathlib import PurePosixPath
from uuid import UUID

from django.db import transaction

from core.errors import Problem
from core.jobs import enqueue, job
from core.models import Document, Passage, State, Workspace
from core.search import encoders, vectors
from core.search.fulltext import tokens_of
from core.search.model_cache import EncodersUnavailableError
from core.search.models import Hint, IndexEntry
from core.search.synonyms import vocabulary

WRITE_BATCH = 1000
EMBEDDED_IN_ONE_JOB = 128

_switched_off = threading.Event()


def searchable_text(passage: Passage) -> str:
    """A passage with its context: the file and heading above it, or the question that it answers."""
    if passage.is_spoken:
        return f"{passage.search_text or passage.heading}\n{passage.text}"
    name = PurePosixPath(passage.file).stem.replace("_", " ")
    return f"{name}\n{passage.search_text or passage.text}"


def index_passages(workspace: Workspace, passages: Iterable[Passage]) -> None:
    """Indexing a passage twice changes nothing."""
    entries = (
        IndexEntry(
            passage_id=passage.pk,
            workspace=workspace,
            tokens=tokens_of(workspace.pk, vocabulary(searchable_text(passage))),
            vector=IndexEntry.Vector.NEVER if passage.bulk else IndexEntry.Vector.WAITING,
        )
        for passage in passages
    )
    while batch := list(islice(entries, WRITE_BATCH)):
        IndexEntry.objects.bulk_create(batch, ignore_conflicts=True)
    queue_embedding(workspace)


def reindex(passage: Passage) -> None:
    IndexEntry.objects.filter(pk=passage.pk).delete()
    index_passages(passage.workspace, [passage])


def queue_embedding(workspace: Workspace) -> None:
    if encoders.available():
        enqueue(embed_waiting, workspace, workspace_id=workspace.pk)


@job("embed-passages", "Indexing by meaning", rank=100)
def embed_waiting(workspace_id: UUID | str) -> None:
    """Embed one batch and queue the next, so that any other job can go in between."""
    workspace = Workspace.objects.filter(pk=workspace_id).first()
    if workspace is None or not encoders.available():
        return
    try:
        done = _embed_passages(workspace) + _embed_hints(workspace)
    except EncodersUnavailableError as error:
        raise Problem(str(error)) from error
    if done:
        queue_embedding(workspace)


def _embed_passages(workspace: Workspace) -> int:
    waiting = IndexEntry.objects.filter(workspace=workspace, vector=IndexEntry.Vector.WAITING)
    newest = waiting.filter(passage__state=State.CURRENT).order_by("-pk").values_list("pk", flat=True)
    passages = list(Passage.objects.filter(pk__in=list(newest[:EMBEDDED_IN_ONE_JOB])))
    if not passages:
        return 0
    for passage, vector in zip(passages, encoders.embed([searchable_text(p) for p in passages]), strict=True):
        passage.embedding = vectors.pack(vector)
    with transaction.atomic():
        Passage.objects.bulk_update(passages, ["embedding"])
        waiting.filter(passage__in=passages).update(vector=IndexEntry.Vector.STORED)
    return len(passages)


def _embed_hints(workspace: Workspace) -> int:
    hints = list(Hint.objects.filter(workspace=workspace, embedding=None)[:EMBEDDED_IN_ONE_JOB])
    if not hints:
        return 0
    for hint, vector in zip(hints, encoders.embed([hint.text for hint in hints]), strict=True):
        hint.embedding = vectors.pack(vector)
    Hint.objects.bulk_update(hints, ["embedding"])
    return len(hints)


def switch_off() -> None:
    """For a command that never searches: files read in this process are not indexed."""
    _switched_off.set()


def index_document(document: Document) -> None:
    if document.passage_count and not _switched_off.is_set():
        passages = Passage.objects.filter(document=document).only("origin", "file", "text", "search_text", "bulk")
        index_passages(document.workspace, passages.iterator(WRITE_BATCH))


def embed_what_is_behind() -> None:
    behind = IndexEntry.objects.filter(vector=IndexEntry.Vector.WAITING).values("workspace")
    for workspace in Workspace.objects.filter(pk__in=behind):
        queue_embedding(workspace)
