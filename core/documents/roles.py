"""What a file is to the job. One that is personal stays with the team, in every version."""

from django.db import transaction

from core.live import announce
from core.models import Audience, Document, FileRole, Passage


@transaction.atomic
def role_set(document: Document, role: str, *, reason: str = "", by: str = "") -> None:
    versions = Document.objects.filter(workspace_id=document.workspace_id, path=document.path)
    if FileRole.PERSONAL in (role, document.role):
        audience = Audience.SEALED if role == FileRole.PERSONAL else Audience.EVERYONE
        Passage.objects.filter(document__in=versions).update(audience=audience)
    versions.update(role=role, role_reason=reason, role_by=by)
    document.role, document.role_reason, document.role_by = role, reason, by
    announce(document.workspace_id, "files")
