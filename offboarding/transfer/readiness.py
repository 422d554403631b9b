"""What is to be handed over, and whether the leaver can go."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone

from core.access import Member
from core.language.recurrence import days_due
from offboarding.job.cards import Card, JobMap
from offboarding.job.fields import STEPS
from offboarding.job.models import Kind, Row
from offboarding.package.layout import Layout
from offboarding.package.revisions import visible_revisions
from offboarding.transfer.models import Transfer

KINDS = (Kind.DUTY, Kind.ACCESS, Kind.OPEN_ITEM)


class Line(NamedTuple):
    card: Card
    title: str
    transfer: Transfer

    @property
    def is_late(self) -> bool:
        return bool(self.transfer.due and not self.transfer.done_on and self.transfer.due < timezone.localdate())


@dataclass
class Readiness:
    member: Member

    @cached_property
    def lines(self) -> list[Line]:
        """A draft counts until it is dropped. A successor has the published titles alone."""
        workspace = self.member.workspace
        cards = [card for card in JobMap(workspace.handover).cards.values() if card.row.kind in KINDS]
        titles = {card.row.pk: card.row.title for card in cards} if self.member.is_team else self._published_titles()
        transfers = Transfer.objects.filter(
            row__handover_id=workspace.pk, owner__in=workspace.memberships.values("user")
        )
        owned = transfers.select_related("owner").in_bulk()
        unowned = Transfer.objects.filter(row__handover_id=workspace.pk).values_list("pk", "due")
        owned = {pk: Transfer(row_id=pk, due=due) for pk, due in unowned} | owned
        shown = (card for card in cards if card.row.pk in titles)
        return [Line(card, titles[card.row.pk], owned.get(card.row.pk) or Transfer(row=card.row)) for card in shown]

    @property
    def is_only_a_draft(self) -> bool:
        return not any(line.card.row.state == Row.State.KEPT for line in self.lines)

    @property
    def unowned(self) -> list[Line]:
        return [line for line in self.lines if not line.transfer.owner_id]

    def _published_titles(self) -> dict[int, str]:
        latest = visible_revisions(self.member).first()
        return (
            {entry.row: entry.text for entry in Layout(self.member, latest).entries if entry.is_title} if latest else {}
        )

    def of_kind(self, kind: str) -> list[Line]:
        return [line for line in self.lines if line.card.row.kind == kind]

    @cached_property
    def obstacles(self) -> list[tuple[str, list[str]]]:
        duties, access, unfinished = map(self.of_kind, KINDS)
        found = {
            "Duties with no new owner": [line.title for line in duties if not line.transfer.owner_id],
            "Duties with no steps": [line.title for line in duties if STEPS not in line.card.details],
            "Duties not yet handed over": [
                line.title for line in duties if line.transfer.owner_id and not line.transfer.done_on
            ],
            "Access not yet moved": [line.title for line in access if not line.transfer.done_on],
            "Unfinished work with no new owner": [line.title for line in unfinished if not line.transfer.owner_id],
        }
        return [(label, titles) for label, titles in found.items() if titles]

    @cached_property
    def in_between(self) -> list[tuple[Line, list[date]]]:
        """What falls due after the last day, and before the successor's first."""
        handover = self.member.workspace.handover
        start, end = max(handover.last_day + timedelta(days=1), timezone.localdate()), handover.successor_starts
        found = (
            ((line, days_due(line.card.recurs, line.card.next_date, start, end)) for line in self.lines) if end else ()
        )
        return sorted(((line, days) for line, days in found if days), key=lambda each: each[1])
