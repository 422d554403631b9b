"""How far analysis has got."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.db.models import Count, Q

from core.models import Document, FileRole, State, Workspace
from offboarding.analysis.models import Analysis, FileAnalysis
from offboarding.analysis.results import analysis_of
from offboarding.findings.file_names import EXTENSIONS

# A program is no failure, and trying again would not help. A broken workbook is one.
NAMED_AS_TEXT = rf"\.({'|'.join(EXTENSIONS)})$"
NO_TEXT = Q(stage=Document.Stage.FAILED, kind="unknown") & ~Q(path__iregex=NAMED_AS_TEXT)
WORDLESS = Q(stage=Document.Stage.READ, passage_count=0) & (Q(kind="picture") | Q(kind="recording", awaits=""))
UNREADABLE = (NO_TEXT | WORDLESS) & ~Q(role=FileRole.PERSONAL)
FAILED = (Q(stage=Document.Stage.FAILED) & ~NO_TEXT) | Q(analysis__stage=FileAnalysis.Stage.FAILED)


def files_are_pending(workspace: Workspace) -> bool:
    current = workspace.documents.filter(state=State.CURRENT)
    unread = current.filter(stage__in=[Document.Stage.WAITING, Document.Stage.READING])
    return unread.exists() or current.filter(analysis__stage__in=FileAnalysis.UNDER_WAY).exists()


def is_analysing(workspace: Workspace) -> bool:
    """Whether the backlog is about to change."""
    running = Analysis.objects.filter(workspace=workspace).exclude(
        stage__in=[Analysis.Stage.DONE, Analysis.Stage.FAILED]
    )
    return running.exists() or files_are_pending(workspace)


class Step(NamedTuple):
    label: str
    state: Literal["done", "working", "ahead"]


@dataclass(frozen=True)
class Progress:
    files: int
    read: int  # With those that could not be.
    finished: int
    failed: int
    analysis: Analysis | None

    @property
    def stage(self) -> str:
        return self.analysis.stage if self.analysis and self.finished == self.files else Analysis.Stage.FILES

    @property
    def is_done(self) -> bool:
        return self.stage == Analysis.Stage.DONE

    @property
    def error(self) -> str:
        return self.analysis.error if self.analysis and self.stage == Analysis.Stage.FAILED else ""

    @property
    def steps(self) -> list[Step]:
        stages = Analysis.Stage
        counts = (("Reading", self.read), ("Deep dives", self.finished))
        steps = [Step(f"{label}: {n} of {self.files}", "done" if n == self.files else "working") for label, n in counts]
        reached = stages.values.index(self.stage)
        for stage in (stages.GATHERING, stages.COMPARING, stages.RECONCILING):
            own = stages.values.index(stage)
            passed = own < reached and not self.error
            steps.append(Step(str(stage.label), "working" if own == reached else "done" if passed else "ahead"))
        return steps


def progress_of(workspace: Workspace) -> Progress:
    unread = Q(stage__in=[Document.Stage.WAITING, Document.Stage.READING])
    counts = workspace.documents.filter(state=State.CURRENT).aggregate(
        files=Count("pk"),
        unread=Count("pk", filter=unread),
        under_way=Count("pk", filter=unread | Q(analysis__stage__in=FileAnalysis.UNDER_WAY)),
        failed=Count("pk", filter=FAILED),
    )
    files = counts["files"]
    return Progress(
        files, files - counts["unread"], files - counts["under_way"], counts["failed"], analysis_of(workspace)
    )


class FileState(NamedTuple):
    label: str
    tone: Literal["working", "good", "warn", "bad", ""]
    notes: list[str]
    retry_route: str = ""


def file_state(document: Document) -> FileState:
    """A file's named stage, from reading to the end of its deep dive."""
    analysis: FileAnalysis | None = getattr(document, "analysis", None)
    notes = list(document.notes)
    is_of_no_kind = document.kind == "unknown" and not re.search(NAMED_AS_TEXT, document.path, re.IGNORECASE)
    if document.stage == Document.Stage.FAILED and is_of_no_kind:
        return FileState("Not read", "", notes)
    if document.stage == Document.Stage.FAILED:
        return FileState(document.get_stage_display(), "bad", notes, "documents:retry")
    if document.copy_of:
        return FileState("A copy", "", [f"The same as {document.copy_of.path}, so it is read only once."])
    if document.awaits:
        return FileState(document.get_awaits_display(), "working", notes)
    if document.kind in ("picture", "recording") and document.is_settled and not document.passage_count:
        return FileState("No text", "", notes)
    if analysis is None:
        tone: Literal["working", ""] = "working" if document.stage == Document.Stage.READING else ""
        unpacked = document.kind == "archive"
        return FileState("Unpacked" if unpacked else document.get_stage_display(), tone, notes)
    if analysis.stage == FileAnalysis.Stage.FAILED:
        return FileState(analysis.get_stage_display(), "bad", [analysis.error, *notes], "pipeline:retry-file")
    if analysis.stage == FileAnalysis.Stage.DIVING:
        return FileState(f"Deep dive, pass {analysis.pass_number} of {analysis.pass_count}", "working", notes)
    if analysis.stage != FileAnalysis.Stage.DONE:
        return FileState(analysis.get_stage_display(), "working" if analysis.stage == "auditing" else "", notes)
    return FileState("Partly read", "warn", notes) if notes else FileState("Analysed", "good", notes)
