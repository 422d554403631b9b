from django.shortcuts import get_object_or_404

from core.access import Member
from offboarding.handovers.models import Handover


def handover_of(member: Member) -> Handover:
    """A workspace with no leaver has none of a handover's pages."""
    handover = get_object_or_404(Handover, pk=member.workspace.pk)
    handover.workspace = member.workspace
    return handover
