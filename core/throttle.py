"""A limit on requests that set models or workers going."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from core.access import Member
from core.errors import Problem
from core.models import RequestCount


@transaction.atomic
def throttle(member: Member) -> None:
    """Count one costly request, or refuse it."""
    if member.user is None:
        return
    minute = timezone.now().replace(second=0, microsecond=0)
    tally, _ = RequestCount.objects.select_for_update().get_or_create(user=member.user, defaults={"minute": minute})
    tally.count = tally.count + 1 if tally.minute == minute else 1
    if tally.count > settings.MAX_COSTLY_PER_MINUTE:
        raise Problem(f"That is more than {settings.MAX_COSTLY_PER_MINUTE} requests in a minute. Try again shortly.")
    tally.minute = minute
    tally.save()
