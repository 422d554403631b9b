"""Read everything in some files, folders and archives, within the limits."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile

from core.readers.isolation import read_isolated
from core.readers.reading import bytes_to_read, refusal
from core.readers.types import MEGABYTE, Attachment, Limits, Reading, UnreadableError

Read = Callable[[str, bytes, Limits], Reading]
LookAgain = Callable[[Reading, Path], Reading]


def read_files(
    files: Iterable[tuple[str, Path]], limits: Limits, read: Read = read_isolated, look_again: LookAgain | None = None
) -> Iterator[Reading]:
    """The reading of each named file on disk, then those of the files inside it, named like `mail.eml/rates.xlsx`."""
    walk = _Walk(limits, read, look_again)
    for name, path in files:
        name = name.encode(errors="surrogateescape").decode(errors="replace")
        try:
            data = bytes_to_read(path, limits)
        except UnreadableError as error:
            yield refusal(Reading(name=name), str(error))
        except OSError as error:
            yield refusal(Reading(name=name), f"It could not be opened: {error.strerror}.")
        else:
            yield from walk.file(name, data, 0, path)


class _Walk:
    def __init__(self, limits: Limits, read: Read, look_again: LookAgain | None) -> None:
        self.limits, self._read, self._look_again = limits, read, look_again
        self._names: dict[bytes, str] = {}
        self._count = self._unpacked = 0

    def file(self, name: str, data: bytes, depth: int, path: Path | None = None) -> Iterator[Reading]:
        reading = self._read(name, data, self.limits)
        if reading.awaits and self._look_again:
            with NamedTemporaryFile() as copy:
                Path(copy.name).write_bytes(b"" if path else data)
                reading = self._look_again(reading, path or Path(copy.name))
        inside, reading.attachments = reading.attachments, []
        self._count += 1
        first = self._names.setdefault(hashlib.sha256(data).digest(), name)
        if data and first != name and reading.kind != "recording":  # Of which we hold only the opening.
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
