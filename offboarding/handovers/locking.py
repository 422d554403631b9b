from offboarding.handovers.models import Handover


def hold(handover: Handover) -> None:
    """Hold the map and the interview until the transaction ends, so that two tabs and a worker take turns."""
    Handover.objects.select_for_update(no_key=True).get(pk=handover.pk)
