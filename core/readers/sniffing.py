"""What a file's content says about its format.

filetype and puremagic do not tell mail, tables and notes apart, and Magika takes an encrypted workbook for a document.
"""

import io
import re
import zipfile
import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath

import olefile

from core.readers.decoding import decode, is_text
from core.readers.prose.chat import is_chat
from core.readers.source import language_of
from core.readers.workbooks.delimited import find_delimiter

_MAIL_HEADERS = {
    "from",
    "to",
    "subject",
    "date",
    "received",
    "message-id",
    "mime-version",
    "content-type",
    "return-path",
}
_MAIN_PARTS = {"xl/workbook.xml": "workbook", "word/document.xml": "document", "ppt/presentation.xml": "presentation"}
_BINARY_STARTS = (b"PK\x03\x04", olefile.MAGIC, b"GIF8", b"\x89PNG", b"SQLite format")


class Sample:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        self.extension = PurePosixPath(name).suffix.lower()[1:]

    @cached_property
    def text(self) -> str:
        """The start of a text file, or "" for any other."""
        if self.data.startswith(_BINARY_STARTS) or not is_text(self.data):
            return ""
        return decode(self.data[:65536]) or " "

    @cached_property
    def members(self) -> dict[str, str] | None:
        """The names in a zip, keyed in lower case. None for any other file."""
        if self.data.startswith(b"PK"):
            with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(self.data)) as archive:
                return {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        return None

    @cached_property
    def streams(self) -> set[str]:
        """The top-level names in an OLE file, which older Office formats are, in lower case."""
        if self.data.startswith(olefile.MAGIC):
            with suppress(OSError), olefile.OleFileIO(io.BytesIO(self.data)) as storage:
                return {path[0].lower() for path in storage.listdir()}
        return set()

    @cached_property
    def main_part(self) -> str:
        """For an Office or OpenDocument file, what it is at heart: "workbook", say."""
        if not self.members:
            return ""
        if "xl/workbook.bin" in self.members:
            return "binary workbook"
        if opened := re.search(r"opendocument\.(\w+)", self._member("mimetype")):
            return f"open {opened[1]}"
        usual = next((kind for part, kind in _MAIN_PARTS.items() if part in self.members), "")
        declared = re.search(
            r"(spreadsheet|wordprocessing|presentation)ml\.\w+\.main", self._member("[content_types].xml")
        )
        kinds = {"spreadsheet": "workbook", "wordprocessing": "document", "presentation": "presentation"}
        return usual or (kinds[declared[1]] if declared else "")

    def _member(self, name: str) -> str:
        with (
            suppress(KeyError, RuntimeError, zipfile.BadZipFile, zlib.error),
            zipfile.ZipFile(io.BytesIO(self.data)) as archive,
        ):
            return archive.open((self.members or {})[name]).read(1_000_000).decode(errors="replace")
        return ""

    def starts(self, signature: bytes) -> bool:
        return self.data.startswith(signature)

    @property
    def is_xls(self) -> bool:
        """The oldest workbooks are bare records, with no OLE file around them."""
        return bool(self.streams & {"workbook", "book"} or re.match(rb"\x09[\0\x02\x04\x08][\x04-\x10]\0", self.data))

    @property
    def is_plain_zip(self) -> bool:
        """Other programs' documents are often zips too, but their insides mean nothing as files."""
        return self.members is not None and not {"[content_types].xml", "index/document.iwa"} & set(self.members)

    @property
    def is_pdf(self) -> bool:
        start = self.data.find(b"%PDF-", 0, 1024)
        return start == 0 or (start > 0 and b"%%EOF" in self.data[-1024:] and not self.is_mail)

    @property
    def is_mailbox(self) -> bool:
        return bool(re.match(r"From \S+ .*\d\d:\d\d.*\n[\w-]+:", self.text)) and self.extension != "eml"

    @property
    def is_mail(self) -> bool:
        head = self.text.lstrip().partition("\n\n")[0]
        if not re.match(r"[\w-]+:|From ", head):
            return False
        names = {name.lower() for name in re.findall(r"(?m)^([\w-]+):", head)} & _MAIL_HEADERS
        # A memo also opens with From, To and Subject, but has no headers meant for machines.
        return (
            bool(names)
            if self.extension == "eml"
            else len(names) > 1 and bool(names - {"from", "to", "subject", "date"})
        )

    @property
    def is_notebook(self) -> bool:
        marked = self.extension == "ipynb" or '"cell_type"' in self.text[:2000]
        return marked and self.text.lstrip().startswith("{")

    @property
    def is_chat(self) -> bool:
        return is_chat(self.text)

    @property
    def is_html(self) -> bool:
        opening = r"(?is)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body|table|meta)\b"
        return bool(self.text) and (self.extension in ("html", "htm", "xhtml") or bool(re.match(opening, self.text)))

    @property
    def is_code(self) -> bool:
        return bool(self.text) and self.extension not in ("md", "csv") and bool(language_of(self.name, self.text))

    @property
    def is_delimited(self) -> bool:
        if self.extension in ("csv", "tsv", "tab", "psv"):
            return bool(self.text)
        lines = self.text.strip().split("\n")
        if len(lines) < 3 or self.extension in ("md", "markdown", "log") or re.search(r"\| ?:?---", self.text):
            return False
        delimiter, share, width = find_delimiter(self.text)
        # Sentences have a space after each comma, and an indented list has nothing before its tabs.
        prose = delimiter in ",;" and self.text.count(f"{delimiter} ") > 0.5 * self.text.count(delimiter)
        indented = sum(line.startswith("\t") for line in lines) > len(lines) / 2
        return share >= (0.8 if width > 2 else 0.95) and not prose and not indented

    @property
    def is_markdown(self) -> bool:
        marked = len(re.findall(r"(?m)^(#{1,4} \w.*\n\n|```|\| ?:?---)", self.text)) > 1
        return bool(self.text) and (self.extension in ("md", "markdown", "mdx", "qmd") or marked)
