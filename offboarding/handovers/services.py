"""Starting a handover."""

from datetime import date

from django.contrib.auth.models import User
from django.db import transaction

from core.access import Member
from core.models import Workspace
from core.workspaces.services import workspace_create
from offboarding.handovers.models import Handover


@transaction.atomic
def handover_create(
    *,
    user: User | None,
    leaver_name: str,
    role_title: str,
    last_day: date,
    successor_starts: date | None = None,
    local_only: bool = False,
) -> Member:
    name = f"{role_title}: {leaver_name}"
    member = workspace_create(user=user, name=name, kind=Workspace.Kind.HANDOVER, local_only=local_only)
    Handover.objects.create(
        workspace=member.workspace,
        leaver_name=leaver_name,
        role_title=role_title,
        last_day=last_day,
        successor_starts=successor_starts,
    )
    return member
