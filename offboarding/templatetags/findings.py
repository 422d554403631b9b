from typing import Any

from django import template

from core.models import Document
from core.readers.locators import covers

register = template.Library()


@register.simple_tag
def effects_at(document: Document, locator: str) -> list[dict[str, Any]]:
    """For the viewer: what recalculation showed, where a finding begins at this cell."""
    costed = document.findings.exclude(effects=[]).values_list("evidence", "effects")
    found = (effects for evidence, effects in costed if evidence and covers(evidence[0]["locator"], locator))
    return [effect for effect in next(found, []) if effect["share"]]
