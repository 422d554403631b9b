"""A row as one file suggests it. Plain values, with no ORM."""

import re
from hashlib import sha256

from pydantic import BaseModel

from core.language.composing import LIST_MARK, capitalised
from core.language.quotes import Quote, squeeze
from core.language.recurrence import Recurrence
from core.language.terms import terms

NUMBERING = re.compile(
    r"(?:(?:step|section|part) \d+[.):]?|\d+(?:\.\d+)*[.):]|\d+(?:\.\d+)+|[A-Z][.)]|[IVX]+\.)\s+", re.I
)
WORDS_IN_A_TITLE = 12


class Note(BaseModel):
    field: str
    text: str = ""
    command: str = ""
    rule: Recurrence | None = None
    quote: Quote
    is_inferred: bool = False  # The quote suggests it, and does not say it.


class Sketch(BaseModel):
    kind: str
    title: str
    worth: float  # How likely it is to be a real part of the job. From about 0.3 it is shown.
    evidence: list[Quote]
    notes: list[Note] = []
    end: Quote | None = None  # The last words of the section that it heads.

    @property
    def fingerprint(self) -> str:
        return sha256(f"{self.kind} {' '.join(terms(self.title)) or self.title}".encode()).hexdigest()[:32]


def title_from(line: str) -> str:
    """A whole heading or label without its number, or nothing where it is too long to be a title."""
    line = LIST_MARK.sub("", squeeze(line))
    line = line[numbered.end() :] if (numbered := NUMBERING.match(line)) else line
    line = line.strip(" .:;,-–—*_")
    is_a_title = 0 < len(line.split()) <= WORDS_IN_A_TITLE and len(line) <= 120 and any(map(str.isalpha, line))
    return (capitalised(line) if line.split()[0].isalpha() else line) if is_a_title else ""
