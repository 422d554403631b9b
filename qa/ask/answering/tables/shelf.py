"""Which tables a question may be about. The files that were opened last stay in memory."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain

from core.access import Member, visible_documents
from core.documents.storage import reading_of
from core.errors import Problem
from core.language.composing import shortened
from core.models import Document
from core.readers.locators import parse_cells
from core.readers.types import Reading
from core.tables import Table, tables_of
from qa.ask.answering.finding import Found

FILES_OPENED = 6
TABLES_TRIED = 7
TABLES_OF_ONE_FILE = 3
FILES_KEPT = 12


@dataclass(frozen=True, eq=False)
class Shelved:
    """The `number`th table of a file."""

    document: Document
    reading: Reading
    number: int
    table: Table

    @cached_property
    def context(self) -> str:
        """The words that the whole table stands under."""
        table = self.table
        return " ".join([self.document.path, table.sheet, table.title, table.columns[table.label].name])

    @property
    def key(self) -> str:
        return f"{self.document.pk}-{self.number}"

    @property
    def name(self) -> str:
        part = self.table.sheet or self.table.title
        is_implied = len(self.reading.sheets) == 1 or not part
        return self.document.name if is_implied else f"{self.document.name}, {shortened(part, 40)}"

    @property
    def label(self) -> str:
        return f"{self.document.name}, {self.table.place}"


def tables_in(document: Document) -> list[Shelved]:
    try:
        return _opened(document, document.workspace_id, document.sha256)
    except Problem:  # Its reading is missing from the store. Its passages can still be quoted.
        return []


@lru_cache(maxsize=FILES_KEPT)
def _opened(document: Document, *identity: object) -> list[Shelved]:
    reading = reading_of(document)
    return [Shelved(document, reading, number, table) for number, table in enumerate(tables_of(reading))]


def tables_for(member: Member, found: Found) -> list[Shelved]:
    """Those whose rows search found, or whose file, sheet and headings have the question's words."""
    asked = found.asked
    rows = [hit for hit in found.hits if hit.kind in ("row", "column headings") and hit.file not in found.replaced]
    ids = list(dict.fromkeys(hit.document_id for hit in rows))
    documents = visible_documents(member).filter(pk__in=ids)
    nearest = sorted(documents, key=lambda each: ids.index(each.pk) - 20 * asked.coverage(each.path))[:FILES_OPENED]
    places = [(hit, parse_cells(hit.locator)) for hit in rows]

    @cache
    def promise(shelved: Shelved) -> float:
        table, whole = shelved.table, parse_cells(shelved.table.place)
        own = [
            hit.text
            for hit, at in places
            if hit.document_id == shelved.document.pk
            if (
                at[0] == whole[0] and whole[1].holds(at[1].top, at[1].left)
                if at and whole
                else hit.text in table.written.values()
            )
        ]
        names = " ".join(column.name for column in table.columns.values())
        return asked.coverage(" ".join([shelved.context, names, *own[:3]])) + 0.1 * bool(own)

    best = (sorted(tables_in(document), key=promise, reverse=True)[:TABLES_OF_ONE_FILE] for document in nearest)
    return sorted(chain.from_iterable(best), key=promise, reverse=True)[:TABLES_TRIED]
