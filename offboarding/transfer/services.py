"""Giving a row a new owner and a date, ticking it off, and reminding people.

No message names the row, since its reader may be a successor and its title may not be published.
"""

from collections import defaultdict
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from core.access import Member, people_in
from core.audit import audit
from core.errors import Problem
from core.language.composing import counted, long_date
from core.live import announce
from core.models import Role, Workspace
from core.notifications import notify
from offboarding.handovers.locking import hold
from offboarding.job.details import EDITORS, keep
from offboarding.job.fields import NOUNS
from offboarding.job.holes import map_changed
from offboarding.job.models import Kind, Row
from offboarding.transfer.models import Transfer
from offboarding.transfer.readiness import Readiness

NOTICE = timedelta(days=2)


@transaction.atomic
def transfer_assign(*, member: Member, row: Row, owner: User | None, due: date | None) -> None:
    """With no date, it is due on the last day. A new owner has yet to take it over."""
    member.require(*EDITORS)
    hold(row.handover)
    if due := _assign(member, row, owner, due):
        text = f"{member.name} asks you to take over {NOUNS[Kind(row.kind)]} by {long_date(due)}."
        notify(member.workspace, [owner], text, _address(member.workspace), by=member.user)


@transaction.atomic
def transfer_assign_the_rest(*, member: Member, owner: User) -> None:
    """Whatever has no owner yet, with one message for all of it."""
    member.require(*EDITORS)
    hold(member.workspace.handover)
    if unowned := Readiness(member).unowned:
        for line in unowned:
            _assign(member, line.card.row, owner, line.transfer.due)
        text = f"{member.name} asks you to take over {counted(len(unowned), 'thing')}."
        notify(member.workspace, [owner], text, _address(member.workspace), by=member.user)


def _assign(member: Member, row: Row, owner: User | None, due: date | None) -> date | None:
    """Gives the date to tell a new owner of."""
    if owner and not member.workspace.memberships.filter(user=owner).exists():
        raise Problem("Only a member can take this over. Invite them first, from People.")
    transfer, _ = Transfer.objects.get_or_create(row=row)
    is_new, due = transfer.owner != owner, due or (row.handover.last_day if owner else None)
    if not is_new and due == transfer.due:
        return None
    transfer.owner, transfer.due, transfer.reminded_on = owner, due, None
    transfer.done_on = None if is_new else transfer.done_on
    transfer.save()
    if row.state != Row.State.KEPT:
        keep(member, row)
        map_changed(row.handover)
    audit(member, "changed who takes over, or when,", NOUNS[Kind(row.kind)])
    announce(member.workspace, "transfer")
    return due if is_new else None


@transaction.atomic
def transfer_tick(*, member: Member, row: Row, is_done: bool) -> None:
    transfer = Transfer.objects.filter(row=row).exclude(owner=None).first()
    if transfer is None:
        raise Problem("Choose its new owner first.")
    if transfer.owner != member.user:
        member.require(*EDITORS)
    Transfer.objects.filter(pk=transfer.pk).update(
        done_on=(transfer.done_on or timezone.localdate()) if is_done else None
    )
    audit(member, "marked as handed over" if is_done else "marked as not yet handed over", NOUNS[Kind(row.kind)])
    announce(member.workspace, "transfer")


@transaction.atomic
def remind() -> None:
    """Owners and leavers hear once when a date is near, and once, with the managers, when it has passed."""
    today = timezone.localdate()
    is_near = Q(reminded_on=None, due__lte=today + NOTICE)
    has_passed = Q(due__lt=today, reminded_on__lte=F("due"))
    waiting = Transfer.objects.filter(is_near | has_passed, done_on=None, row__state=Row.State.KEPT)
    waiting = waiting.filter(row__handover__workspace__archived_at=None).select_related(
        "owner", "row__handover__workspace"
    )
    counts: dict[tuple[Workspace, User | None, bool], int] = defaultdict(int)
    for transfer in waiting:
        if Transfer.objects.filter(pk=transfer.pk, reminded_on=transfer.reminded_on).update(reminded_on=today):
            workspace, is_late = transfer.row.handover.workspace, bool(transfer.due and transfer.due < today)
            for user in {transfer.owner, *people_in(workspace, Role.LEAVER, *[Role.MANAGER] * is_late)}:
                counts[workspace, user, is_late] += 1
    for (workspace, user, is_late), count in counts.items():
        when = "Overdue" if is_late else "Due within two days"
        notify(workspace, [user], f"{when}: {counted(count, 'thing')} still to hand over.", _address(workspace))


def _address(workspace: Workspace) -> str:
    return reverse("transfer:page", args=[workspace.pk])
