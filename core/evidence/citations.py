"""Numbered citations, for one page or one export, showing only what its reader may see."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlencode

from core.evidence import Evidence
from core.evidence.sight import Sight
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
        span = {"from": evidence.start, "to": evidence.end, "at": evidence.locator}
        return f"{address('viewer:passage', self.workspace_id, evidence.passage)}?{urlencode(span)}"


class Citations:
    """Numbers evidence in order of first use. A repeat gets its earlier number."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self._numbered: dict[Evidence, Citation] = {}

    def number(self, evidence: Iterable[Any]) -> list[Citation]:
        return [
            self._numbered.setdefault(item, Citation(len(self._numbered) + 1, item, self.sight.member.workspace.pk))
            for item in self.sight.evidence(evidence)
        ]

    @property
    def used(self) -> list[Citation]:
        return list(self._numbered.values())
