"""Where a document's original and its reading are kept. Names hold ids only, never a user's file name."""

import hashlib
from pathlib import Path
from typing import IO, NamedTuple
from uuid import UUID

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage

from core import readers
from core.errors import Problem
from core.models import Document
from core.readers.types import Reading


class Content(NamedTuple):
    """A file that is being added. A large one stays on the disk."""

    data: bytes | Path
    sha256: str
    size: int

    @classmethod
    def of(cls, data: "bytes | Path | Content") -> "Content":
        if isinstance(data, Path):
            with data.open("rb") as file:
                return cls(data, hashlib.file_digest(file, "sha256").hexdigest(), data.stat().st_size)
        return data if isinstance(data, Content) else cls(data, hashlib.sha256(data).hexdigest(), len(data))


def _original_name(document: Document) -> str:
    return f"{document.workspace_id}/{document.sha256}"


def _reading_name(document: Document) -> str:
    return f"{document.workspace_id}/{document.pk}.reading"


def save_original(document: Document, content: Content) -> None:
    name = _original_name(document)
    if not default_storage.exists(name) or default_storage.size(name) != content.size:
        with File(content.data.open("rb")) if isinstance(content.data, Path) else ContentFile(content.data) as file:
            default_storage.save(name, file)


def original_path(document: Document) -> Path:
    open_original(document).close()
    return Path(default_storage.path(_original_name(document)))


def open_original(document: Document) -> IO[bytes]:
    return _open(_original_name(document), document)


def save_reading(document: Document, reading: Reading) -> None:
    default_storage.save(_reading_name(document), ContentFile(readers.dump(reading)))


def reading_of(document: Document) -> Reading:
    """The structure of a document that has been read."""
    with _open(_reading_name(document.copy_of or document), document) as stored:
        return readers.load(stored.read())


def _open(name: str, document: Document) -> IO[bytes]:
    try:
        return default_storage.open(name)
    except FileNotFoundError:
        raise Problem(f"{document.name} is missing from the server's file store. Upload it again.") from None


def delete_original(document: Document) -> None:
    default_storage.delete(_original_name(document))


def delete_reading(document: Document) -> None:
    default_storage.delete(_reading_name(document))


def delete_files(workspace_id: UUID | str) -> None:
    try:
        _, names = default_storage.listdir(str(workspace_id))
    except FileNotFoundError:
        return
    for name in names:
        default_storage.delete(f"{workspace_id}/{name}")
    default_storage.delete(str(workspace_id))


def stored_path(workspace_id: UUID | str, name: str) -> Path:
    """For anything else of a workspace's. It is backed up and deleted with the rest."""
    path = Path(default_storage.path(f"{workspace_id}/{name}"))
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path
