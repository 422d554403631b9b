"""A passage cut into the smallest pieces that can answer alone: sentences, a row, a line of code with its comment."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from core.evidence import Evidence, cite
from core.language.quotes import squeeze
from core.language.sentences import sentence_bounds
from core.models import Passage
from core.readers.locators import parse_cells, parse_span, span_locator
from core.readers.rows import RowField, split_row

WORDY_CELL = 6

_WORDY_COMMENT = re.compile(r"(?:^|\s)(?:#|--|//)(?: +\S+){4}")
_COMMENT = re.compile(r"\s*(?:#|--|//|'|/?\*|\"\"\"|rem\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Statement:
    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def is_row(self) -> bool:
        return self.passage.kind == "row"

    @property
    def is_code(self) -> bool:
        return self.passage.kind == "code"

    @property
    def is_wordy(self) -> bool:
        """Whether it is worth reading as text. A row is only if a cell holds a sentence."""
        return not self.is_row or any(len(field.value.split()) >= WORDY_CELL for field in self.fields)

    @property
    def is_remark(self) -> bool:
        return self.passage.kind == "comment" or (self.is_code and bool(_WORDY_COMMENT.search(self.text)))

    @cached_property
    def fields(self) -> list[RowField]:
        return split_row(self.text) if self.is_row else []

    @cached_property
    def wording(self) -> str:
        """As near to prose as it gets, which is what the models know."""
        if self.is_row:
            return ", ".join(f"{field.label}: {field.value}".strip(": ") for field in self.fields)
        return squeeze(self.text.replace("_", " ") if self.is_code else self.text)

    @property
    def evidence(self) -> list[Evidence]:
        found = cite(self.passage, self.text, self._lines())
        return [found] if found else []

    def _lines(self) -> str:
        """The statement's own lines, where its passage is a run of lines."""
        span = parse_span(self.passage.locator)
        if not span or span[1] != "line" or self.passage.text.count("\n") != span[3] - span[2]:
            return ""
        first = span[2] + self.passage.text.count("\n", 0, self.start)
        return span_locator("line", first, first + self.text.count("\n"), span[0])


def statements_of(passage: Passage) -> list[Statement]:
    if passage.kind == "row":
        bounds = [line.span() for line in re.finditer(r".+", passage.text)]
    elif passage.kind == "code":
        bounds = _code_bounds(passage.text)
    else:
        bounds = sentence_bounds(passage.text)
    return [Statement(passage, start, end) for start, end in bounds]


def context_of(passage: Passage) -> str:
    """What a reader of the passage would know from where it stands."""
    if passage.is_spoken:
        return passage.heading
    name = re.sub(r"[_\s]+", " ", PurePosixPath(passage.file).stem)
    if passage.kind == "code":
        name += " database query" if passage.file.lower().endswith(".sql") else " script"
    cells = parse_cells(passage.locator)
    return ", ".join(dict.fromkeys(part for part in (name, cells[0] if cells else "", passage.heading) if part))


def _code_bounds(text: str) -> list[tuple[int, int]]:
    bounds: list[tuple[int, int]] = []
    after_comment = False
    for line in re.finditer(r"\S.*", text):
        adjoins = bool(bounds) and text.count("\n", bounds[-1][1], line.start()) == 1
        if after_comment and adjoins and line.end() - bounds[-1][0] < 300:
            bounds[-1] = (bounds[-1][0], line.end())
        else:
            bounds.append(line.span())
        after_comment = bool(_COMMENT.match(line[0])) and not line[0].endswith(".")
    return bounds
