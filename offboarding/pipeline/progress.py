"""How far analysis has got."""

from core.models import Document, State, Workspace
from offboarding.pipeline.models import Analysis, FileAnalysis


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
