from typing import Any

from django import template

from offboarding.handovers.access import handover_of
from offboarding.interview.standing import Standing

register = template.Library()


@register.simple_tag(takes_context=True)
def interview_standing(context: Any) -> Standing:
    """For a page of an earlier stage that shows what the interview will ask."""
    return Standing(handover_of(context["member"]))
