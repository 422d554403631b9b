"""What starts the pipeline. The analysers are imported only when there is work, to keep start-up quick."""

from typing import Any

from django.dispatch import receiver

from core import hooks
from core.models import Document, State, Workspace


@receiver([hooks.document_settled, hooks.document_retired])
def analyse_changed_files(document: Document, **_: Any) -> None:
    from offboarding.analysis.jobs import file_queue, whole_queue
    from offboarding.analysis.roles import keep_back_if_personal

    if document.workspace.kind != Workspace.Kind.HANDOVER:
        return
    keep_back_if_personal(document)
    if document.state == State.CURRENT and document.stage == Document.Stage.READ and document.kind != "archive":
        file_queue(document)
    else:
        whole_queue(document.workspace)
