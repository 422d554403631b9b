"""Passages with their neighbours. One line of a file says little to a reader, or to a model, by itself."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from pathlib import PurePosixPath

from django.db.models import Q, QuerySet

from core.language.sentences import sentence_bounds
from core.models import Passage
from core.readers.locators import parse_cells
from core.readers.rows import split_row

CHUNK = 700
NEIGHBOURS = 8
SIGNPOSTS = ("heading", "column headings")  # They lead to an answer but never are one.

Part = tuple[Passage, int, int]  # A stretch of a passage's text.


@dataclass(frozen=True)
class Chunk:
    """A run of one section's passages, a row of a sheet, or what a person said."""

    passages: tuple[Passage, ...]

    @property
    def first(self) -> Passage:
        return self.passages[0]

    @property
    def has_steps(self) -> bool:
        return any(passage.kind in ("list item", "code") for passage in self.passages)

    @cached_property
    def text(self) -> str:
        return "\n".join(passage.text for passage in self.passages)

    @cached_property
    def context(self) -> str:
        """What a reader would know from where it stands: its file and headings, or the question that it answers."""
        first = self.first
        if first.is_spoken:
            return first.heading
        above = first.search_text.partition(first.text)[0].splitlines() if first.text else []
        name = re.sub(r"[-_\s]+", " ", " ".join(PurePosixPath(first.file).with_suffix("").parts[-2:]))
        return ", ".join(dict.fromkeys(filter(None, [name, *above, first.heading])))[-300:]

    @cached_property
    def wording(self) -> str:
        """As near to prose as it gets, which is what the models know."""
        return f"{self.context}: {self.words(0, len(self.text))}"

    @cached_property
    def statements(self) -> list[tuple[int, int]]:
        """The smallest stretches that can answer alone: sentences, rows, and lines of code."""
        found = []
        for passage, offset in self._offsets():
            by_line = passage.kind in ("row", "code", "output")
            bounds = (
                [m.span() for m in re.finditer(r"\S.*", passage.text)] if by_line else sentence_bounds(passage.text)
            )
            found += [(offset + start, offset + end) for start, end in bounds]
        return found

    def parts(self, start: int, end: int) -> list[Part]:
        cut = ((p, max(start - offset, 0), min(end - offset, len(p.text))) for p, offset in self._offsets())
        return [(passage, first, last) for passage, first, last in cut if first < last]

    def words(self, start: int, end: int) -> str:
        """That stretch, with any row's formulas left out."""
        texts = ((passage, passage.text[first:last]) for passage, first, last in self.parts(start, end))
        return "\n".join(_row_in_words(text) if passage.kind == "row" else text for passage, text in texts)

    def _offsets(self) -> Iterator[tuple[Passage, int]]:
        offset = 0
        for passage in self.passages:
            yield passage, offset
            offset += len(passage.text) + 1


def chunks_around(hits: Sequence[Passage], among: QuerySet[Passage]) -> list[Chunk]:
    """A chunk for each hit that no earlier chunk took in, in the hits' order."""
    spans = (
        Q(document=hit.document_id, ordinal__range=(hit.ordinal - NEIGHBOURS, hit.ordinal + NEIGHBOURS))
        for hit in hits
        if not _stands_alone(hit)
    )
    near = among.filter(reduce(or_, spans, Q(pk__in=[]))).defer("embedding")
    return chunks_among(hits, near)


def chunks_among(hits: Sequence[Passage], passages: Iterable[Passage]) -> list[Chunk]:
    free = {(passage.document_id, passage.ordinal): passage for passage in passages if not _stands_alone(passage)}
    chunks = []
    for hit in hits:
        if _stands_alone(hit):
            chunks += [Chunk((hit,))] * (hit.kind not in SIGNPOSTS)
        elif first := free.pop((hit.document_id, hit.ordinal + (hit.kind in SIGNPOSTS)), None):
            chunks += [_grown(first, free)] * (first.kind not in SIGNPOSTS)
    return chunks


def _grown(hit: Passage, free: dict[tuple[int | None, int], Passage]) -> Chunk:
    run, size, open_ends = [hit], len(hit.text), [1, -1]
    while open_ends:
        step = open_ends.pop(0)
        place = (hit.document_id, run[-(step > 0)].ordinal + step)
        beside = free.get(place)
        if beside and beside.kind != "heading" and beside.heading == hit.heading and size + len(beside.text) <= CHUNK:
            run.insert(len(run) if step > 0 else 0, free.pop(place))
            size += len(beside.text)
            open_ends.append(step)
    return Chunk(tuple(run))


def _stands_alone(passage: Passage) -> bool:
    return not passage.document_id or (passage.kind != "paragraph" and parse_cells(passage.locator) is not None)


def _row_in_words(text: str) -> str:
    return " · ".join(f"{field.label}: {field.value}".strip(": ") for field in split_row(text))
