"""What starts the pipeline. The analysers are imported only when there is work, to keep start-up quick."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from core import hooks
from core.models import Document, State, Workspace

NOTHING_TO_ANALYSE = Q(kind="archive") | Q(kind__in=["picture", "recording", "pdf"], passage_count=0)


@receiver([hooks.document_settled, hooks.document_retired])
def analyse_changed_files(document: Document, is_second_look: bool = False, **_: Any) -> None:
    from offboarding.analysis.jobs import file_queue, whole_queue
    from offboarding.analysis.roles import keep_back_if_personal

    if document.workspace.kind != Workspace.Kind.HANDOVER:
        return
    keep_back_if_personal(document)
    current = document.workspace.documents.filter(state=State.CURRENT)
    with_text = current.filter(stage=Document.Stage.READ).exclude(NOTHING_TO_ANALYSE)
    if with_text.filter(pk=document.pk).exists() and not (is_second_look and document.kind == "picture"):
        file_queue(document)
    elif not is_second_look:
        whole_queue(document.workspace)
    # Pictures are analysed together after the last, or each would set off the comparison of all the files.
    if not current.filter(awaits=Document.Awaits.OCR).exists():
        for picture in with_text.filter(kind="picture", analysis=None):
            file_queue(picture)
