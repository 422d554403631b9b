"""Adding files to a workspace, with the files that they hold, replacing them and removing them."""

import re
import unicodedata
from itertools import chain, count
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.db import transaction

from core import hooks
from core.access import Member
from core.audit import audit
from core.documents import storage
from core.documents.erasure import erasure_queue, words_erase
from core.documents.reading import passages_from, reading_failed, reading_keep, reading_make
from core.documents.second_look import second_look_queue
from core.documents.storage import Content
from core.errors import Problem
from core.jobs import enqueue, job
from core.live import announce
from core.models import Document, State, Workspace
from core.readers import is_litter
from core.readers.types import MEGABYTE, Reading

MAX_PATH = 600
# Only the limit on size goes by the name. The content is checked when it is read.
NAMED_AS_RECORDING = re.compile(
    r"(?i)\.(mp[34]|m4[av]|mov|mkv|web[ma]|avi|wm[av]|wav|og[gav]|opus|flac|aac|aiff?|mpe?g)$"
)


def clean_path(name: str) -> str:
    """A relative path that is safe to show and to put in an archive. It is never used on our own disk."""
    printable = "".join(
        c for c in unicodedata.normalize("NFC", name) if unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    parts = [part.strip() for part in re.split(r"[/\\]", re.sub(r"^[A-Za-z]:[/\\]", "", printable))]
    return "/".join(part for part in parts if part.strip("."))[-MAX_PATH:].lstrip("./") or "unnamed"


def check_size(name: str, size: int) -> None:
    limit, what = (
        (settings.MAX_RECORDING_MB, "recording") if NAMED_AS_RECORDING.search(name) else (settings.MAX_FILE_MB, "file")
    )
    if size > limit * MEGABYTE:
        raise Problem(f"{name} is {size / MEGABYTE:,.0f} MB. The limit is {limit:,} MB for one {what}.")


def document_add(
    *, member: Member, path: str, data: bytes | Path | Content, container: Document | None = None
) -> Document | None:
    """Store a file and queue it for reading. None for litter; the same file again changes nothing."""
    if is_litter(path):
        return None
    path, content = clean_path(path), Content.of(data)
    check_size(path, content.size)
    document = Document(
        workspace=member.workspace,
        path=path,
        sha256=content.sha256,
        size=content.size,
        container=container,
        uploaded_by=member.user,
    )
    storage.save_original(document, content)
    with transaction.atomic():
        _take_turn(member.workspace)
        if container and not member.workspace.documents.filter(pk=container.pk, state=State.CURRENT).exists():
            if not member.workspace.documents.filter(sha256=document.sha256).exclude(state=State.WITHDRAWN).exists():
                storage.delete_original(document)
            return None  # What held it was removed or replaced while it was being read.
        storage.save_original(document, content)  # In case an identical file was erased just now.
        current = member.workspace.documents.filter(state=State.CURRENT)
        previous = member.workspace.documents.filter(path=path).order_by("-version").first()
        if previous and previous.state == State.CURRENT:
            if previous.sha256 == document.sha256:
                document_retry(previous)  # This release may read what an earlier one refused.
                return previous
            document_retire(previous, State.SUPERSEDED)
        if current.count() >= settings.MAX_FILES:
            raise Problem(f"{path} was not added: the limit is {settings.MAX_FILES:,} files. Remove some first.")
        document.version = previous.version + 1 if previous else 1
        if previous and previous.state != State.WITHDRAWN:
            document.role, document.role_by = previous.role, previous.role_by
        _admit(document)
        if container is None:
            audit(member, "uploaded", path)
    return document


@transaction.atomic
def document_remove(*, member: Member, document: Document) -> None:
    """Erase every version of a file, with all that it holds."""
    _take_turn(member.workspace)
    for version in member.workspace.documents.filter(path=document.path).exclude(state=State.WITHDRAWN):
        document_retire(version, State.WITHDRAWN)
    words_erase(member.workspace)
    erasure_queue(member.workspace)
    audit(member, "removed", document.path)


def would_replace(workspace: Workspace, path: str, content: Content) -> bool:
    others = workspace.documents.filter(state=State.CURRENT).exclude(sha256=content.sha256)
    return others.filter(path=clean_path(path)).exists()


def path_beside(workspace: Workspace, path: str, content: Content) -> str:
    """The first of "Notes.txt", "Notes (2).txt" and so on that would replace nothing."""
    name = PurePosixPath(clean_path(path))
    numbered = (str(name.with_stem(f"{name.stem} ({number})")) for number in count(2))
    return next(each for each in chain([str(name)], numbered) if not would_replace(workspace, each, content))


def _take_turn(workspace: Workspace) -> None:
    """Files are added and removed one at a time, until the transaction ends."""
    Workspace.objects.select_for_update(no_key=True).get(pk=workspace.pk)


@transaction.atomic
def document_retry(document: Document) -> None:
    if document.stage == Document.Stage.FAILED:
        document.notes = []
        _admit(document)


def _admit(document: Document) -> None:
    twins = Document.objects.filter(workspace=document.workspace, sha256=document.sha256, state=State.CURRENT)
    document.copy_of = twins.exclude(stage=Document.Stage.COPY).exclude(pk=document.pk).first()
    document.stage = Document.Stage.COPY if document.copy_of else Document.Stage.WAITING
    document.save()
    if document.copy_of:
        hooks.document_settled.send(Document, document=document)
    else:
        enqueue(read_document, document.workspace, document_id=document.pk)
    announce(document.workspace, "files")


def document_retire(document: Document, state: State) -> None:
    document.state = state
    document.save(update_fields=["state"])
    document.passages.update(state=state)
    for part in document.contents.exclude(state__in=[state, State.WITHDRAWN]):
        document_retire(part, state)
    for copy in document.copies.filter(state=State.CURRENT):
        _admit(copy)  # One of them now has to be read in its own right.
    hooks.document_retired.send(Document, document=document)
    announce(document.workspace, "files")


@job("read-file", "Reading a file", rank=-10, on_failure=reading_failed)
def read_document(document_id: int) -> None:
    document = Document.objects.select_related("workspace").filter(pk=document_id).first()
    if document is None or document.is_settled or document.state == State.WITHDRAWN:
        return
    reading = reading_make(document)
    _add_contents(document, reading)
    storage.save_reading(document, reading)
    passages = passages_from(document, reading)
    with transaction.atomic():
        reading_keep(document, reading, passages)
        if reading.awaits:
            second_look_queue(document, reading.awaits)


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
    if _unpacked_size(outermost) + sum(len(data) for _, data in attachments) > settings.MAX_UNPACKED_MB * MEGABYTE:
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
