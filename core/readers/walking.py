"""Read everything in some files, folders and archives, within the limits."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from core.readers.isolation import read_isolated
from core.readers.reading import check_size, refusal
from core.readers.types import MEGABYTE, Attachment, Limits, Reading, UnreadableError

Read = Callable[[str, bytes, Limits], Reading]


def read_files(files: Iterable[tuple[str, Path]], limits: Limits, read: Read = read_isolated) -> Iterator[Reading]:
    """The reading of each named file on disk, then those of the files inside it, named like `mail.eml/rates.xlsx`."""
    walk = _Walk(limits, read)
    for name, path in files:
        name = name.encode(errors="surrogateescape").decode(errors="replace")
        try:
            check_size(path.stat().st_size, limits)
            data = path.read_bytes()
        except UnreadableError as error:
            yield refusal(Reading(name=name), str(error))
        except OSError as error:
            yield refusal(Reading(name=name), f"It could not be opened: {error.strerror}.")
        else:
            yield from walk.file(name, data, 0)


class _Walk:
    def __init__(self, limits: Limits, read: Read) -> None:
        self.limits, self._read = limits, read
        self._names: dict[bytes, str] = {}
        self._count = self._unpacked = 0

    def file(self, name: str, data: bytes, depth: int) -> Iterator[Reading]:
        reading = self._read(name, data, self.limits)
        inside, reading.attachments = reading.attachments, []
        self._count += 1
        first = self._names.setdefault(hashlib.sha256(data).digest(), name)
        if data and first != name:
            reading.notes.append(f"It is identical to {first}, so a handover keeps only that one.")
            inside = []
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
        if self._count + len(inside) > self.limits.files + 1:
            return f"The files inside it were not read: they would pass the limit of {self.limits.files:,} files."
        if self._unpacked + sum(len(attachment.data) for attachment in inside) > self.limits.unpacked_mb * MEGABYTE:
            return f"The files inside it were not read: they would unpack to over {self.limits.unpacked_mb:,g} MB."
        return ""
