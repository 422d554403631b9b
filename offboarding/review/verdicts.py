"""A revision's way from draft to publication."""

from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from core.access import TEAM, Member, people_in
from core.audit import audit
from core.errors import Problem
from core.language.composing import counted, quoted
from core.live import announce
from core.models import Role, name_of
from core.notifications import notify
from offboarding.package.models import Revision, Thread, Verdict
from offboarding.package.revisions import UNDER_REVIEW, latest_locked, open_requests
from offboarding.package.sources import Sources
from offboarding.review.release import corrections_settle, release_update
from offboarding.review.validation import faults_of
from qa.ledger.typed import typed_text

State = Revision.State
APPROVERS = (Role.MANAGER, Role.REVIEWER)
MOST_APPROVALS = 20


def _latest(member: Member, number: int) -> Revision:
    """Nobody acts on a revision that they have not seen."""
    latest = latest_locked(member.workspace)
    if latest is None or latest.number != number:
        raise Problem("There is a newer revision of the package. Look at what has changed, then try again.")
    if latest.is_published:
        raise Problem("This revision has already been published.")
    return latest


def _tell(member: Member, users: list[User], text: str) -> None:
    notify(member.workspace, users, text, reverse("package:page", args=[member.workspace.pk]), by=member.user)


def _move(revision: Revision, state: State) -> None:
    revision.state = state
    revision.save(update_fields=["state", "published_at"])
    announce(revision.handover_id, "package", team_only=state != State.PUBLISHED)


@transaction.atomic
def review_request(*, member: Member, number: int) -> None:
    member.require(*TEAM)
    revision = _latest(member, number)
    if revision.state not in (State.DRAFT, State.CHANGES_REQUESTED):
        return
    _move(revision, _earned_state(revision))
    workspace = member.workspace
    audit(member, "sent for review", f"revision {number} of the package")
    _tell(member, list(people_in(workspace, *APPROVERS)), f"{member.name} asks you to review the package.")
    leavers = people_in(workspace, Role.LEAVER).exclude(pk__in=people_in(workspace, *APPROVERS).values("pk"))
    _tell(member, list(leavers), "The package is in review. Please check what it attributes to you.")


@transaction.atomic
def verdict_give(*, member: Member, number: int, approves: bool, note: str = "") -> None:
    """Approving closes one's own requests for changes. A second request adds to the first."""
    member.require(*APPROVERS)
    revision, note = _latest(member, number), typed_text(note, "note")
    if revision.state not in UNDER_REVIEW:
        raise Problem("This is still a draft. Send it for review first.")
    if not approves and not note:
        raise Problem("Say what should change.")
    own = open_requests(revision.handover).filter(user=member.user)
    if approves:
        own.update(closed_by=member.name)
    elif earlier := own.filter(revision=revision).exclude(note=note).first():
        note = f"{earlier.note}\n{note}"
    revision.verdicts.update_or_create(user=member.user, defaults={"approves": approves, "note": note, "closed_by": ""})
    _move(revision, _earned_state(revision))
    verb = "approved" if approves else "requested changes to"
    audit(member, verb, f"revision {number} of the package")
    roles = [Role.MANAGER] if approves else [Role.MANAGER, Role.LEAVER]
    _tell(member, list(people_in(member.workspace, *roles)), f"{member.name} {verb} the package.")


@transaction.atomic
def request_close(*, member: Member, request: Verdict) -> None:
    member.require(*TEAM)
    if not member.is_manager and request.user != member.user:
        raise Problem(f"Only {name_of(request.user)} or a manager can close this request.")
    latest = latest_locked(member.workspace)
    if latest and open_requests(latest.handover).filter(pk=request.pk).update(closed_by=member.name):
        _move(latest, _earned_state(latest) if latest.state in UNDER_REVIEW else State(latest.state))
        audit(member, "closed", f"{name_of(request.user)}’s request for changes to the package")
        _tell(member, [request.user], f"{member.name} closed your request for changes to the package.")


@transaction.atomic
def approvals_set(*, member: Member, needed: int) -> None:
    member.require(Role.MANAGER)
    if not 1 <= needed <= MOST_APPROVALS:
        raise Problem(f"The number of approvals must be from 1 to {MOST_APPROVALS}.")
    latest = latest_locked(member.workspace)
    handover = latest.handover if latest else member.workspace.handover
    handover.approvals_needed = needed
    handover.save(update_fields=["approvals_needed"])
    audit(member, "set the approvals needed to", str(needed))
    if latest:
        _move(latest, _earned_state(latest) if latest.state in UNDER_REVIEW else State(latest.state))


def _approvals(revision: Revision) -> int:
    """Those of people who may still give one."""
    approvers = people_in(revision.handover.workspace, *APPROVERS).values("pk")
    return revision.verdicts.filter(user__in=approvers, approves=True).count()


def _earned_state(revision: Revision) -> State:
    if open_requests(revision.handover).exists():
        return State.CHANGES_REQUESTED
    return State.APPROVED if _approvals(revision) >= revision.handover.approvals_needed else State.IN_REVIEW


def obstacles_to(revision: Revision) -> list[str]:
    """Every reason why it cannot be published."""
    handover, approvals = revision.handover, _approvals(revision)
    reasons = []
    if (short := handover.approvals_needed - approvals) > 0:
        reasons.append(f"It needs {counted(short, 'more approval' if approvals else 'approval')}.")
    if open_requests(handover).exists():
        reasons.append("Changes have been requested.")
    reasons += [
        f"A contradiction of {row.kind} is not resolved: {quoted(row.subject, most=80)}."
        for row in Sources(handover).contradictions
        if row.blocks_publishing
    ]
    disputed = handover.threads.filter(kind=Thread.Kind.DISPUTE, resolved_by="").values_list("entry_key", flat=True)
    entries = filter(None, map(revision.content.find, dict.fromkeys(disputed)))
    reasons += [f"An entry is disputed: {quoted(entry.title or entry.text, most=80)}." for entry in entries]
    return list(dict.fromkeys([*reasons, *faults_of(revision)]))


@transaction.atomic
def revision_publish(*, member: Member, number: int) -> Revision:
    member.require(Role.MANAGER)
    revision = _latest(member, number)
    if reasons := obstacles_to(revision):
        raise Problem(f"The package cannot be published yet. {' '.join(reasons)}")
    revision.published_at = timezone.now()
    _move(revision, State.PUBLISHED)
    corrections_settle(member, revision)
    release_update(member.workspace)
    audit(member, "published", f"revision {number} of the package")
    _tell(member, list(people_in(member.workspace)), f"{member.name} published the package.")
    return revision
