"""What a reader returns: a file's structure, with its secrets already masked."""

from datetime import date
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from core.readers.grid import Cell, Drawing, Sheet, Style, Table
from core.readers.locators import Area

__all__ = [
    "Area",
    "Attachment",
    "Block",
    "BlockKind",
    "Cell",
    "Code",
    "Connection",
    "DefinedName",
    "Drawing",
    "FileKind",
    "Limits",
    "Macro",
    "PassageText",
    "Reading",
    "Secret",
    "SeenLine",
    "Sheet",
    "Style",
    "Table",
    "UnreadableError",
]

MEGABYTE = 1024 * 1024
GRIDS = ("workbook", "table", "database")  # The kinds of file that have sheets.
PASSWORD_PROTECTED = "It is protected by a password. Save a copy without one and add that."

FileKind = Literal[
    "workbook", "table", "database", "document", "pdf", "slides", "text", "code", "notebook", "mail", "archive",
    "picture", "recording", "transcript", "unknown",
]  # fmt: skip
BlockKind = Literal[
    "heading", "paragraph", "list item", "row", "column headings", "code", "comment", "footnote", "note", "text box",
    "chart", "header", "footer", "deleted", "envelope", "quoted", "output", "speech",
]  # fmt: skip


class UnreadableError(Exception):
    """Raised inside a reader, with a sentence for the person who sent the file. `read` turns it into a refusal."""


def too_deep(language: str, limit: int) -> UnreadableError:
    return UnreadableError(f"Its {language} is nested deeper than the limit of {limit} levels. Add a simpler copy.")


class Limits(BaseModel):
    model_config = ConfigDict(frozen=True)

    file_mb: float = 100
    files: int = 2000
    unpacked_mb: float = 1000
    nesting: int = 3
    memory_mb: int = 2048
    seconds: float = 180
    recording_mb: float = 1000
    recording_minutes: float = 120
    scanned_pages: int = 200

    @classmethod
    def from_settings(cls, settings: Any) -> "Limits":
        return cls(
            file_mb=settings.MAX_FILE_MB,
            files=settings.MAX_FILES,
            unpacked_mb=settings.MAX_UNPACKED_MB,
            nesting=settings.MAX_NESTING,
            memory_mb=settings.READER_MEMORY_MB,
            seconds=settings.READER_SECONDS,
            recording_mb=settings.MAX_RECORDING_MB,
            recording_minutes=settings.MAX_RECORDING_MINUTES,
            scanned_pages=settings.MAX_SCANNED_PAGES,
        )


class Block(BaseModel):
    """A paragraph, or anything else of that size. `headings` is the path of headings above it, outermost first.

    A `note` is a speaker's note, an `envelope` is a mail's sender, recipients and subject, `quoted` is earlier mail
    inside a reply, and `output` is what a notebook's cell printed. The text of a `row` is in the format of `rows`.
    """

    kind: BlockKind = "paragraph"
    text: str
    locator: str
    level: int = 0
    headings: tuple[str, ...] = ()
    author: str = ""
    # The words that a comment or footnote is attached to.
    about: str = ""
    # The end of the text, if that is set as code.
    closing_code: str = ""


class Code(BaseModel):
    """A whole source file, or one part of a file (`place` is then "cell 3", say). Lines count from 1 within it."""

    language: str
    text: str
    place: str = ""

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")


class DefinedName(BaseModel):
    """`refers_to` has no leading "=". `sheet` is set where the name is known on one sheet only."""

    name: str
    refers_to: str
    sheet: str = ""


class Macro(BaseModel):
    """A module of a workbook's macros. Its source, where it can be had, is among the reading's `code`."""

    name: str
    locator: str


class Connection(BaseModel):
    name: str
    locator: str
    source: str = ""
    command: str = ""


class Secret(BaseModel):
    """Where a secret was masked. `kind` is "password", "token", "key" or "connection string"."""

    kind: str
    locator: str
    # The words around it, as they stand in its passage.
    quote: str = ""


class Attachment(NamedTuple):
    """A member of an archive, or a file attached to a mail. Its name is a path inside its container."""

    name: str
    data: bytes


class SeenLine(BaseModel):
    """A line that OCR found. `box` is its left, top, right and bottom, as shares of the page."""

    text: str
    box: tuple[float, float, float, float]


class Reading(BaseModel):
    name: str
    kind: FileKind = "unknown"
    format: str = ""
    status: Literal["read", "partial", "refused"] = "read"
    notes: list[str] = []
    # Part of it was left unread on purpose, such as version control's own files. Nobody needs telling.
    passed_over: bool = False
    title: str = ""
    author: str = ""
    dated: date | None = None
    sheets: list[Sheet] = []
    defined_names: list[DefinedName] = []
    # Paths of other workbooks, as stored. In formulas they read [Rates.xlsx]Sheet1!A1, by file name alone.
    external_links: list[str] = []
    macros: list[Macro] = []
    connections: list[Connection] = []
    blocks: list[Block] = []
    code: list[Code] = []
    secrets: list[Secret] = []
    # The slow work that is still to do, and for OCR the pages that need it.
    awaits: Literal["", "ocr", "speech"] = ""
    scanned_pages: list[int] = []
    seen: dict[int, list[SeenLine]] = {}  # By page.
    attachments: list[Attachment] = Field(default_factory=list, repr=False)

    def sheet(self, name: str) -> Sheet | None:
        """The sheet of that name, in any case, as formulas look it up."""
        return next((sheet for sheet in self.sheets if sheet.name.casefold() == name.casefold()), None)

    def missed(self, note: str) -> None:
        """Say that part of the file could not be read."""
        self.status = "partial"
        if note not in self.notes:
            self.notes.append(note)


class PassageText(BaseModel):
    """`text` is quotable. `search_text` is that text with its context, for the index only.

    `kind` is a block's kind, or "name" or "connection" for those parts of a workbook.
    """

    locator: str
    text: str
    search_text: str
    kind: str = "paragraph"
    heading: str = ""
    bulk: bool = False
