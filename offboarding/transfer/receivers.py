"""Once the leaver has gone, new questions go to those who took over."""

from typing import Any

from django.dispatch import receiver

from core.models import Workspace
from offboarding.job.models import Kind, Row
from offboarding.transfer.models import Transfer
from qa.hooks import owners_sought


@receiver(owners_sought)
def name_the_owners(workspace: Workspace, **_: Any) -> list[int]:
    duties = Transfer.objects.filter(row__handover_id=workspace.pk, row__kind=Kind.DUTY)
    return list(duties.exclude(row__state=Row.State.DROPPED).exclude(owner=None).values_list("owner", flat=True))
