"""Single-use links: into a workspace, or to become the first administrator."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from core.access import Member
from core.audit import audit
from core.errors import Problem
from core.models import Invitation
from core.workspaces.services import member_add

SPENT = "This link has been used or has expired. Ask whoever sent it for a new one."


@transaction.atomic
def invitation_create(*, member: Member, role: str) -> str:
    if member.workspace.is_example:
        raise Problem("The example is yours alone. Use View as to see it through other eyes.")
    audit(member, "made an invitation for a", role)
    return _issue(Invitation(workspace=member.workspace, role=role, invited_by=member.user))


@transaction.atomic
def invitation_revoke(*, member: Member, invitation: Invitation) -> None:
    audit(member, "revoked an invitation for a", invitation.role)
    invitation.delete()


@transaction.atomic
def first_administrator_link() -> str | None:
    """The path of a fresh link while the site has no administrator. Earlier links stop working."""
    Invitation.objects.filter(workspace=None).delete()
    if User.objects.filter(is_superuser=True).exists():
        return None
    return reverse("join", args=[_issue(Invitation())])


def invitation_find(token: str) -> Invitation | None:
    return usable_invitations().filter(token_hash=_digest(token)).first()


def usable_invitations() -> QuerySet[Invitation]:
    usable = Invitation.objects.filter(used_at=None, expires_at__gt=timezone.now())
    return usable.select_related("workspace", "invited_by")


@transaction.atomic
def invitation_accept(*, invitation: Invitation, user: User) -> None:
    """Saves the user if they are new, so that a spent link creates nobody."""
    if not Invitation.objects.filter(pk=invitation.pk, used_at=None).update(used_at=timezone.now()):
        raise Problem(SPENT)
    if invitation.workspace is None:
        user.is_staff = user.is_superuser = True
    user.save()
    if invitation.workspace:
        member_add(member=Member(user, invitation.workspace, frozenset()), user=user, role=invitation.role)


def _issue(invitation: Invitation) -> str:
    token = secrets.token_urlsafe(24)
    invitation.token_hash = _digest(token)
    invitation.expires_at = timezone.now() + timedelta(days=settings.INVITATION_DAYS)
    invitation.save()
    return token


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
