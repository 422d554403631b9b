"""The map as plain data, for the command line."""

from typing import Any

from core import evidence as proofs
from offboarding.handovers.models import Handover
from offboarding.job.cards import Card, JobMap
from offboarding.job.fields import SCHEDULE
from offboarding.job.models import Kind

KEYS = {Kind.DUTY: "duties", Kind.PERSON: "people", Kind.ACCESS: "access", Kind.OPEN_ITEM: "open_items"}


def map_as_data(handover: Handover) -> dict[str, list[dict[str, Any]]]:
    job = JobMap(handover)
    return {key: [_row(card) for card in job.of_kind(kind)] for kind, key in KEYS.items()}


def _row(card: Card) -> dict[str, Any]:
    row = card.row
    data: dict[str, Any] = {
        "title": row.title,
        "label": row.label,
        "evidence": proofs.public(proofs.load(row.evidence)),
    }
    if row.kind == Kind.DUTY:
        data[SCHEDULE] = card.recurs.words if card.recurs else card.schedule.text if card.schedule else None
    details = {
        field.name: ["\n".join(filter(None, [each.text, each.command])) for each in details]
        for field, details in card.filled
    }
    return data | {"details": details, "missing": [field.name for field in card.holes]}
