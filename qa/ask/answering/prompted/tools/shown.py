"""What every tool takes and gives, and the ways by which it reaches a file or shows a passage."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet
from pydantic import BaseModel, field_validator

from core.access import Member, visible_documents, visible_passages
from core.errors import Problem
from core.evidence import Evidence
from core.evidence.corrections import Corrections
from core.llm import Item, Material, passage_id
from core.llm.plain_text import without_unstorable
from core.models import Document, Passage
from qa.ask.answering.versions import superseded_files


class Arguments(BaseModel):
    @field_validator("*")
    @classmethod
    def _storable(cls, value: Any) -> Any:
        return without_unstorable(value) if isinstance(value, str) else value

    def doing(self, member: Member) -> str:
        """A few words for the person who is waiting."""
        raise NotImplementedError


@dataclass(frozen=True)
class Calculation:
    """A figure that no file holds. `working` is written by code, from what was run and what came of it."""

    working: str
    evidence: list[Evidence]
    is_what_if: bool = False


@dataclass(frozen=True)
class Shown:
    """`passages` may be quoted. Whatever is made from the materials must be hidden when any of them is."""

    materials: list[Material]
    passages: list[Passage] = field(default_factory=list)
    calculation: Calculation | None = None

    def __add__(self, other: "Shown") -> "Shown":
        calculation = self.calculation or other.calculation
        return Shown(self.materials + other.materials, self.passages + other.passages, calculation)


def passages_shown(member: Member, title: str, passages: Iterable[Passage], *, numbered: bool = False) -> Shown:
    """Each behind its corrections, and marked where a later file has taken its file's place."""
    corrections, replaced = Corrections(member), superseded_files(member, "")
    passages = corrections.ahead_of(list(passages))
    items = [
        Item.of_passage(
            passage,
            n=passage.ordinal if numbered and passage.document_id else "",
            superseded_by=replaced.get(passage.file, ""),
            corrected_by=" ".join(passage_id(words) for _, words in corrections.to(passage)),
        )
        for passage in passages
    ]
    return Shown([Material(title, items)], passages)


def passages_of(member: Member, document: Document) -> QuerySet[Passage]:
    return visible_passages(member).filter(document=document).defer("embedding").order_by("ordinal", "pk")


def file_named(member: Member, path: str) -> Document:
    """By its path, or by its name if only one has it. A hidden file gets the same answer as a missing one."""
    documents = visible_documents(member)
    found = list(documents.filter(path=path)) or list(documents.filter(path__iendswith=f"/{path}")[:2])
    if len(found) != 1 or not passages_of(member, document := found[0].copy_of or found[0]).exists():
        raise Problem("No readable file has that path. List the files to see their paths.")
    return document
