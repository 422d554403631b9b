"""Large uploads arrive in pieces, because the web server holds a whole request in memory, and connections break."""

import os
import time
from hashlib import sha256
from pathlib import Path

from django.http import HttpRequest
from filelock import FileLock

from core.access import Member
from core.documents.storage import stored_path
from core.errors import Problem

UNFINISHED = ".unfinished"  # Backups leave these out.
KEPT_SECONDS = 2 * 24 * 3600


def number_in(request: HttpRequest, name: str) -> int:
    if not (text := request.POST.get(name, "")).isdecimal() or len(text) > 15:
        raise Problem(f"The upload’s “{name}” is missing, or is not a number. Reload the page and try again.")
    return int(text)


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
    path = stored_path(member.workspace.pk, f"upload-{name}{UNFINISHED}")
    for abandoned in () if path.exists() else path.parent.glob(f"upload-*{UNFINISHED}"):
        if abandoned.stat().st_mtime < time.time() - KEPT_SECONDS:
            abandoned.unlink(missing_ok=True)
    return path
