"""Mail (eml and mbox): its envelope, its decoded body with earlier mail marked as quoted, and its attachments."""

import email
import email.errors
import mimetypes
import re
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime
from itertools import dropwhile, groupby

from asn1crypto.cms import ContentInfo

from core.readers.decoding import clean, decode, encoding_of
from core.readers.inline import parted
from core.readers.package import iso_date
from core.readers.prose.html import add_html, marked_text, parse_html
from core.readers.prose.outline import Outline
from core.readers.prose.text import Line, add_lines, numbered_lines
from core.readers.types import Attachment, Block, Limits, Reading, UnreadableError

ENCRYPTED = "The message is encrypted, so its text cannot be read. Save a decrypted copy and add that."
_ENVELOPE = ["From", "To", "Cc", "Bcc", "Date", "Subject"]
_EARLIER_MAIL = re.compile(r"(?i)-+ ?(original|forwarded) message ?-+|From: .+\n(Sent|Date): ")
# A mailbox puts ">" before any line that would look like the start of a message.
_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")
_ADDRESS = re.compile(r"https?://[^\s<>()]+")
_ONLY_IN_HTML = re.compile(r"(?i)<th[ >]|<su[bp][^>]*>[^<]*\d|type=.?checkbox")
_SIGNATURES = ("pgp-signature", "pkcs7-signature", "pgp-keys")


def read_mail(reading: Reading, data: bytes, limits: Limits) -> None:
    data = decode(data).encode() if encoding_of(data).startswith(("utf-8-sig", "utf-16", "utf-32")) else data
    message = email.message_from_bytes(data.lstrip())
    outline, bodies = Outline(reading.blocks), _bodies(reading, message)
    attached = ", ".join(attachment.name for attachment in reading.attachments)
    _add_envelope(reading, outline, {name: _header(message, name) for name in _ENVELOPE} | {"Attached": attached})
    _add_body(outline, "\n\n".join(_text(body) for body in bodies if body.get_content_subtype() != "html"))
    if pages := [_text(body) for body in bodies if body.get_content_subtype() == "html"]:
        count = len(reading.blocks)
        add_html(outline, parse_html("".join(pages)), in_mail=True)
        _mark_earlier_mail(reading.blocks[count:])
    if len(reading.blocks) == 1 and reading.status == "read":
        reading.notes.append("The message has no text of its own.")


def read_mailbox(reading: Reading, data: bytes, limits: Limits) -> None:
    for number, raw in enumerate(re.split(rb"(?m)^From \S+ .*\d\d:\d\d.*\n", data)[1:], 1):
        subject = _header(email.message_from_bytes(raw), "Subject")
        reading.attachments.append(Attachment(f"{number} {_file_name(subject)}.eml", _ESCAPED_FROM.sub(rb"\1", raw)))


def signed_content(sealed: bytes) -> Message:
    """The message inside an S/MIME wrapper, which is used both to sign and to encrypt. No signature is checked."""
    try:
        wrapper = ContentInfo.load(sealed)
        is_signed = wrapper["content_type"].native == "signed_data"
        content = wrapper["content"]["encap_content_info"]["content"].native if is_signed else None
    except ValueError as error:
        raise UnreadableError(ENCRYPTED) from error
    if not is_signed:
        raise UnreadableError(ENCRYPTED)
    return email.message_from_bytes(content or b"")


def _mark_earlier_mail(blocks: list[Block]) -> None:
    for block in dropwhile(lambda block: not _EARLIER_MAIL.match(block.text), blocks):
        if block.kind in ("paragraph", "list item"):
            block.kind = "quoted"


def _add_envelope(reading: Reading, outline: Outline, fields: dict[str, str]) -> None:
    outline.add("envelope", "\n".join(f"{name}: {value}" for name, value in fields.items() if value), "header")
    name, _, address = fields["From"].partition("<")
    reading.title, reading.author = fields["Subject"], name.strip("\"' ") or address.rstrip(">")
    try:
        reading.dated = parsedate_to_datetime(fields["Date"]).date()
    except (ValueError, OverflowError):
        reading.dated = iso_date(fields["Date"])


