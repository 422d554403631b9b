"""Outlook messages (msg). Each is rewritten as ordinary mail and read as that, as is any message attached to it.

python-oxmsg gives neither attached messages nor the named properties that hold a meeting's or a task's details.
"""

import email
import io
from collections.abc import Iterator
from email.header import Header
from email.message import Message
from email.mime.application import MIMEApplication
from email.mime.message import MIMEMessage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.utils import format_datetime

import olefile

from core.language.composing import long_date
from core.readers.prose.mail import read_mail, signed_content
from core.readers.prose.outlook_properties import Properties
from core.readers.rows import RowField, row_text
from core.readers.types import Limits, Reading

# Properties, as MS-OXPROPS numbers them.
CLASS, SUBJECT, SENT, SENDER, SENDER_ADDRESS, SENDER_SMTP = 0x001A, 0x0037, 0x0039, 0x0C1A, 0x0C1F, 0x5D01
CC, TO, RECEIVED, BODY, RICH_BODY, HTML_BODY = 0x0E03, 0x0E04, 0x0E06, 0x1000, 0x1009, 0x1013
CONTENT, SHORT_NAME, LONG_NAME, CONTENT_ID, MIME_TYPE = 0x3701, 0x3704, 0x3707, 0x3712, 0x370E

# What a contact, a meeting or a task holds outside its notes, by the start of its class.
_MEETING = {"Starts": 0x820D, "Ends": 0x820E, "Repeats": 0x8232, "Where": 0x8208}
_DETAILS = {
    "IPM.CONTACT": {
        "Name": 0x3001, "Job title": 0x3A17, "Department": 0x3A18, "Company": 0x3A16, "Email": 0x8084,
        "Other email": 0x8094, "Phone": 0x3A08, "Mobile": 0x3A1C, "Home phone": 0x3A09, "Address": 0x3A15,
        "Website": 0x3A51,
    },
    "IPM.APPOINTMENT": _MEETING,
    "IPM.SCHEDULE.MEETING": _MEETING,
    "IPM.TASK": {"Owner": 0x811F, "Starts": 0x8104, "Due": 0x8105},
}  # fmt: skip


def read_outlook(reading: Reading, data: bytes, limits: Limits) -> None:
    with olefile.OleFileIO(io.BytesIO(data)) as storage:
        message = Properties(storage, [])
        if message.data(RICH_BODY) and not (message.text(BODY) or message.text(HTML_BODY) or _signed(message)):
            reading.missed("Its text is stored only in Outlook's rich format. Save it as eml or text and add that.")
        read_mail(reading, _as_mail(message).as_bytes(), limits)


def _as_mail(message: Properties) -> Message:
    mail = MIMEMultipart(_subparts=_signed(message) or [_body(message), *_attachments(message)])
    addresses = map(message.text, (SENDER_SMTP, SENDER_ADDRESS))
    # Inside Exchange, an address is a directory path such as /O=FIRM/CN=ZOE.
    address = next((text for text in addresses if "@" in text and not text.startswith("/")), "")
    sender = f"{message.text(SENDER)} <{address}>" if address else message.text(SENDER)
    fields = {"From": sender, "To": message.text(TO), "Cc": message.text(CC), "Subject": message.text(SUBJECT)}
    for name, value in fields.items():
        mail[name] = Header(" ".join(value.split()), "utf-8").encode()
    if sent := message.time(SENT) or message.time(RECEIVED):
        mail["Date"] = format_datetime(sent)
    if details := row_text(_details(message)):
        mail.attach(MIMEText(details, "plain", "utf-8"))
    return mail


def _signed(message: Properties) -> list[Message]:
    """Signed mail is kept as it was sent, text and attachments together, in one attachment."""
    if message.text(CLASS).upper() == "IPM.NOTE.SMIME":
        return [signed_content(b"".join(each.data(CONTENT) for each in message.inner("__attach_")[:1]))]
    kept = (each for each in message.inner("__attach_") if each.text(MIME_TYPE).lower() == "multipart/signed")
    return [email.message_from_bytes(data) for each in kept if (data := each.data(CONTENT))]


def _body(message: Properties) -> Message:
    forms = [("plain", message.text(BODY)), ("html", message.text(HTML_BODY))]
    return MIMEMultipart("alternative", _subparts=[MIMEText(text, form, "utf-8") for form, text in forms])


def _attachments(message: Properties) -> Iterator[Message]:
    for attachment in message.inner("__attach_"):
        if attached := attachment.inner(f"__substg1.0_{CONTENT:04X}000D"):
            yield MIMEMessage(_as_mail(attached[0]))
        elif not (attachment.text(CONTENT_ID) and attachment.text(MIME_TYPE).startswith("image/")):
            part = MIMEApplication(attachment.data(CONTENT))
            name = attachment.text(LONG_NAME) or attachment.text(SHORT_NAME)
            part.add_header("Content-Disposition", "attachment", filename=("utf-8", "", name))
            yield part


def _details(message: Properties) -> Iterator[RowField]:
    kind = message.text(CLASS).upper()
    for label, number in next((fields for start, fields in _DETAILS.items() if kind.startswith(start)), {}).items():
        if text := ", ".join(filter(None, map(str.strip, message.text(number).splitlines()))):
            yield RowField(label, text)
        elif label in ("Starts", "Ends", "Due") and (when := message.time(number)):
            # A task's dates are days, with no time zone.
            clock = "" if kind.startswith("IPM.TASK") else f", {when:%H:%M} UTC"
            yield RowField(label, f"{long_date(when)}{clock}")
