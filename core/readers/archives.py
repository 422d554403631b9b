"""Zip archives, and the litter that comes with any folder."""

import io
import re
import zipfile
import zlib
from pathlib import PurePath

from core.readers.decoding import decode
from core.readers.package import check_unpacked_size
from core.readers.types import MEGABYTE, Attachment, Limits, Reading, UnreadableError

_LITTER_FOLDERS = {
    "__macosx", ".git", ".svn", ".hg", "__pycache__", ".ipynb_checkpoints", "node_modules", ".venv", ".idea",
    "$recycle.bin", "system volume information", ".trashes", ".spotlight-v100", ".fseventsd", ".pytest_cache",
    ".mypy_cache", ".ruff_cache",
}  # fmt: skip
_LITTER_FILES = re.compile(
    r"~\$.*|\.~lock\..*|\._.*|~.*\.tmp|\.ds_store|(eh)?thumbs\.db|desktop\.ini|icon\r|\.localized|\.gitkeep"
    r"|.*\.(pyc|swp|laccdb|ldb|lock|crdownload|sqlite3?-(wal|shm)|db-(wal|shm))|package-lock\.json|.*:zone\.identifier"
)
_UTF8_NAME = 0x800
_ENCRYPTED = 0x1


def is_litter(path: str | PurePath) -> bool:
    """Whether a file is one that programs leave behind: a lock file, a thumbnail cache, version control's own."""
    *folders, name = str(path).replace("\\", "/").lower().split("/")
    return bool(_LITTER_FOLDERS.intersection(folders) or _LITTER_FILES.fullmatch(name))


def safe_path(name: str) -> str:
    """A name from inside a container, as a path that stays inside it."""
    steps = [step for step in re.sub(r"[\x00-\x1f]", "", name).replace("\\", "/").split("/") if step.strip(". ")]
    return "/".join(steps) or "unnamed"


def read_zip(reading: Reading, data: bytes, limits: Limits) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = [member for member in archive.infolist() if not member.is_dir()]
        members = [member for member in files if not is_litter(member.filename)]
        reading.passed_over = len(members) < len(files) or bool(archive.comment)
        if len(members) > limits.files:
            raise UnreadableError(f"It holds {len(members):,} files, and the limit is {limits.files:,}.")
        check_unpacked_size(members, limits)
        for member in members:
            name = _name(member)
            if member.flag_bits & _ENCRYPTED:
                reading.missed(f"{name} is protected by a password. Unpack it yourself and add it.")
            elif member.file_size > limits.file_mb * MEGABYTE:
                reading.missed(
                    f"{name} is {member.file_size / MEGABYTE:,.1f} MB, and the limit is {limits.file_mb:g} MB."
                )
            else:
                try:
                    reading.attachments.append(Attachment(name, archive.read(member)))
                except (zipfile.BadZipFile, zlib.error, NotImplementedError, EOFError, OSError):
                    reading.missed(f"{name} is damaged, or packed in a way that cannot be read.")


def _name(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    # Many programs write UTF-8 names without saying so.
    return decode(member.filename.encode("cp437"), "cp437")
