"""The formats that can be read. To add one, write its reader and give it a row in `FORMATS`.

The first row whose test fits wins. Tests look at a file's content; its name only tells apart kinds of plain text.
"""

import pkgutil
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from core.readers.sniffing import Sample
from core.readers.types import PASSWORD_PROTECTED, FileKind, Limits, Reading, UnreadableError

Reader = Callable[[Reading, bytes, Limits], None]


class Format(NamedTuple):
    name: str
    kind: FileKind
    # Named, not imported, so that a process loads only the libraries that its files need.
    function: str
    fits: Callable[[Sample], object]

    @property
    def reader(self) -> Reader:
        reader: Reader = pkgutil.resolve_name(f"core.readers.{self.function}")
        return reader


_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftypavi[fs]|BM....\0\0\0\0", re.S
)
_RECORDING = re.compile(
    rb"ID3[\2-\4]\0|\xff[\xe2\xe3\xf1-\xf3\xf9-\xfb]|RIFF....(WAVE|AVI )|OggS\0|fLaC[\0\x80]|\x1aE\xdf\xa3|0&\xb2u\x8ef"
    rb"|\0...(ftyp(?!hei|avi|mif1|msf1|crx)|moov|mdat|wide)|#!AMR|FORM....AIF|caff\0|\0\0\1\xba",
    re.S,
)
_SUBTITLES = re.compile(r"\s*(WEBVTT\b|\d+ *\n\d+:\d\d:\d\d,\d+ *-->)")

FORMATS = [
    Format("picture", "picture", "media.first_look:read_picture", lambda file: _PICTURE.match(file.data)),
    Format("recording", "recording", "media.first_look:read_recording", lambda file: _RECORDING.match(file.data)),
    Format("xlsx", "workbook", "workbooks.xlsx:read_xlsx", lambda file: file.main_part == "workbook"),
    Format("xlsb", "workbook", "workbooks.xlsb:read_xlsb", lambda file: file.main_part == "binary workbook"),
    Format("xls", "workbook", "workbooks.xls:read_xls", lambda file: file.is_xls),
    Format("ods", "workbook", "workbooks.ods:read_ods", lambda file: file.main_part == "open spreadsheet"),
    Format("sqlite", "database", "workbooks.database:read_database", lambda file: file.starts(b"SQLite format 3")),
    Format("odt", "document", "prose.open_document:read_open_document", lambda file: file.main_part == "open text"),
    Format("odp", "slides", "prose.open_document:read_open_document", lambda file: file.main_part.startswith("open ")),
    Format("doc", "document", "prose.older_word:read_doc", lambda file: "worddocument" in file.streams),
    Format("rtf", "document", "prose.older_word:read_rtf", lambda file: file.starts(rb"{\rtf")),
    Format("msg", "mail", "prose.outlook:read_outlook", lambda file: "__properties_version1.0" in file.streams),
    Format("docx", "document", "prose.word:read_word", lambda file: file.main_part == "document"),
    Format("pptx", "slides", "prose.slides:read_slides", lambda file: file.main_part == "presentation"),
    Format("zip", "archive", "archives:read_zip", lambda file: file.is_plain_zip),
    Format("pdf", "pdf", "prose.pdf:read_pdf", lambda file: file.is_pdf),
    Format("subtitles", "transcript", "media.subtitles:read_subtitles", lambda file: _SUBTITLES.match(file.text)),
    Format("mbox", "archive", "prose.mail:read_mailbox", lambda file: file.is_mailbox),
    Format("eml", "mail", "prose.mail:read_mail", lambda file: file.is_mail),
    Format("ipynb", "notebook", "source:read_notebook", lambda file: file.is_notebook),
    Format("slack", "text", "prose.chat:read_chat", lambda file: file.is_chat),
    Format("html", "document", "prose.html:read_html", lambda file: file.is_html),
    Format("code", "code", "source:read_code", lambda file: file.is_code),
    Format("csv", "table", "workbooks.delimited:read_delimited", lambda file: file.is_delimited),
    Format("md", "text", "prose.markdown:read_markdown", lambda file: file.is_markdown),
    Format("txt", "text", "prose.text:read_text", lambda file: file.text),
]

_UNREAD = [
    (rb"....ftyp(hei|mif1|msf1)", "It is a HEIC picture. Save it as JPEG and add that."),
    (rb"7z\xbc\xaf|Rar!|\x1f\x8b|BZh|\xfd7zXZ|.{257}ustar",
     "It is compressed, but not as a zip. Unpack it and add its files, or export its data as CSV."),
    (rb"....Standard (Jet|ACE) DB", "It is an Access database. Export its tables as workbooks and its queries as SQL."),
    (rb"!BDN", "It is a whole Outlook mailbox. Save the messages that matter as msg or eml files."),
    (rb"MZ|\x7fELF", "It is a program. Add its source code instead."),
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", "It is damaged or incomplete, or of a type that Handover cannot read."),
]  # fmt: skip


def is_recording(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_RECORDING.match(file.read(16)))


def format_of(name: str, data: bytes) -> Format:
    file = Sample(name, data)
    if file.streams & {"encryptedpackage", "\x06dataspaces"}:
        raise UnreadableError(PASSWORD_PROTECTED)
    if found := next((each for each in FORMATS if each.fits(file)), None):
        return found
    if "powerpoint document" in file.streams:
        raise UnreadableError("It is from PowerPoint 2003 or earlier. Save it as pptx and add that.")
    reasons = (reason for start, reason in _UNREAD if re.match(start, data[:300], re.S))
    raise UnreadableError(next(reasons, "It is not a type of file that Handover can read."))
