"""Changing a handover's details, which its package repeats."""

from django.db import transaction

from core.access import Member
from core.audit import audit
from core.models import Workspace
from offboarding.handovers.models import Handover
from offboarding.package.content import Particulars
from offboarding.package.revisions import revision_request


@transaction.atomic
def handover_update(*, member: Member, handover: Handover) -> None:
    before = Handover.objects.get(pk=handover.pk)
    handover.save()
    # A name that somebody chose in the settings is theirs.
    Workspace.objects.filter(pk=handover.pk, name=str(before)).update(name=str(handover))
    audit(member, "changed the details to", f"{handover}, leaving on {handover.last_day:%d %B %Y}")
    if Particulars.model_validate(before) != Particulars.model_validate(handover) and handover.revisions.exists():
        revision_request(member=Member.system(member.workspace))
