"""Work that a migration leaves for today's code, because it needs today's rules."""

from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from core.documents.erasure import erase_files
from core.documents.intake import document_retire
from core.jobs import job
from core.models import Job, State, Workspace
from offboarding.review.release import release_update


@job("rebuild-release", "Bringing a workspace up to date", rank=-40)
def rebuild_release(workspace_id: str) -> None:
    """The first release opened every answer on publication, and kept removed files."""
    if not (workspace := Workspace.objects.filter(pk=workspace_id).first()):
        return
    with transaction.atomic():
        for stray in workspace.documents.filter(container__state=State.WITHDRAWN).exclude(state=State.WITHDRAWN):
            document_retire(stray, State.WITHDRAWN)
        if workspace.kind == Workspace.Kind.HANDOVER:
            release_update(workspace)
    erase_files.run(workspace_id)


def finish_upgrade(**_: Any) -> None:
    """At once, so that no page comes from a site half upgraded. If this is cut short, a worker does the rest."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    for row in Job.objects.filter(handler=rebuild_release.name, status=Job.Status.QUEUED):
        rebuild_release.run(**row.arguments)
        row.delete()
