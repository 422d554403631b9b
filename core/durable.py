"""A file appears whole or not at all, and is on the disk before anything that it replaces is gone."""

import os
from pathlib import Path

UNFINISHED = ".unfinished"  # Backups leave out files that end so.


def put_in_place(draft: Path, path: Path) -> None:
    _sync(draft)
    draft.replace(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
