"""Large uploads arrive in pieces, because the web server holds a whole request in memory, and connections break."""

import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from core.access import Member
from core.documents.storage import stored_path
from core.durable import UNFINISHED

KEPT_SECONDS = 2 * 24 * 3600


def piece_add(path: Path, offset: int, data: bytes) -> int:
    """How much has now arrived. A piece that is sent twice, or out of turn, adds only what follows on."""
    with FileLock(path.with_name(f"pieces-lock{UNFINISHED}")), path.open("ab") as file:
        if offset <= (size := file.tell()):
            file.write(data[size - offset :])
            file.flush()
            os.fsync(file.fileno())
        return file.tell()


def unfinished_upload(member: Member, *identity: object) -> Path:
    """The same file from the same person goes on from where it stopped."""
    name = sha256(repr((member.user and member.user.pk, *identity)).encode()).hexdigest()
    return stored_path(member.workspace.pk, f"upload-{name}{UNFINISHED}")


def abandoned_uploads_delete() -> None:
    for upload in Path(settings.MEDIA_ROOT).glob(f"*/upload-*{UNFINISHED}"):
        with suppress(FileNotFoundError):  # It was finished just now.
            if upload.stat().st_mtime < time.time() - KEPT_SECONDS:
                upload.unlink()
