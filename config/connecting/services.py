from dataclasses import replace

from django.conf import settings
from django.db import transaction

from core.access import Member
from core.audit import audit
from core.credentials.connection import Connection, connection_save, consent_record, site_connection
from core.credentials.models import Consent, SavedConnection
from core.engines import ENGINES
from core.errors import Problem
from core.live import announce
from core.llm import check_context, check_engine
from core.models import Workspace
from offboarding.analysis.jobs import analysis_restart


def model_connect(connection: Connection) -> str:
    """Saves it only if it passes the doctor's checks, and says what answered. They send nobody's words."""
    if settings.ENGINE_IS_FIXED:
        raise Problem("The server's environment chooses the engine, so it cannot be changed here.")
    on_trial = replace(connection, is_on_trial=True)
    answered = check_engine(on_trial)
    if cut := check_context(on_trial):
        raise Problem(f"{cut} Lower the context here, or raise the server's (on Ollama, OLLAMA_CONTEXT_LENGTH).")
    connection_save(connection)
    return answered


def model_disconnect() -> None:
    """The key goes, and every consent. A job that is using the model starts again on the local engine."""
    SavedConnection.objects.all().delete()


def model_on_offer(workspace: Workspace) -> Connection | None:
    """The site's model, where only the manager's consent stands between the workspace and it."""
    if workspace.local_only or workspace.archived_at or workspace.connection:
        return None
    return connection if (connection := site_connection()).saved_as else None


def has_answered(workspace: Workspace) -> bool:
    return Consent.objects.filter(workspace=workspace).exists()


@transaction.atomic
def offer_answer(*, member: Member, shown: str, agrees: bool, analyse_again: bool) -> None:
    """`shown` is the id of the connection that the manager read about."""
    workspace, connection = member.workspace, model_on_offer(member.workspace)
    if connection is None or str(connection.saved_as) != shown:
        raise Problem("The site's model has changed since that page was opened, so nothing was agreed. Reload it.")
    consent_record(workspace_id=workspace.pk, connection=connection, is_given=agrees)
    audit(member, "agreed to use" if agrees else "declined to use", ENGINES[connection.engine].label)
    if agrees and analyse_again and workspace.kind == Workspace.Kind.HANDOVER and workspace.documents.exists():
        analysis_restart(workspace)
        audit(member, "analysed the files again")
    announce(workspace, "members")
