"""OCR and transcription of files. They go after all other work, and analysis does not wait for them."""

from collections import defaultdict

from django.conf import settings
from django.db import transaction

from core import hooks
from core.access import Member
from core.documents import storage
from core.documents.reading import passages_from, reading_record
from core.jobs import SLOW, enqueue, job
from core.live import announce
from core.models import Document, State
from core.readers.media.second_look import second_look
from core.readers.types import Limits, Reading
from core.speech import model as speech
from core.speech.terms import terms_for


def second_look_queue(document: Document, awaits: str) -> None:
    enqueue(transcribe if awaits == Document.Awaits.SPEECH else recognise, document.workspace, document_id=document.pk)


@transaction.atomic
def _failed(message: str, document_id: int) -> None:
    if document := _locked(document_id):
        document.awaits, document.notes = "", [*document.notes, message]
        document.stage = Document.Stage.READ if document.passage_count else Document.Stage.FAILED
        document.save()
        _tell(document)


@job("recognise-file", "Reading a scan", rank=SLOW, on_failure=_failed)
def recognise(document_id: int) -> None:
    document = (
        Document.objects.select_related("workspace").filter(pk=document_id).exclude(state=State.WITHDRAWN).first()
    )
    if document is None:
        return
    if not (first := storage.reading_of(document)).awaits:  # An earlier attempt got as far as storing it.
        _keep(document, first)
        return
    terms = terms_for(Member.system(document.workspace).as_successor) if first.awaits == "speech" else ""
    _keep(
        document,
        second_look(first, storage.original_path(document), Limits.from_settings(settings), speech.fetched, terms),
    )


@job("transcribe-file", "Transcribing a recording", rank=SLOW + 1, on_failure=_failed)
def transcribe(document_id: int) -> None:
    """The same work. It goes last because it takes longest."""
    recognise.run(document_id)


@transaction.atomic
def _keep(unlocked: Document, reading: Reading) -> None:
    if not (document := _locked(unlocked.pk)):
        return
    stored = defaultdict(list)
    for passage in document.passages.only("locator", "text").order_by("-ordinal"):
        stored[passage.locator, passage.text].append(passage)
    new, moved = [], []
    for passage in passages_from(document, reading):
        if same := stored[passage.locator, passage.text]:
            moved.append(same.pop())
            moved[-1].ordinal = passage.ordinal
        else:
            new.append(passage)
    document.passages.bulk_update(moved, ["ordinal"], batch_size=500)
    reading_record(document, reading, new)
    _tell(document)
    storage.save_reading(document, reading)


def _locked(document_id: int) -> Document | None:
    return Document.objects.select_for_update(no_key=True).filter(pk=document_id).exclude(state=State.WITHDRAWN).first()


def _tell(document: Document) -> None:
    hooks.document_settled.send(Document, document=document, is_second_look=True)
    announce(document.workspace, "files")
