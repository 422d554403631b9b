"""Outlook messages (msg). Each is rewritten as ordinary mail and read as that, as is any message attached to it."""

import io
import struct
from datetime import UTC, datetime, timedelta
from email.header import Header
from email.message import Message
from email.mime.application import MIMEApplication
from email.mime.message import MIMEMessage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.utils import format_datetime

import olefile

from core.readers.decoding import decode
from core.readers.prose.mail import ENCRYPTED, read_mail
from core.readers.types import Limits, Reading, UnreadableError

# Properties, as MS-OXPROPS numbers them.
CLASS, SUBJECT, SENT, SENDER, SENDER_ADDRESS, SENDER_SMTP = 0x001A, 0x0037, 0x0039, 0x0C1A, 0x0C1F, 0x5D01
CC, TO, RECEIVED, BODY, RICH_BODY, HTML_BODY, CODE_PAGE = 0x0E03, 0x0E04, 0x0E06, 0x1000, 0x1009, 0x1013, 0x3FFD
CONTENT, SHORT_NAME, LONG_NAME, CONTENT_ID, MIME_TYPE = 0x3701, 0x3704, 0x3707, 0x3712, 0x370E


class _Properties:
    """The properties of a message or an attachment, which are the streams of one folder in the file."""

    def __init__(self, storage: olefile.OleFileIO, folder: list[str]) -> None:
        self._storage, self.folder = storage, folder

    def _stream(self, name: str) -> bytes:
        path = [*self.folder, name]
        is_stream = self._storage.get_type(path) == olefile.STGTY_STREAM
        return bytes(self._storage.openstream(path).read()) if is_stream else b""

    def data(self, number: int) -> bytes:
        return self._stream(f"__substg1.0_{number:04X}0102")

    def text(self, number: int) -> str:
        if wide := self._stream(f"__substg1.0_{number:04X}001F"):
            return wide.decode("utf-16-le", "replace").rstrip("\0")
        narrow = self._stream(f"__substg1.0_{number:04X}001E") or self.data(number)
        return decode(narrow.rstrip(b"\0"), f"cp{self.number(CODE_PAGE) & 0xFFFF}") if narrow else ""

    def number(self, number: int) -> int:
        table = self._stream("__properties_version1.0")
        entries = struct.iter_unpack("<2xH4xQ", table[len(table) % 16 :])
        return next((value for key, value in entries if key == number), 0)

    def inner(self, prefix: str) -> list["_Properties"]:
        depth = len(self.folder)
        paths = self._storage.listdir(streams=False, storages=True)
        own = [path for path in paths if path[:-1] == self.folder and path[depth].startswith(prefix)]
        return [_Properties(self._storage, path) for path in own]


def read_outlook(reading: Reading, data: bytes, limits: Limits) -> None:
    with olefile.OleFileIO(io.BytesIO(data)) as storage:
        message = _Properties(storage, [])
        if message.text(CLASS).upper() == "IPM.NOTE.SMIME":
            raise UnreadableError(ENCRYPTED)
        if message.data(RICH_BODY) and not (message.text(BODY) or message.text(HTML_BODY)):
            reading.missed("Its text is stored only in Outlook's rich format. Save it as eml or text and add that.")
        read_mail(reading, _as_mail(message).as_bytes(), limits)


def _as_mail(message: _Properties) -> Message:
    mail = MIMEMultipart()
    address = next((text for text in map(message.text, (SENDER_SMTP, SENDER_ADDRESS)) if "@" in text), "")
    sender = f"{message.text(SENDER)} <{address}>" if address else message.text(SENDER)
    fields = {"From": sender, "To": message.text(TO), "Cc": message.text(CC), "Subject": message.text(SUBJECT)}
    for name, value in fields.items():
        mail[name] = Header(" ".join(value.split()), "utf-8").encode()
    if 0 < (ticks := message.number(SENT) or message.number(RECEIVED)) < 2**60:
        mail["Date"] = format_datetime(datetime(1601, 1, 1, tzinfo=UTC) + timedelta(microseconds=ticks // 10))
    forms = [("plain", message.text(BODY)), ("html", message.text(HTML_BODY))]
    mail.attach(MIMEMultipart("alternative", _subparts=[MIMEText(text, form, "utf-8") for form, text in forms]))
    for attachment in message.inner("__attach_"):
        if attached := attachment.inner(f"__substg1.0_{CONTENT:04X}000D"):
            mail.attach(MIMEMessage(_as_mail(attached[0])))
        elif not (attachment.text(CONTENT_ID) and attachment.text(MIME_TYPE).startswith("image/")):
            part = MIMEApplication(attachment.data(CONTENT))
            name = attachment.text(LONG_NAME) or attachment.text(SHORT_NAME)
            part.add_header("Content-Disposition", "attachment", filename=("utf-8", "", name))
            mail.attach(part)
    return mail
