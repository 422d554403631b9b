"""A removed file is erased: its original, its passages, and every copy of its words that was made along the way."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from core import hooks
from core.documents import storage
from core.jobs import enqueue, job
from core.models import Document, ModelCall, Passage, State, Workspace
from core.search.models import Hint, IndexEntry


@dataclass(frozen=True)
class Erased:
    """Everything ever removed from a workspace, so erasing twice does no harm."""

    workspace: Workspace
    documents: QuerySet[Document]
    passages: frozenset[int]

    def is_in(self, stored: Any) -> bool:
        """Whether this JSON holds evidence from a removed file, at any depth."""
        if isinstance(stored, dict):
            return stored.get("passage") in self.passages or self.is_in(list(stored.values()))
        return isinstance(stored, list) and any(map(self.is_in, stored))

    def without(self, evidence: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [item for item in evidence if not self.is_in(item)]

    def quoted_by(self, rows: QuerySet, *fields: str) -> QuerySet:
        """The rows that hold such evidence in any of these JSON fields."""
        return rows.filter(pk__in=[pk for pk, *stored in rows.values_list("pk", *fields) if self.is_in(stored)])


def removed_files(workspace: Workspace) -> QuerySet[Document]:
    """Words that still stand in an identical file have not been removed."""
    kept = workspace.documents.exclude(state=State.WITHDRAWN).values("sha256")
    return workspace.documents.filter(state=State.WITHDRAWN).exclude(sha256__in=kept)


@transaction.atomic
def words_erase(workspace: Workspace) -> None:
    """All that is in the database and could be shown."""
    documents = removed_files(workspace)
    if not documents.exists():
        return
    passages = Passage.objects.filter(document__in=documents)
    edits = workspace.passages.filter(origin=Passage.Origin.REVIEW, excerpt_of=None, text="")  # Of those files' words.
    gone = [passages, edits, Passage.objects.filter(excerpt_of__in=edits)]
    erased = Erased(workspace, documents, frozenset(pk for rows in gone for pk in rows.values_list("pk", flat=True)))
    passages.exclude(text="").update(**Passage.EMPTIED)
    documents.update(notes=[])
    for edit in erased.quoted_by(workspace.passages.filter(corrects__isnull=False), "corrects"):
        edit.corrects = erased.without(edit.corrects) or None
        edit.save(update_fields=["corrects"])
    hints = Hint.objects.filter(workspace=workspace)
    hints.filter(
        pk__in=[pk for pk, ids in hints.values_list("pk", "passage_ids") if erased.passages & set(ids)]
    ).delete()
    ModelCall.objects.filter(workspace=workspace).update(reply=None)
    workspace.events.filter(kind="text").update(kind="erased", payload={})
    hooks.files_erased.send(Document, erased=erased)


def erasure_queue(workspace: Workspace, **_: Any) -> None:
    enqueue(erase_files, workspace, workspace_id=workspace.pk)


@job("erase-files", "Erasing removed files", rank=-30)
def erase_files(workspace_id: str) -> None:
    """The stored files go in a job, so that a crash cannot leave them behind."""
    with transaction.atomic():
        # The same bytes may be arriving again.
        workspace = Workspace.objects.select_for_update(no_key=True).filter(pk=workspace_id).first()
        if workspace is None:
            return
        words_erase(workspace)
        for document in removed_files(workspace):
            storage.delete_original(document)
    for document in workspace.documents.filter(state=State.WITHDRAWN):
        storage.delete_reading(document)
        IndexEntry.objects.filter(passage__document=document).delete()
