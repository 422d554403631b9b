"""Storing the files' draft. What a person has kept, dropped, renamed, ranked or said is left as it is."""

from django.db import transaction
from django.utils import timezone

from core import evidence as proofs
from core.documents.anchors import Anchors
from core.evidence.trust import Label
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.job.details import day_in
from offboarding.job.drafting.sketches import Sketch
from offboarding.job.fields import DATE
from offboarding.job.models import Detail, Kind, Row

FILES = Detail.Source.FILES


def draft_store(handover: Handover, sketches: list[Sketch], anchors: Anchors) -> None:
    """The caller then says that the map has changed, once it knows how much room the files' questions leave."""
    anchored = [(row, _details(sketch, anchors)) for sketch in sketches if (row := _row(handover, sketch, anchors))]
    with transaction.atomic():
        hold(handover)
        rows = list(handover.rows.prefetch_related("details"))
        known = {(row.kind, row.title.casefold()): row for row in rows} | {row.fingerprint: row for row in rows}
        ranks = {
            kind: max((row.rank + 1 for row in rows if row.kind == kind and not _is_ours(row)), default=0)
            for kind in Kind.values
        }
        written = set()
        for draft, details in anchored:
            row = known.get(draft.fingerprint) or known.get((draft.kind, draft.title.casefold())) or draft
            if row is draft or _is_ours(row):
                row.title, row.rank, ranks[row.kind] = draft.title, ranks[row.kind], ranks[row.kind] + 1
            row.evidence = [*(item for item in row.evidence[:1] if item["spoken"]), *draft.evidence]
            row.fingerprint, row.section = row.fingerprint or draft.fingerprint, draft.section
            row.save()
            _renew_details(row, details)
            written.add(row.pk)
        handover.rows.filter(pk__in=[row.pk for row in rows if row.pk not in written and _is_ours(row)]).delete()


def _is_ours(row: Row) -> bool:
    is_untouched = row.state == Row.State.DRAFTED and all(each.source == FILES for each in row.details.all())
    return is_untouched and bool(row.evidence) and not row.evidence[0]["spoken"]


def _row(handover: Handover, sketch: Sketch, anchors: Anchors) -> Row | None:
    if not (first := anchors.evidence(sketch.evidence[:1])):
        return None
    ends = anchors.evidence([sketch.end] if sketch.end else [])
    return Row(
        handover=handover,
        kind=sketch.kind,
        title=sketch.title,
        label=Label.ASSUMED,  # The words are a file's, but that they name a part of this job is a guess.
        evidence=proofs.dump(anchors.evidence(sketch.evidence)),
        fingerprint=sketch.fingerprint,
        section=[first[0].passage, ends[0].passage] if ends else [],
    )


def _details(sketch: Sketch, anchors: Anchors) -> list[Detail]:
    return [
        Detail(
            field=note.field,
            position=position,
            text=note.text,
            command=note.command,
            rule=note.rule and note.rule.model_dump(mode="json"),
            due=day_in(note.text, timezone.localdate()) if note.field == DATE else None,
            label=Label.ASSUMED if note.is_inferred else Label.FILE_SAYS,
            evidence=proofs.dump(evidence),
            source=FILES,
        )
        for position, note in enumerate(sketch.notes)
        if (evidence := anchors.evidence([note.quote]))
    ]


def _renew_details(row: Row, details: list[Detail]) -> None:
    """One that the files still hold keeps its id, and so stays struck if it was."""
    had = {(each.field, each.text, each.command): each for each in row.details.filter(source=FILES)}
    for detail in details:
        detail.row = row
        if before := had.pop((detail.field, detail.text, detail.command), None):
            detail.pk, detail.is_struck = before.pk, before.is_struck
    Detail.objects.bulk_update([each for each in details if each.pk], ["position", "rule", "label", "evidence"])
    Detail.objects.bulk_create(each for each in details if not each.pk)
    Detail.objects.filter(pk__in=[each.pk for each in had.values()]).delete()
