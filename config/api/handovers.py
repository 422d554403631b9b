"""What an HR system does: start handovers, invite people, send files, and see whether the leaver can go."""

from collections import defaultdict
from datetime import date
from typing import Annotated
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from ninja import File, Form, Query, Router, UploadedFile
from pydantic import BaseModel, Field

from config.api.access import Request, reader, require_writer, writer
from config.api.shapes import Given, link
from core.access import TEAM, visible_documents, workspaces_of
from core.documents import intake
from core.errors import Problem
from core.models import Document, Membership, Role
from core.workspaces.invitations import invitation_create
from offboarding.handovers.access import handover_of
from offboarding.handovers.models import Handover
from offboarding.handovers.services import handover_create
from offboarding.interview.contradictions import blocking_count
from offboarding.overview.forms import HandoverForm
from offboarding.overview.stages import progress_of
from offboarding.transfer.readiness import Readiness

router = Router(tags=["Running a handover"])


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=500)
    offset: int = Field(0, ge=0, le=10**9)


class NewHandover(Given):
    leaver_name: str
    role_title: str
    last_day: date
    successor_starts: date | None = None
    local_only: bool = Field(False, description="No file or answer goes to a language model, or out through MCP.")


class HandoverSummary(BaseModel):
    id: UUID
    leaver_name: str
    role_title: str
    last_day: date
    successor_starts: date | None
    archived: bool
    your_roles: list[Role]
    url: str


class HandoverList(BaseModel):
    count: int
    items: list[HandoverSummary]


class NewInvitation(Given):
    role: Role


class InvitationLink(BaseModel):
    role: Role
    url: str = Field(description="It works once, and is not given again. Handover does not send it.")
    expires_in_days: int


class StoredFile(BaseModel):
    id: int
    path: str
    version: int
    stage: Document.Stage


class FileList(BaseModel):
    items: list[StoredFile]


class Obstacle(BaseModel):
    kind: str
    titles: list[str]


class Standing(BaseModel):
    ready: bool = Field(description="The job map has rows, and no obstacle is left.")
    obstacles: list[Obstacle]
    stage: str = Field(description="Files, Analysis, Interview, Review or Published.")
    next_step: str
    waiting_for: str
    days_left: int
    urgent_questions: int
    blocking_contradictions: int


@router.get("/handovers", response=HandoverList)
def list_handovers(request: Request, paging: Query[Paging]) -> HandoverList:
    """Those that you are in, archived ones too, the newest first."""
    mine = Handover.objects.filter(workspace__in=workspaces_of(request.auth.user))
    page = mine.order_by("-workspace__created_at", "pk")[paging.offset : paging.offset + paging.limit]
    return HandoverList(count=mine.count(), items=_summaries(request, page))


@router.post("/handovers", response={201: HandoverSummary})
def start_handover(request: Request, body: NewHandover) -> HandoverSummary:
    """You become its manager."""
    require_writer(request.auth)
    form = HandoverForm(body.model_dump())
    if not form.is_valid():
        raise Problem(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
    member = handover_create(user=request.auth.user, local_only=body.local_only, **form.cleaned_data)
    return read_handover(request, member.workspace.pk)


@router.get("/handovers/{uuid:handover_id}", response=HandoverSummary)
def read_handover(request: Request, handover_id: UUID) -> HandoverSummary:
    handover = handover_of(reader(request.auth, handover_id))
    return _summaries(request, Handover.objects.filter(pk=handover.pk))[0]


@router.post("/handovers/{uuid:handover_id}/invitations", response={201: InvitationLink})
def invite(request: Request, handover_id: UUID, body: NewInvitation) -> InvitationLink:
    """For a manager."""
    token = invitation_create(member=writer(request.auth, handover_id, Role.MANAGER), role=body.role.value)
    url = link(reverse("join", args=[token]))
    return InvitationLink(role=body.role, url=url, expires_in_days=settings.INVITATION_DAYS)


@router.get("/handovers/{uuid:handover_id}/files", response=FileList)
def list_files(request: Request, handover_id: UUID) -> FileList:
    return FileList(items=[_stored(each) for each in visible_documents(reader(request.auth, handover_id))])


@router.post("/handovers/{uuid:handover_id}/files", response={201: StoredFile})
def upload_file(
    request: Request, handover_id: UUID, file: File[UploadedFile], path: Annotated[str, Form()] = ""
) -> StoredFile:
    """For the team. It replaces a file of the same path, and is read in the background."""
    member, path = writer(request.auth, handover_id, *TEAM), path or file.name or ""
    intake.check_size(path, file.size or 0)
    if (document := intake.document_add(member=member, path=path, data=file.read())) is None:
        raise Problem(f"{path} was not added: it is a lock file, or another that a program keeps for itself.")
    return _stored(document)


@router.get("/handovers/{uuid:handover_id}/readiness", response=Standing)
def read_readiness(request: Request, handover_id: UUID) -> Standing:
    """For the team: can the leaver go, and what happens next?"""
    member = reader(request.auth, handover_id, *TEAM)
    handover, readiness = handover_of(member), Readiness(member)
    [progress] = progress_of(Handover.objects.filter(pk=handover.pk))
    return Standing(
        ready=bool(readiness.lines) and not readiness.obstacles,
        obstacles=[Obstacle(kind=kind, titles=titles) for kind, titles in readiness.obstacles],
        stage=progress.step.stage,
        next_step=progress.step.action,
        waiting_for=progress.step.waiting_for,
        days_left=handover.days_left,
        urgent_questions=progress.urgent,
        blocking_contradictions=blocking_count(handover),
    )


def _summaries(request: Request, handovers: QuerySet[Handover]) -> list[HandoverSummary]:
    rows, roles = list(handovers.select_related("workspace")), defaultdict(list)
    for held in Membership.objects.filter(user=request.auth.user, workspace__in=[row.pk for row in rows]):
        roles[held.workspace_id].append(Role(held.role))
    return [
        HandoverSummary(
            id=row.pk,
            leaver_name=row.leaver_name,
            role_title=row.role_title,
            last_day=row.last_day,
            successor_starts=row.successor_starts,
            archived=row.workspace.archived_at is not None,
            your_roles=sorted(roles[row.pk]),
            url=link(row.workspace.get_absolute_url()),
        )
        for row in rows
    ]


def _stored(document: Document) -> StoredFile:
    return StoredFile.model_validate(document, from_attributes=True)
