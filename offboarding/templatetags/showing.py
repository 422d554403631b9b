from typing import Any

from django import template

from offboarding.job.models import Row
from offboarding.showing.models import Showing

register = template.Library()


@register.simple_tag(takes_context=True)
def own_recordings(context: Any, row: Row | None = None) -> list[Showing]:
    """Those of a duty, or with no duty, those that have lost theirs. A page asks the database once."""
    member, request = context["member"], context["request"]
    if not hasattr(request, "showings"):
        own = Showing.objects.filter(handover_id=member.workspace.pk, user=member.user).exclude(take="")
        request.showings = list(own.select_related("row")) if member.is_leaver else []
    return [showing for showing in request.showings if showing.duty == row]
