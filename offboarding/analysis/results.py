"""What analysis has found, for the pages and the package to read."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from core.models import Document, State, Workspace
from offboarding.analysis.models import CONSULTED, Analysis, DeepDive, StoredFinding
from offboarding.analysis.types import Narrative, Report
from qa.models.questions import ANSWERED


class FileReport(NamedTuple):
    document: Document
    report: Report
    engine: str


def analysis_of(workspace: Workspace) -> Analysis | None:
    return Analysis.objects.defer("corpus").filter(workspace=workspace).first()


def findings_of(workspace: Workspace) -> QuerySet[StoredFinding]:
    return workspace.findings.filter(Q(document=None) | Q(document__state=State.CURRENT))


def narrative_of(workspace: Workspace) -> Narrative:
    """Without statements of a gap that has since been closed."""
    analysis, closed = analysis_of(workspace), closed_gaps(workspace)
    return Narrative.model_validate(analysis.narrative if analysis else {}).without(lambda s: s.finding in closed)


def reports_of(workspace: Workspace, documents: Iterable[Document] | None = None) -> list[FileReport]:
    """The latest reports on current work and references, without gaps that have since been closed."""
    closed = closed_gaps(workspace)
    dives = DeepDive.objects.filter(document__workspace=workspace).select_related("document").defer("drafts")
    if documents is None:
        dives = dives.filter(document__state=State.CURRENT).filter(document__role__in=CONSULTED)
    else:
        dives = dives.filter(document__in=documents)
    latest = {dive.document_id: dive for dive in dives.order_by("document__path", "number")}
    return [
        FileReport(
            dive.document, Report.model_validate(dive.report).without(lambda s: s.finding in closed), dive.engine
        )
        for dive in latest.values()
    ]


def closed_gaps(workspace: Workspace) -> set[str]:
    """Fingerprints of findings said to have no explanation, which a file or a person has now given."""
    answered = Q(status__in=ANSWERED) | Q(merged_into__status__in=ANSWERED)
    asked = workspace.questions.filter(answered, need__in=["reason", "steps", "override", "conflict"])
    explained = workspace.findings.exclude(explained_by=[]).values_list("fingerprint", flat=True)
    return {*asked.values_list("fingerprint", flat=True), *explained} - {""}
