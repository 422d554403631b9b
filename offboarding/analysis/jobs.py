"""The pipeline's jobs, and the ways to start them."""

from django.db import transaction

from core.documents.intake import document_retry
from core.jobs import enqueue, job
from core.models import Document, FileRole, State, Workspace
from core.search import meaning
from core.search.indexing import embed_what_is_behind
from offboarding.analysis.deep_dive.prompted import NOT_STUDIED
from offboarding.analysis.models import Analysis, FileAnalysis
from offboarding.analysis.per_file import file_analyse, file_progress
from offboarding.analysis.progress import files_are_pending
from offboarding.analysis.whole import whole_analyse, whole_progress


@transaction.atomic
def file_queue(document: Document) -> None:
    FileAnalysis.objects.get_or_create(document=document)
    file_progress(document, FileAnalysis.Stage.WAITING, error="")
    enqueue(
        analyse_workbook if document.kind == "workbook" else analyse_file, document.workspace, document_id=document.pk
    )
    whole_queue(document.workspace)


@transaction.atomic
def whole_queue(workspace: Workspace) -> None:
    """Asked for after every change. The job does nothing until the last file has settled."""
    Analysis.objects.get_or_create(workspace=workspace)
    whole_progress(workspace, Analysis.Stage.FILES, error="")
    enqueue(analyse_whole, workspace, workspace_id=workspace.pk)


@transaction.atomic
def analysis_restart(workspace: Workspace) -> None:
    for document in workspace.documents.filter(state=State.CURRENT, analysis__isnull=False):
        file_queue(document)
    whole_queue(workspace)


@transaction.atomic
def analysis_retry(workspace: Workspace) -> None:
    """Everything that failed, at once: one wrong key fails every file."""
    for document in workspace.documents.filter(state=State.CURRENT, stage=Document.Stage.FAILED):
        document_retry(document)
    for document in workspace.documents.filter(state=State.CURRENT, analysis__stage=FileAnalysis.Stage.FAILED):
        file_queue(document)
    whole_queue(workspace)


def _file_failed(message: str, document_id: int) -> None:
    if document := Document.objects.filter(pk=document_id).first():
        file_progress(document, FileAnalysis.Stage.FAILED, error=message)
        whole_queue(document.workspace)


@job("analyse-file", "Analysing a file", rank=-5, on_failure=_file_failed)
def analyse_file(document_id: int) -> None:
    document = Document.objects.select_related("workspace").filter(pk=document_id, state=State.CURRENT).first()
    if document:
        file_analyse(document)
        whole_queue(document.workspace)


@job("analyse-workbook", "Analysing a workbook", rank=-6, on_failure=_file_failed)
def analyse_workbook(document_id: int) -> None:
    """The same work. It goes first because it takes longest, so the others finish within its time."""
    analyse_file.run(document_id)


def _whole_failed(message: str, workspace_id: str) -> None:
    if workspace := Workspace.objects.filter(pk=workspace_id).first():
        whole_progress(workspace, Analysis.Stage.FAILED, error=message)


@job("compare-files", "Comparing the files", rank=-1, on_failure=_whole_failed)
def analyse_whole(workspace_id: str) -> None:
    workspace = Workspace.objects.filter(pk=workspace_id).first()
    if workspace and not files_are_pending(workspace):
        whole_analyse(workspace)
        redo_with_encoders(workspace)  # In case they arrived in the middle of this run.
        _study_what_proved_current(workspace)


def _study_what_proved_current(workspace: Workspace) -> None:
    """Files that a model was spared for their names' sake."""
    current = workspace.documents.filter(state=State.CURRENT, role=FileRole.CURRENT).exclude(role_reason="")
    for document in current.filter(deep_dives__note=NOT_STUDIED, analysis__stage=FileAnalysis.Stage.DONE).distinct():
        file_queue(document)


def redo_with_encoders(workspace: Workspace) -> None:
    """Analyse again whatever had only word matching to go on."""
    if meaning.is_absent():
        return
    for document in workspace.documents.filter(state=State.CURRENT, analysis__words_only=True):
        file_queue(document)
    if Analysis.objects.filter(workspace=workspace, words_only=True).exists():
        whole_queue(workspace)


@transaction.atomic
def catch_up_with_encoders() -> None:
    """Once the local models have been downloaded."""
    embed_what_is_behind()
    for workspace in Workspace.objects.filter(analysis__isnull=False, archived_at=None):
        redo_with_encoders(workspace)
