"""The real test of a runbook: somebody does the duty alone, and says what was missing."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from core.access import Member, people_in
from core.errors import Problem
from core.live import announce
from core.models import Role
from core.notifications import notify
from offboarding.dry_run.models import Trial
from offboarding.handovers.locking import hold
from offboarding.job.fields import NOTES
from offboarding.job.models import Placement
from offboarding.package.content import Part
from offboarding.package.layout import Layout
from offboarding.package.revisions import visible_revisions
from qa.ledger.editing import question_ask


@transaction.atomic
def trial_record(*, member: Member, key: str, missing: str) -> None:
    """`key` is that of the duty's title. What was missing becomes a question about the duty."""
    latest = visible_revisions(member).first()
    duty = latest and Layout(member, latest, duty=key).duty
    row = latest.handover.rows.filter(pk=duty.row).first() if latest and duty else None
    if not (row and duty and member.user and duty.is_title and duty.part == Part.HOW_TO):
        raise Problem("That duty is no longer in the package. Reload the page.")
    hold(row.handover)
    today = timezone.localdate()
    same = Trial.objects.filter(row=row, user=member.user, done_on=today)
    if same.filter(missing__text=missing.strip()).exists() if missing.strip() else same.exists():
        return
    question = question_ask(member=member, text=missing, source="Doing it alone") if missing.strip() else None
    if question:
        Placement.objects.create(question=question, row=row, field=NOTES)
    Trial.objects.create(row=row, user=member.user, done_on=today, missing=question)
    text = f"{member.name} did one of the duties alone{', and found something missing' if question else ''}."
    url = question.get_absolute_url() if question else reverse("package:dry-run", args=[member.workspace.pk])
    notify(member.workspace, people_in(member.workspace, Role.MANAGER, Role.LEAVER), text, url, by=member.user)
    announce(member.workspace, "package")
    announce(member.workspace, "dry-run", team_only=True)


def trials_by_row(member: Member) -> dict[int, Trial]:
    """The latest of each duty."""
    trials = Trial.objects.filter(row__handover_id=member.workspace.pk).select_related("user", "row", "missing")
    return {trial.row_id: trial for trial in trials}
