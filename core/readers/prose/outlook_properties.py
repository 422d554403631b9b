"""How a msg file stores the properties of a message or an attachment (MS-OXMSG)."""

import struct
from datetime import UTC, datetime, timedelta
from functools import cached_property

import olefile

from core.readers.decoding import decode

CODE_PAGE = 0x3FFD
FIRST_NAMED = 0x8000
_NAME_TABLE = ["__nameid_version1.0", "__substg1.0_00030102"]
_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
# Outlook writes 1 January 4501 for "no date".
_NO_DATE = (datetime(4500, 1, 1, tzinfo=UTC) - _EPOCH) // timedelta(microseconds=1) * 10


class Properties:
    """The streams of one folder in the file."""

    def __init__(self, storage: olefile.OleFileIO, folder: list[str]) -> None:
        self._storage, self.folder = storage, folder

    def _stream(self, *path: str) -> bytes:
        is_stream = self._storage.get_type(list(path)) == olefile.STGTY_STREAM
        return bytes(self._storage.openstream(list(path)).read()) if is_stream else b""

    @cached_property
    def _named(self) -> dict[int, int]:
        """Properties from 0x8000 up have a different number in every file, which its name table gives."""
        table = self._stream(*_NAME_TABLE)
        entries = struct.iter_unpack("<IHH", table[: len(table) // 8 * 8])
        return {name: FIRST_NAMED + place for name, kind, place in entries if not kind & 1}

    def _stored_as(self, number: int) -> int:
        return self._named.get(number, -1) if number >= FIRST_NAMED else number

    def _value(self, number: int, kind: str) -> bytes:
        return self._stream(*self.folder, f"__substg1.0_{self._stored_as(number):04X}{kind}")

    def data(self, number: int) -> bytes:
        return self._value(number, "0102")

    def text(self, number: int) -> str:
        if wide := self._value(number, "001F"):
            return wide.decode("utf-16-le", "replace").rstrip("\0")
        narrow = self._value(number, "001E") or self.data(number)
        return decode(narrow.rstrip(b"\0"), f"cp{self.number(CODE_PAGE) & 0xFFFF}") if narrow else ""

    def number(self, number: int) -> int:
        table, wanted = self._stream(*self.folder, "__properties_version1.0"), self._stored_as(number)
        entries = struct.iter_unpack("<2xH4xQ", table[len(table) % 16 :])
        return next((value for key, value in entries if key == wanted), 0)

    def time(self, number: int) -> datetime | None:
        ticks = self.number(number)
        return _EPOCH + timedelta(microseconds=ticks // 10) if 0 < ticks < _NO_DATE else None

    def inner(self, prefix: str) -> list["Properties"]:
        depth = len(self.folder)
        paths = self._storage.listdir(streams=False, storages=True)
        own = [path for path in paths if path[:-1] == self.folder and path[depth].startswith(prefix)]
        return [Properties(self._storage, path) for path in own]
