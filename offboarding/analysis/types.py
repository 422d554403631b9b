"""What the pipeline's steps hand to each other, whichever engine made it."""

from collections.abc import Callable, Iterator
from typing import Self

from pydantic import BaseModel, Field

from core.documents.anchors import Anchors
from core.evidence import Evidence
from core.evidence.trust import Claim, Label
from offboarding.findings import kinds
from offboarding.findings.types import Finding, Need

KINDS_IN_WORDS = {
    "table": "data file",
    "pdf": "document",
    "text": "document",
    "slides": "slide deck",
    "code": "script",
    "mail": "message",
    "unknown": "file",
    "": "file",
}


def is_fragile(finding: Finding) -> bool:
    """Whether it is something that may go wrong, as against something that only wants explaining."""
    return finding.need not in ("reason", "steps") or kinds.of(finding.kind).is_fragile


def kind_in_words(kind: str) -> str:
    return KINDS_IN_WORDS.get(kind, kind)


class Statement(Claim):
    """`finding` is the fingerprint of the finding, and so of the question, that the statement reports."""

    finding: str = ""

    @classmethod
    def of(cls, claim: Claim, finding: str = "") -> Self:
        return cls(**dict(claim), finding=finding)

    @classmethod
    def of_finding(cls, finding: Finding, anchors: Anchors) -> Self:
        make = Claim.inferred if kinds.of(finding.kind).is_inferred else Claim.stated
        return cls.of(make(finding.summary, anchors.evidence(finding.evidence[:3])), finding.fingerprint)


class Sections(BaseModel):
    """Lists of statements, each field with a title."""

    @property
    def sections(self) -> list[tuple[str, list[Statement]]]:
        fields = type(self).model_fields
        return [(str(field.title), getattr(self, name)) for name, field in fields.items() if getattr(self, name)]

    def statements(self) -> Iterator[Statement]:
        return (statement for _, statements in self.sections for statement in statements)

    def passage_ids(self) -> list[int]:
        return sorted({item.passage for statement in self.statements() for item in statement.evidence})

    def joined(self, other: Self) -> Self:
        """Both, without saying anything twice."""
        merged = {name: {s.text: s for s in [*ours, *getattr(other, name)]} for name, ours in self}
        return type(self)(**{name: list(by_text.values()) for name, by_text in merged.items()})

    def without(self, unwanted: Callable[[Statement], bool]) -> Self:
        return type(self)(**{name: [s for s in statements if not unwanted(s)] for name, statements in self})

    def as_text(self) -> str:
        return "\n".join(
            "\n".join([f"{title}:", *(f"- {s.text} [{Label(s.label).label}]" for s in statements)])
            for title, statements in self.sections
        )


class Report(Sections):
    """What a deep dive found in one file. Each pass's report includes what still stands of the one before."""

    purpose: list[Statement] = Field([], title="What it is for")
    workings: list[Statement] = Field([], title="How it works")
    fragile: list[Statement] = Field([], title="What is fragile")
    unexplained: list[Statement] = Field([], title="What only its author would know")


class Narrative(Sections):
    """The whole job, as the files show it."""

    outline: list[Statement] = Field([], title="The job in outline")
    flow: list[Statement] = Field([], title="How the work flows")
    rhythm: list[Statement] = Field([], title="When things happen")
    dependencies: list[Statement] = Field([], title="Who and what it depends on")
    risks: list[Statement] = Field([], title="Where it could go wrong")


class Draft(BaseModel):
    """A question on its way to the ledger."""

    fingerprint: str
    text: str
    other_wordings: list[str] = []
    kind: str
    subject: str
    value: str = ""
    context: str = ""
    need: Need = "reason"
    stake: float
    evidence: list[Evidence]
    document: int | None = None  # Set for a question from one file's deep dive.

    @classmethod
    def of_finding(cls, finding: Finding, anchors: Anchors) -> Self:
        leaver = anchors.workspace.handover.leaver_name
        is_themself = bool(finding.without_the_name) and finding.value in (leaver, *leaver.split())
        return cls(
            fingerprint=finding.fingerprint,
            text=finding.without_the_name if is_themself else finding.question,
            other_wordings=[] if is_themself else finding.other_wordings,
            kind=finding.kind,
            subject=finding.subject,
            value="" if is_themself else finding.value,
            context=finding.summary,
            need=finding.need,
            stake=finding.stake,
            evidence=anchors.evidence(finding.evidence[:8]),
        )

    @property
    def file(self) -> str:
        return self.evidence[0].file if self.evidence else ""
