"""Turning a stored file into passages."""

from collections.abc import Iterable
from datetime import UTC, datetime, time

from django.conf import settings
from django.db import transaction

from core import hooks, readers
from core.documents import storage
from core.live import announce
from core.models import Document, Passage, State
from core.readers.reading import refusal
from core.readers.types import Limits, PassageText, Reading, Sheet, UnreadableError
from core.readers.workbooks.delimited import unpacked
from core.readers.workbooks.passages import sheet_passages
from core.search.indexing import index_document


def reading_failed(message: str, document_id: int) -> None:
    document = Document.objects.filter(pk=document_id).first()
    if document and not document.is_settled:
        document.stage, document.notes = Document.Stage.FAILED, [message]
        document.save(update_fields=["stage", "notes"])
        _tell(document)


def reading_make(document: Document) -> Reading:
    Document.objects.filter(pk=document.pk).update(stage=Document.Stage.READING)
    announce(document.workspace, "files")
    limits = Limits.from_settings(settings)
    try:
        data = readers.bytes_to_read(storage.original_path(document), limits)
    except UnreadableError as error:
        return refusal(Reading(name=document.path), str(error))
    return readers.read_isolated(document.path, data, limits)


def packed_rows_keep(document: Document, sheet: Sheet, rows: Iterable[int]) -> None:
    """A packed row becomes a passage when it is first cited. It is seen by whoever may see the rest of its file."""
    wanted = [row for row in rows if sheet.packed and row >= sheet.packed.first]
    if wanted and (model := document.passages.filter(state=State.CURRENT).first()):
        for text in sheet_passages(unpacked(sheet, only=wanted)):
            passage = _passage(document, document.passage_count, text, author=model.author, dated=model.dated)
            passage.audience = model.audience
            if not document.passages.filter(ordinal=passage.ordinal, locator=passage.locator).exists():
                passage.save()


def passages_from(document: Document, reading: Reading) -> list[Passage]:
    dated = datetime.combine(reading.dated, time(12), UTC) if reading.dated else None
    texts = enumerate(readers.passages_of(reading, with_packed_rows=False))
    return [_passage(document, ordinal, text, author=reading.author[:300], dated=dated) for ordinal, text in texts]


def _passage(document: Document, ordinal: int, text: PassageText, *, author: str, dated: datetime | None) -> Passage:
    place = {"workspace_id": document.workspace_id, "document_id": document.pk, "file": document.path}
    return Passage(**place, **dict(text), ordinal=ordinal, author=author, dated=dated)


@transaction.atomic
def reading_keep(document: Document, reading: Reading, passages: list[Passage]) -> None:
    document = Document.objects.select_for_update(no_key=True).get(pk=document.pk)
    if not document.is_settled and document.state != State.WITHDRAWN:
        reading_record(document, reading, passages)
        _tell(document)


def reading_record(document: Document, reading: Reading, new_passages: list[Passage]) -> None:
    """For a document whose row is locked."""
    for passage in new_passages:
        passage.state = document.state  # It may have been replaced while it was being read.
    Passage.objects.bulk_create(new_passages, batch_size=1000)
    document.stage = Document.Stage.FAILED if reading.status == "refused" else Document.Stage.READ
    document.kind, document.notes, document.awaits = reading.kind, reading.notes, reading.awaits
    document.has_secrets = bool(reading.secrets)
    document.passage_count += len(new_passages)
    document.is_scanned = reading.status == "read" and not (reading.passed_over or reading.awaits)
    document.save()
    index_document(document)


def _tell(document: Document) -> None:
    hooks.document_settled.send(Document, document=document)
    announce(document.workspace, "files")
