"""Creating workspaces, choosing who is in them, and ending them."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from core.access import Member
from core.audit import audit
from core.credentials.connection import consent_record, site_connection
from core.documents import storage
from core.errors import Problem
from core.jobs import enqueue, job
from core.live import announce
from core.models import Membership, Role, Stream, Workspace, name_of


@transaction.atomic
def workspace_create(*, user: User | None, name: str, kind: Workspace.Kind, local_only: bool = False) -> Member:
    """The creator is its manager. A command, which has no user, gets every role."""
    workspace = Workspace.objects.create(name=name[:300], kind=kind, local_only=local_only)
    Stream.objects.create(workspace=workspace)
    if (connection := site_connection()).saved_as:  # Its form, and every upload box, says where the files go.
        consent_record(workspace_id=workspace.pk, connection=connection, is_given=True)
    if user is None:
        return Member.system(workspace)
    Membership.objects.create(workspace=workspace, user=user, role=Role.MANAGER)
    member = Member(user, workspace, frozenset([Role.MANAGER]))
    audit(member, "created", workspace.name)
    return member


@transaction.atomic
def member_add(*, member: Member, user: User, role: str) -> None:
    _, created = Membership.objects.get_or_create(workspace=member.workspace, user=user, role=role)
    if created:
        audit(member, "joined as" if user == member.user else f"added {name_of(user)} as", role)
        announce(member.workspace, "members")


@transaction.atomic
def member_remove(*, member: Member, membership: Membership) -> None:
    managers = list(member.workspace.memberships.select_for_update().filter(role=Role.MANAGER))
    if managers == [membership]:
        raise Problem("The last manager cannot be removed. Invite another manager first.")
    membership.delete()
    if membership.role == Role.MANAGER:  # Or they could come back through a link of their own.
        member.workspace.invitations.filter(invited_by=membership.user, used_at=None).delete()
    audit(member, "removed", f"{name_of(membership.user)} as {membership.role}")
    announce(member.workspace, "members")


@transaction.atomic
def workspace_settings_save(*, member: Member, workspace: Workspace, changed: list[str]) -> None:
    if changed:
        workspace.save()
        audit(member, "changed settings:", ", ".join(changed))
        announce(workspace, "members")


@transaction.atomic
def workspace_archive(*, member: Member, archived: bool) -> None:
    member.workspace.archived_at = timezone.now() if archived else None
    member.workspace.save(update_fields=["archived_at"])
    audit(member, "archived" if archived else "restored", member.workspace.name)


@transaction.atomic
def workspace_delete(*, member: Member) -> None:
    """Everything goes but the audit trail. The files go in a job, so that a crash cannot leave them behind."""
    audit(member, "deleted", member.workspace.name)
    enqueue(delete_stored_files, None, workspace_id=member.workspace.pk)
    Workspace.objects.filter(pk=member.workspace.pk).delete()


@job("delete-workspace-files", "Deleting files")
def delete_stored_files(workspace_id: str) -> None:
    storage.delete_files(workspace_id)
