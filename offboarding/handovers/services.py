"""Starting a handover."""

from datetime import date

from django.contrib.auth.models import User
from django.db import transaction

from core.access import Member
from core.audit import audit
from core.models import Workspace
from core.workspaces.services import workspace_create
from offboarding import hooks
from offboarding.handovers.models import Handover


@transaction.atomic
def handover_create(
    *, user: User | None, leaver_name: str, role_title: str, last_day: date, local_only: bool = False
) -> Member:
    name = f"{role_title}: {leaver_name}"
    member = workspace_create(user=user, name=name, kind=Workspace.Kind.HANDOVER, local_only=local_only)
    Handover.objects.create(
        workspace=member.workspace, leaver_name=leaver_name, role_title=role_title, last_day=last_day
    )
    return member


@transaction.atomic
def handover_update(*, member: Member, handover: Handover) -> None:
    before = Handover.objects.get(pk=handover.pk)
    handover.save()
    # A name that somebody chose in the settings is theirs.
    Workspace.objects.filter(pk=handover.pk, name=str(before)).update(name=str(handover))
    audit(member, "changed the details to", f"{handover}, leaving on {handover.last_day:%d %B %Y}")
    if (str(before), before.last_day) != (str(handover), handover.last_day):
        hooks.details_changed.send(Handover, handover=handover)
