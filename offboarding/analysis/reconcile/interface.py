"""What reconciling is given, and the verdict that it gives on each question."""

from dataclasses import dataclass, field
from typing import Protocol

from core.evidence import Evidence
from core.models import Workspace
from offboarding.analysis.types import Draft
from offboarding.findings.worth import Worth
from qa.models import Priority, Status


@dataclass(frozen=True)
class Backlog:
    workspace: Workspace
    drafts: list[Draft]  # To be judged, the weightiest first.
    settled: list[Draft]  # In people's hands. They get no verdict, but others may be merged into them.
    explained: dict[str, Evidence]  # By fingerprint: what the analysers take to be the answer.
    superseded: list[str] = field(default_factory=list)  # Files that can answer nothing.
    worth: dict[str, Worth] = field(default_factory=dict)  # Of the analysers' findings, by fingerprint.


@dataclass(frozen=True)
class Verdict:
    status: Status
    priority: Priority
    stake: float
    reason: str
    into: str = ""  # The fingerprint of the question that it duplicates.
    answer: str = ""
    answer_evidence: list[Evidence] = field(default_factory=list)


class Reconciler(Protocol):
    def __call__(self, backlog: Backlog) -> dict[str, Verdict]: ...
