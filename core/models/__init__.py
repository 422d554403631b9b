from core.models.activity import AuditEntry, ModelCall, Notification, RequestCount, Submission
from core.models.documents import Audience, Document, FileRole, Passage, State
from core.models.work import Event, Job, Stream, WorkerBeat
from core.models.workspaces import Invitation, Membership, Role, Workspace, name_of

__all__ = [
    "Audience",
    "AuditEntry",
    "Document",
    "Event",
    "FileRole",
    "Invitation",
    "Job",
    "Membership",
    "ModelCall",
    "Notification",
    "Passage",
    "RequestCount",
    "Role",
    "State",
    "Stream",
    "Submission",
    "WorkerBeat",
    "Workspace",
    "name_of",
]
