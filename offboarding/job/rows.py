"""Keeping, dropping, renaming, adding and ranking rows."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from core import evidence as proofs
from core.access import Member
from core.audit import audit
from core.evidence import Evidence, cite
from core.evidence.spoken import words_retire
from core.evidence.trust import Label
from core.language.quotes import squeeze
from core.language.timing import schedule_in_title
from core.models import Passage, State
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.job.details import EDITORS, checked, detail_put, keep, said_on_the_map
from offboarding.job.fields import HEADINGS, SCHEDULE
from offboarding.job.holes import map_changed
from offboarding.job.models import Detail, Kind, Row

LONGEST_TITLE = 200


class Verdict(NamedTuple):
    """One line of a list that somebody has gone through. With no row, they added it."""

    row: int | None
    title: str
    is_kept: bool = True


def row_named(handover: Handover, kind: str, title: str) -> Row | None:
    wanted = squeeze(title).rstrip(".").casefold()
    return next((row for row in handover.rows.filter(kind=kind) if row.title.rstrip(".").casefold() == wanted), None)


def row_put(handover: Handover, kind: str, title: str, evidence: Sequence[Evidence], label: str) -> Row:
    """For words that are on the record already. It goes last of its kind."""
    last = handover.rows.filter(kind=kind).aggregate(last=Max("rank"))["last"]
    rank = 0 if last is None else last + 1
    return handover.rows.create(kind=kind, title=squeeze(title), rank=rank, label=label, evidence=proofs.dump(evidence))


@transaction.atomic
def row_add(*, member: Member, handover: Handover, kind: str, title: str) -> Row:
    member.require(*EDITORS)
    hold(handover)
    row = _added(member, handover, kind, title)
    map_changed(handover)
    return row


@transaction.atomic
def row_change(*, member: Member, row: Row, title: str = "", is_kept: bool = True) -> None:
    member.require(*EDITORS)
    hold(row.handover)
    _apply(member, row, Verdict(row.pk, title or row.title, is_kept))
    map_changed(row.handover)


@transaction.atomic
def rows_review(*, member: Member, handover: Handover, kind: str, verdicts: Sequence[Verdict]) -> None:
    """The verdicts come most important first. A row that arrived since the list was drawn goes after them."""
    member.require(*EDITORS)
    hold(handover)
    rows, ranked = handover.rows.filter(kind=kind).in_bulk(), []
    for verdict in verdicts:
        if row := rows.get(verdict.row or 0):
            _apply(member, row, verdict._replace(title=verdict.title.strip() or row.title))
        elif verdict.is_kept and verdict.title.strip():
            row = _added(member, handover, kind, verdict.title)
        ranked += [row.pk] if row else []
    _rank(handover, kind, ranked)
    audit(member, "went through the job map's", HEADINGS[Kind(kind)].lower())
    map_changed(handover)


def _rank(handover: Handover, kind: str, first: list[int]) -> None:
    rows = sorted(handover.rows.filter(kind=kind), key=lambda row: [*first, row.pk].index(row.pk))
    for rank, row in enumerate(rows):
        row.rank = rank
    Row.objects.bulk_update(rows, ["rank"])


def _added(member: Member, handover: Handover, kind: str, title: str) -> Row:
    title = squeeze(checked(title, LONGEST_TITLE))
    row = row_named(handover, kind, title) or row_put(
        handover, kind, title, _said(member, kind, title), Label.USER_SAID
    )
    if kind == Kind.DUTY and not row.details.exists() and (recurs := schedule_in_title(title)):
        read = {"source": Detail.Source.MAP, "rule": recurs.model_dump(mode="json")}
        detail_put(row, SCHEDULE, recurs.words, _said(member, kind, title), **read)
    keep(member, row)
    return row


def _apply(member: Member, row: Row, verdict: Verdict) -> None:
    if not verdict.is_kept:
        row.state, row.kept_by = Row.State.DROPPED, ""
        row.save(update_fields=["state", "kept_by"])
        named = Detail.objects.filter(row__handover=row.handover_id, field__in=["people", "systems"], text=row.title)
        named.filter(source=Detail.Source.FILES).update(is_struck=True)  # The files were wrong about it there too.
        return
    if (title := squeeze(verdict.title)) != row.title:
        title, before = checked(title, LONGEST_TITLE), proofs.load(row.evidence)
        for words in Passage.objects.filter(pk__in=[each.passage for each in before], origin=Passage.Origin.MAP):
            words_retire(words, State.SUPERSEDED)
        row.title, row.label = title, Label.USER_SAID
        row.evidence = proofs.dump([*_said(member, row.kind, title), *(each for each in before if not each.spoken)])
        row.save(update_fields=["title", "label", "evidence"])
    keep(member, row)


def _said(member: Member, kind: str, title: str) -> list[Evidence]:
    heading = HEADINGS[Kind(kind)]
    return [found] if (found := cite(said_on_the_map(member, title, f"{heading} of this job", heading.lower()))) else []
