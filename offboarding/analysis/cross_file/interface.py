"""What cross-file analysis is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from core.documents.anchors import Anchors
from core.models import Workspace
from offboarding.analysis.types import Draft, Narrative, Report
from offboarding.findings.across import Comparison
from offboarding.findings.types import FileAudit


class Studied(NamedTuple):
    """One file's entry in the corpus."""

    audit: FileAudit
    report: Report
    drafts: list[Draft]

    def as_text(self) -> str:
        return f"{self.audit.name}\n{self.report.as_text()}"


@dataclass(frozen=True)
class Corpus:
    workspace: Workspace
    files: list[Studied]  # Without superseded versions.
    comparison: Comparison
    findings: list[Draft]  # The comparison's findings, as questions.
    anchors: Anchors
    references: Sequence[Studied] = ()  # Consulted, and not kept up, by the leaver.


class Overview(NamedTuple):
    narrative: Narrative
    drafts: list[Draft]


class CrossAnalyst(Protocol):
    def __call__(self, corpus: Corpus) -> Overview: ...