def _add_body(outline: Outline, text: str) -> None:
    if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
        raise UnreadableError(ENCRYPTED)
    earlier = _EARLIER_MAIL.search(text)
    own_lines = text.count("\n", 0, earlier.start()) if earlier else len(text) + 1
    for quoted, run in groupby(numbered_lines(text), key=lambda line: line.number > own_lines or line.text[:1] == ">"):
        lines = [Line(line.number, line.text.lstrip("> ") if line.text[:1] == ">" else line.text) for line in run]
        add_lines(outline, lines, "quoted" if quoted else "paragraph")


def _file_name(words: str) -> str:
    return " ".join(re.sub(r'[\\/:*?"<>|]', " ", words).split())[:80] or "message"


def _header(message: Message, name: str) -> str:
    stored = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    return _decoded_words(decode(stored.encode("utf-8", "surrogateescape")))


def _decoded_words(text: str) -> str:
    def decoded(match: re.Match[str]) -> str:
        try:
            parts = decode_header(match[0])
        except email.errors.HeaderParseError:
            return match[0]
        return "".join(decode(part, charset) if isinstance(part, bytes) else part for part, charset in parts)

    return clean(" ".join(re.sub(r"=\?\S+\?=(?:\s+=\?\S+\?=)*|=\?[\w-]+\?[qQ]\?[^?]*\?=", decoded, text).split()))


def _bodies(reading: Reading, part: Message) -> list[Message]:
    """The parts that make up the text of a message. All the others go to the reading's attachments."""
    kind, name = part.get_content_type(), _decoded_words(part.get_filename() or "")
    inner = [child for child in part.get_payload() if isinstance(child, Message)] if part.is_multipart() else []
    if kind == "multipart/encrypted":
        raise UnreadableError(ENCRYPTED)
    if kind.endswith("pkcs7-mime") or name.lower() == "smime.p7m":
        return _bodies(reading, signed_content(_bytes(part)))
    if kind == "message/rfc822" and inner:
        name = name or f"{_file_name(_header(inner[0], 'Subject'))}.eml"
        reading.attachments.append(Attachment(name, inner[0].as_bytes()))
    elif kind == "multipart/alternative" and inner:
        return _best_forms([_bodies(reading, child) for child in inner])
    elif inner:
        return [body for child in inner for body in _bodies(reading, child)]
    elif kind.startswith(("text/", "multipart/")) and not name and part.get_content_disposition() != "attachment":
        return [part]
    elif not kind.endswith(_SIGNATURES) and not (kind.startswith("image/") and part["Content-ID"]):
        reading.attachments.append(
            Attachment(name or f"attachment{mimetypes.guess_extension(kind) or ''}", _bytes(part))
        )
    return []


def _best_forms(forms: list[list[Message]]) -> list[Message]:
    """Of a body's forms, plain text is preferred, unless the HTML says clearly more, or says it by its look.

    A form that says something else altogether is kept too.
    """
    plain = " ".join(_text(body) for form in forms for body in form if body.get_content_subtype() == "plain")

    def worth(form: list[Message]) -> float:
        pages = [_text(body) for body in form if body.get_content_subtype() == "html"]
        return len(_words(form)) * (2 if any(_is_richer(page, plain) for page in pages) else 0.7 if pages else 1)

    best, *others = sorted(forms, key=worth, reverse=True)
    said = set(_words(best))
    for form in others:
        words = set(_words(form))
        if len(words - said) > max(2, len(words) / 2):
            return best + form
    return best


def _is_richer(page: str, plain: str) -> bool:
    """Whether HTML has a table, crossed-out words, a power, a tick box or a link that the plain form loses."""
    kept, struck = parted(marked_text(page))
    return bool(struck or _ONLY_IN_HTML.search(page) or (_ADDRESS.search(kept) and not _ADDRESS.search(plain)))


def _words(form: list[Message]) -> list[str]:
    texts = [_text(body) for body in form if body.get_content_subtype() == "plain"]
    texts += [marked_text(_text(body)) for body in form if body.get_content_subtype() == "html"]
    return re.findall(r"\w+", _ADDRESS.sub("", " ".join(texts)).lower())


def _bytes(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _text(part: Message) -> str:
    text = decode(_bytes(part), part.get_content_charset())
    if str(part.get_param("format", "")).lower() == "flowed":
        glue = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
        text = re.sub(r"(?<!^--) \n(?![\n>])", glue, text, flags=re.M)
    return text
