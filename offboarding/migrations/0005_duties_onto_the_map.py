"""The duties and contacts that interviews recorded become rows of the job map. A job then drafts the rest."""

from hashlib import sha256
from typing import Any

from django.db import migrations


def _row(apps: Any, item: Any, kind: str, title: str) -> Any:
    rows = apps.get_model("offboarding", "Row").objects.filter(handover=item.handover)
    said = {"label": item.label, "evidence": item.evidence[:1], "state": "kept", "kept_by": item.handover.leaver_name}
    return rows.filter(kind=kind, title=title).first() or rows.create(
        handover=item.handover, kind=kind, title=title, rank=rows.filter(kind=kind).count(), **said
    )


def _detail(row: Any, item: Any, **values: Any) -> None:
    """The item owns the first detail that came of it, so that a correction reaches the map."""
    detail = row.details.create(label=item.label, evidence=item.evidence, source="interview", **values)
    type(item).objects.filter(pk=item.pk, detail=None).update(row=row, field=detail.field, detail=detail)


def move_records(apps: Any, editor: Any) -> None:
    duties, contacts = (
        apps.get_model("offboarding", name).objects.select_related("item__handover").order_by("pk")
        for name in ("Duty", "Contact")
    )
    for duty in duties:
        row = _row(apps, duty.item, "duty", duty.name)
        _detail(row, duty.item, field="schedule", text=duty.when, rule={"cadence": duty.cadence})
    for contact in contacts:
        row = _row(apps, contact.item, "person", contact.name)
        if contact.about:
            _detail(row, contact.item, field="purpose", text=contact.about)


def queue_the_draft(apps: Any, editor: Any) -> None:
    for workspace_id in apps.get_model("offboarding", "Handover").objects.values_list("pk", flat=True):
        arguments = {"workspace_id": str(workspace_id)}
        apps.get_model("core", "Job").objects.create(
            workspace_id=workspace_id,
            handler="draft-map",
            arguments=arguments,
            key=sha256(f"draft-map {arguments}".encode()).hexdigest(),
            queue="bulk",
            rank=-1,
        )


class Migration(migrations.Migration):
    dependencies = [("offboarding", "0004_job_map")]
    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in (move_records, queue_the_draft)]
