"""What the OLE files of older Office versions record about themselves."""

import struct
from datetime import datetime

import olefile

from core.readers.decoding import decode
from core.readers.package import describe
from core.readers.types import Reading

_SUMMARY = "\x05SummaryInformation"
_CODE_PAGE, _TITLE, _AUTHOR, _SAVED = 1, 2, 4, 13


def describe_ole(reading: Reading, storage: olefile.OleFileIO) -> None:
    try:
        facts = storage.getproperties(_SUMMARY, convert_time=True, no_conversion=[10])
    except (OSError, OverflowError, struct.error):
        return
    title, author = (facts.get(key) for key in (_TITLE, _AUTHOR))
    encoding = f"cp{facts.get(_CODE_PAGE)}"
    describe(
        reading, *(decode(text, encoding) if isinstance(text, bytes) else str(text or "") for text in (title, author))
    )
    saved = facts.get(_SAVED)
    reading.dated = saved.date() if isinstance(saved, datetime) and saved.year > 1980 else None
