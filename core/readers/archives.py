"""Zip archives, and the litter that comes with any folder."""

import io
import re
import struct
import zipfile
import zlib
from pathlib import PurePath

from core.readers.decoding import encoding_of_names
from core.readers.package import check_unpacked_size
from core.readers.prose.chat import with_names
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
_UNICODE_PATH = 0x7075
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
        for member, name in zip(members, _names(members), strict=True):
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
    reading.attachments = with_names(reading.attachments)


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """A name is in UTF-8 if its flag or an extra field says so. The others share an encoding, told from them all."""
    stored = [b"" if each.flag_bits & _UTF8_NAME else each.filename.encode("cp437") for each in members]
    encoding = encoding_of_names([name for name in stored if not name.isascii()])
    return [
        _unicode_name(member.extra, name) or name.decode(encoding, "replace") or member.filename
        for member, name in zip(members, stored, strict=True)
    ]


def _unicode_name(extra: bytes, stored: bytes) -> str:
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and extra[5:9] == zlib.crc32(stored).to_bytes(4, "little"):
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    return ""
