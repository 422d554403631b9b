"""Keeping the job map in step with what the leaver says. An item that is on the map owns its detail there."""

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Label
from core.language.timing import schedule_in_title
from offboarding.interview.models import DecisionItem
from offboarding.job.details import detail_put, read_from
from offboarding.job.fields import SCHEDULE, TITLE
from offboarding.job.models import Detail, Kind, Row
from offboarding.job.rows import row_named, row_put


def row_from(item: DecisionItem, kind: str, title: str, *, is_kept: bool = True) -> Row:
    """The row of that name, which is added if the map lacks it."""
    said = proofs.load(item.evidence[:1])
    evidence = [said[0].narrowed(title.rstrip(".")) or said[0]]
    row = row_named(item.handover, kind, title) or row_put(item.handover, kind, title.rstrip("."), evidence, item.label)
    if row.evidence and row.evidence[0]["locator"] == evidence[0].locator:  # From the same answer, before an edit.
        row.evidence[0] = evidence[0].model_dump()
    if is_kept:
        row.state, row.kept_by = Row.State.KEPT, item.handover.leaver_name
    row.save()
    return row


def item_file(item: DecisionItem, row: Row | None, field: str) -> None:
    Detail.objects.filter(pk=item.detail_id or 0).delete()
    left = item.row if item.row != row else None
    item.row, item.field, item.detail = row, field if row else "", None
    item.save(update_fields=["row", "field", "detail"])
    if left:
        _drop_bare_rows(item, proofs.load(item.evidence), [left])
    follow(item, [])


def follow(item: DecisionItem, before: list[Evidence]) -> None:
    """After any change to an item. `before` is the evidence that it had."""
    stands = not item.withdrawn and item.label != Label.UNKNOWN
    row = Row.objects.filter(pk=item.row_id or 0).first()
    if row and stands and item.field == TITLE and _came_from(row, before):
        row.title, row.label, row.evidence[:1] = item.value.rstrip("."), item.label, item.evidence[:1]
        row.save(update_fields=["title", "label", "evidence"])
    _follow_with_detail(item, row if stands else None)
    if before and (not stands or before[0] not in proofs.load(item.evidence)):
        _drop_bare_rows(item, before, list(item.handover.rows.all()))


def _follow_with_detail(item: DecisionItem, row: Row | None) -> None:
    field, text, values = item.field, item.value, {}
    if row and field == TITLE:  # A title may say when.
        recurs = schedule_in_title(text) if row.kind == Kind.DUTY else None
        row, field, text = (row, SCHEDULE, recurs.words) if recurs else (None, "", "")
        values = {"rule": recurs and recurs.model_dump(mode="json")}
    had = Detail.objects.filter(pk=item.detail_id or 0)
    if row is None:
        had.delete()
        item.detail = None
    elif detail := had.first():
        read = read_from(text, row, field) | values if detail.text != text else {}
        had.update(text=text, label=item.label, evidence=item.evidence, **read)
    else:
        about = {"label": item.label, "source": Detail.Source.INTERVIEW, **values}
        item.detail = detail_put(row, field, text, proofs.load(item.evidence), **about)
        item.save(update_fields=["detail"])


def _came_from(row: Row, said: list[Evidence]) -> bool:
    return any(title.overlaps(words) for title in proofs.load(row.evidence[:1]) for words in said)


def _drop_bare_rows(item: DecisionItem, said: list[Evidence], rows: list[Row]) -> None:
    """A row that these words put on the map goes with them, unless more has been said about it."""
    for row in rows:
        if _came_from(row, said) and not row.details.exclude(source=Detail.Source.FILES).exists():
            if item.row_id == row.pk:
                item.row, item.field = None, ""
            Row.objects.filter(pk=row.pk).delete()
