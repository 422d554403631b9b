"""The file store: a folder, which several machines may share."""

import secrets
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from core.durable import UNFINISHED, put_in_place


class DurableStorage(FileSystemStorage):
    """A file is on the disk before its row is committed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_overwrite=True, **options)  # Jobs are repeated.

    def _save(self, name: str, content: File) -> str:
        path = Path(self.path(name))
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_name(f"{secrets.token_hex(8)}{UNFINISHED}")
        try:
            with draft.open("xb") as file:
                file.writelines(content.chunks())
            put_in_place(draft, path)
        finally:
            draft.unlink(missing_ok=True)
        return name
