"""Numbered citations, for one page or one export, showing only what its reader may see."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlencode

from core import evidence as proofs
from core.access import Member, hidden_passage_ids
from core.evidence import Evidence
from core.pages import address


@dataclass(frozen=True)
class Citation:
    number: int
    evidence: Evidence
    workspace_id: Any

    @property
    def source(self) -> str:
        return self.evidence.file if self.evidence.spoken else PurePosixPath(self.evidence.file).name

    @cached_property
    def place(self) -> str:
        return f"{self.source}, {self.evidence.locator}"

    @property
    def url(self) -> str:
        evidence = self.evidence
        span = {"from": evidence.start, "to": evidence.start + len(evidence.quote), "at": evidence.locator}
        return f"{address('viewer:passage', self.workspace_id, evidence.passage)}?{urlencode(span)}"


class Citations:
    """Numbers evidence in order of first use. A repeat gets its earlier number. It costs one query in all."""

    def __init__(self, member: Member, hidden: set[int] | None = None) -> None:
        """`hidden` spares the query, where the caller already has `hidden_passage_ids`."""
        self.member = member
        if hidden is not None:
            self._hidden = hidden
        self._numbered: dict[Evidence, Citation] = {}

    @cached_property
    def _hidden(self) -> set[int]:
        return hidden_passage_ids(self.member)

    def visible(self, evidence: Iterable[Any]) -> list[Evidence]:
        return [item for item in proofs.distinct(proofs.load(evidence)) if item.passage not in self._hidden]

    def number(self, evidence: Iterable[Any]) -> list[Citation]:
        return [
            self._numbered.setdefault(item, Citation(len(self._numbered) + 1, item, self.member.workspace.pk))
            for item in self.visible(evidence)
        ]

    @property
    def used(self) -> list[Citation]:
        return list(self._numbered.values())
