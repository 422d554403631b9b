"""Read everything in some files, folders and archives, within the limits."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from core.readers.archives import is_litter
from core.readers.isolation import read_isolated
from core.readers.reading import check_size, refusal
from core.readers.types import MEGABYTE, Attachment, Limits, Reading, UnreadableError

Read = Callable[[str, bytes, Limits], Reading]


def read_tree(name: str, data: bytes, limits: Limits | None = None, read: Read = read_isolated) -> Iterator[Reading]:
    """A file's reading, then those of the files inside it, named like `mail.eml/rates.xlsx`."""
    return _Walk(limits or Limits(), read).file(name, data, 0)


def read_paths(paths: Iterable[Path], limits: Limits | None = None, read: Read = read_isolated) -> Iterator[Reading]:
    """The readings of files and folders on disk. Raises `UnreadableError` for a missing path or too many files."""
    walk = _Walk(limits or Limits(), read)
    files = [file for path in paths for file in files_under(path)]
    if len(files) > walk.limits.files:
        raise UnreadableError(f"There are {len(files):,} files, and the limit is {walk.limits.files:,}.")
    for name, path in files:
        try:
            check_size(path.stat().st_size, walk.limits)
            data = path.read_bytes()
        except UnreadableError as error:
            yield refusal(Reading(name=name), str(error))
        except OSError as error:
            yield refusal(Reading(name=name), f"It could not be opened: {error.strerror}.")
        else:
            yield from walk.file(name, data, 0)


def files_under(path: Path) -> list[tuple[str, Path]]:
    """Each file with its name from the given folder down. Links inside a folder are not followed."""
    if path.is_file():
        return [(_printable(path.name), path)]
    if not path.is_dir():
        raise UnreadableError(f"There is no file or folder at {path}.")
    found = ((file.relative_to(path).as_posix(), file) for file in sorted(path.rglob("*")))
    return [(_printable(n), file) for n, file in found if file.is_file() and not file.is_symlink() and not is_litter(n)]


def _printable(name: str) -> str:
    return name.encode(errors="surrogateescape").decode(errors="replace")


class _Walk:
    def __init__(self, limits: Limits, read: Read) -> None:
        self.limits, self._read = limits, read
        self._names: dict[bytes, str] = {}
        self._unpacked = 0

    def file(self, name: str, data: bytes, depth: int) -> Iterator[Reading]:
        digest = hashlib.sha256(data).digest()
        if data and digest in self._names:
            yield Reading(name=name, notes=[f"It is identical to {self._names[digest]}, which was read."])
            return
        reading = self._read(name, data, self.limits)
        if reading.status != "refused":
            self._names[digest] = name
        inside, reading.attachments = reading.attachments, []
        if reason := self._reason_to_stop(inside, depth):
            inside = []
            reading.missed(reason)
            reading.status = "refused" if reading.kind == "archive" else "partial"
        self._unpacked += sum(len(attachment.data) for attachment in inside)
        yield reading
        for attachment in inside:
            yield from self.file(f"{name}/{attachment.name}", attachment.data, depth + 1)

    def _reason_to_stop(self, inside: list[Attachment], depth: int) -> str:
        if not inside:
            return ""
        if depth >= self.limits.nesting:
            return f"The files inside it were not read: they are packed more than {self.limits.nesting} deep."
        if len(self._names) + len(inside) > self.limits.files + 1:
            return f"The files inside it were not read: they would pass the limit of {self.limits.files:,} files."
        if self._unpacked + sum(len(attachment.data) for attachment in inside) > self.limits.unpacked_mb * MEGABYTE:
            return f"The files inside it were not read: they would unpack to over {self.limits.unpacked_mb:,g} MB."
        return ""
