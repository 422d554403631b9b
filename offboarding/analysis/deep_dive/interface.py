"""What one pass over a file is given, and what it gives back."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

from core.documents.anchors import Anchors
from core.models import Document
from core.readers.types import Reading
from offboarding.analysis.types import Draft, Report
from offboarding.findings.types import FileAudit

Focus = Literal["workings", "fragile", "unexplained"]


@dataclass(frozen=True)
class File:
    document: Document
    reading: Reading
    audit: FileAudit
    anchors: Anchors
    findings: list[Draft]  # Those that raise a question, the weightiest first.
    is_current: bool = True  # As far as is known yet.


@dataclass(frozen=True)
class Pass:
    """The state of a deep dive after a pass: its whole report, and the questions that this pass added."""

    report: Report = field(default_factory=Report)
    drafts: list[Draft] = field(default_factory=list)
    note: str = ""
    engine: str = ""  # Where it is not the workspace's.


class DeepDiver(Protocol):
    def __call__(self, file: File, focus: tuple[Focus, ...], report: Report, asked: list[Draft]) -> Pass: ...


class Planner(Protocol):
    def __call__(self, file: File) -> list[tuple[Focus, ...]]:
        """What each pass over the file is to look at."""
