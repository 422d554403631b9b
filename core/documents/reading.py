"""The job that turns a stored file into passages."""

from datetime import UTC, datetime, time

from django.conf import settings
from django.db import transaction

from core import hooks, readers
from core.access import Member
from core.documents import storage
from core.documents.intake import document_add
from core.errors import Problem
from core.jobs import job
from core.live import announce
from core.models import Document, Passage, State
from core.readers.types import Limits, Reading


def _mark_failed(message: str, document_id: int) -> None:
    document = Document.objects.filter(pk=document_id).first()
    if document and not document.is_settled:
        document.stage, document.notes = Document.Stage.FAILED, [message]
        document.save(update_fields=["stage", "notes"])
        _tell(document)


@job("read-file", "Reading a file", rank=-10, on_failure=_mark_failed)
def read_document(document_id: int) -> None:
    document = Document.objects.select_related("workspace").filter(pk=document_id).first()
    if document is None or document.is_settled or document.state == State.WITHDRAWN:
        return
    Document.objects.filter(pk=document_id).update(stage=Document.Stage.READING)
    announce(document.workspace, "files")
    with storage.open_original(document) as original:
        reading = readers.read_isolated(document.path, original.read(), Limits.from_settings(settings))
    _add_contents(document, reading)
    storage.save_reading(document, reading)
    _store(document, reading, _passages(document, reading))


def _add_contents(document: Document, reading: Reading) -> None:
    """An archive's members and a mail's attachments become files of their own."""
    attachments, reading.attachments = reading.attachments, []
    if not attachments:
        return
    outermost, depth = document, 0
    while outermost.container:
        outermost, depth = outermost.container, depth + 1
    if depth >= settings.MAX_NESTING:
        reading.missed(f"What it holds was not opened: it lies more than {settings.MAX_NESTING} archives deep.")
        return
    if _unpacked_size(outermost) + sum(len(data) for _, data in attachments) > settings.MAX_UNPACKED_MB * 1024 * 1024:
        reading.missed(f"What it holds was not opened: {outermost.name} unpacks to over {settings.MAX_UNPACKED_MB} MB.")
        return
    member = Member(document.uploaded_by, document.workspace, frozenset())
    for name, data in attachments:
        try:
            if not document_add(member=member, path=f"{document.path}/{name}", data=data, container=document):
                reading.passed_over = True
        except Problem as problem:
            reading.missed(str(problem))


def _unpacked_size(document: Document) -> int:
    inside = Document.objects.filter(
        workspace=document.workspace, state=State.CURRENT, path__startswith=f"{document.path}/"
    )
    return sum(inside.values_list("size", flat=True))


def _passages(document: Document, reading: Reading) -> list[Passage]:
    dated = datetime.combine(reading.dated, time(12), UTC) if reading.dated else None
    return [
        Passage(
            workspace_id=document.workspace_id,
            document_id=document.pk,
            file=document.path,
            ordinal=ordinal,
            locator=passage.locator,
            kind=passage.kind,
            heading=passage.heading,
            text=passage.text,
            search_text=passage.search_text,
            bulk=passage.bulk,
            author=reading.author[:300],
            dated=dated,
        )
        for ordinal, passage in enumerate(readers.passages_of(reading))
    ]


@transaction.atomic
def _store(document: Document, reading: Reading, passages: list[Passage]) -> None:
    document = Document.objects.select_for_update(no_key=True).get(pk=document.pk)
    if document.is_settled or document.state == State.WITHDRAWN:
        return
    for passage in passages:
        passage.state = document.state  # It may have been replaced while it was being read.
    Passage.objects.bulk_create(passages, batch_size=1000)
    document.stage = Document.Stage.FAILED if reading.status == "refused" else Document.Stage.READ
    document.kind, document.notes = reading.kind, reading.notes
    document.has_secrets, document.passage_count = bool(reading.secrets), len(passages)
    document.is_scanned = reading.status == "read" and not reading.passed_over
    document.save()
    _tell(document)


def _tell(document: Document) -> None:
    hooks.document_settled.send(Document, document=document)
    announce(document.workspace, "files")
