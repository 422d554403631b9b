"""Making revisions, and finding the ones that a member may read."""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from core.access import TEAM, Member, people_in
from core.audit import audit
from core.engines import steps_of
from core.jobs import enqueue, job
from core.live import announce
from core.models import Role, Workspace
from core.notifications import notify
from core.search.hints import hints_replace
from offboarding.handovers.models import Handover
from offboarding.package.content import Content, Entry, Particulars
from offboarding.package.continuity import amended, standing_amendments, with_earlier_keys
from offboarding.package.models import Amendment, Revision, Verdict
from offboarding.package.sources import Sources
from offboarding.package.writing.assemble import content_of
from offboarding.package.writing.ordering import arranged
from offboarding.package.writing.overview import with_overview

State = Revision.State
UNDER_REVIEW = (State.IN_REVIEW, State.CHANGES_REQUESTED, State.APPROVED)
CHECK_AFTER = timedelta(days=180)


def visible_revisions(member: Member) -> QuerySet[Revision]:
    """The newest first. A successor sees only what was published."""
    revisions = Revision.objects.filter(handover_id=member.workspace.pk).select_related("handover")
    return revisions if member.is_team else revisions.filter(state=State.PUBLISHED)


def latest_locked(workspace: Workspace) -> Revision | None:
    """Every change to a package starts here, so that changes take turns."""
    handover = Handover.objects.select_for_update(no_key=True).get(pk=workspace.pk)
    return handover.revisions.first()


def revision_request(*, member: Member) -> None:
    """Write the package again, in the background."""
    member.require(*TEAM)
    enqueue(build_revision, member.workspace, workspace_id=member.workspace.pk)
    if member.user:
        audit(member, "asked for", "the package to be written")
    announce(member.workspace, "package", team_only=True)


@job("write-package", "Writing the package")
def build_revision(workspace_id: str) -> None:
    if workspace := Workspace.objects.filter(pk=workspace_id, archived_at=None).first():
        revision_build(member=Member.system(workspace))


def revision_build(*, member: Member) -> Revision:
    """Write the package now. Where nothing has changed, the latest revision stands. Not for use in a transaction."""
    member.require(*TEAM)
    workspace = member.workspace
    while True:
        started, sources = timezone.now(), Sources(Handover.objects.select_related("workspace").get(pk=workspace.pk))
        earlier, amendments = sources.handover.revisions.first(), standing_amendments(sources.handover)
        as_reviewed = partial(_as_reviewed, earlier, amendments)
        content = as_reviewed(content_of(sources, steps_of(workspace).package_writer, as_reviewed))
        with transaction.atomic():
            latest = latest_locked(workspace)
            # Otherwise somebody changed an entry meanwhile, and the opening may repeat what they took out.
            if latest == earlier and standing_amendments(sources.handover) == amendments:
                cause = f"Written {'again ' if latest else ''}from the files and answers"
                return revision_save(member, latest, content, cause, read_at=started)


def _as_reviewed(earlier: Revision | None, amendments: list[Amendment], content: Content) -> Content:
    return amended(with_earlier_keys(content, earlier.content) if earlier else content, amendments)


def revision_save(
    member: Member, latest: Revision | None, content: Content, cause: str, read_at: datetime | None = None
) -> Revision:
    """Add a revision after `latest_locked`. `read_at` is when its sources were read, if they were."""
    number = latest.number + 1 if latest else 1
    handover = Handover.objects.get(pk=member.workspace.pk)
    earlier = {entry.key: entry for entry in latest.content.entries} if latest else {}
    entries, particulars = content.entries, Particulars.model_validate(handover)
    if content.is_from_the_map:
        entries = arranged(with_overview(entries, particulars, timezone.localdate()))
    entries = [_stamped(entry, earlier.get(entry.key), number) for entry in entries]
    content = content.model_copy(update={"entries": entries, "particulars": particulars})
    announce(member.workspace, "package", team_only=True)
    # What was published cannot take even a confirmation, so one that follows it needs a draft to show in.
    if latest and content == latest.content and (read_at or not latest.is_published):
        if read_at:
            Revision.objects.filter(pk=latest.pk).update(generated_at=read_at)
        return latest
    in_review = State.CHANGES_REQUESTED if open_requests(handover).exists() else State.IN_REVIEW
    revision = handover.revisions.create(
        number=number,
        state=in_review if latest and latest.state in UNDER_REVIEW else State.DRAFT,
        stored=content.model_dump(mode="json"),
        engine=latest.engine if latest and not read_at else member.workspace.engine,
        cause=cause,
        author=member.name,
        baseline=(latest.number if read_at or latest.is_published else latest.baseline) if latest else number,
        generated_at=read_at or (latest.generated_at if latest else timezone.now()),
    )
    hints_replace(member.workspace, "package", hints_in(content.entries))
    _tell(member, latest, revision)
    return revision


def hints_in(entries: list[Entry]) -> list[tuple[str, list[int]]]:
    return [(f"{e.title} {e.wording}", sorted(e.passage_ids)) for e in entries if e.category and e.gap]


def open_requests(handover: Handover) -> QuerySet[Verdict]:
    """Requests for changes, on whichever revision, that neither their author nor a manager has closed."""
    return Verdict.objects.filter(revision__handover=handover, approves=False, closed_by="")


def _stamped(entry: Entry, earlier: Entry | None, number: int) -> Entry:
    """With the revisions in which it came and last changed, and the day by which somebody should look at it again."""
    if earlier and earlier.digest == entry.digest:
        stamps = {"added_in": earlier.added_in, "changed_in": earlier.changed_in, "check_by": earlier.check_by}
    else:
        usual = (None if entry.is_derived else entry.due) or (
            timezone.localdate() + CHECK_AFTER if entry.category else None
        )
        stamps = {"added_in": earlier.added_in if earlier else number, "changed_in": number, "check_by": usual}
    return entry.model_copy(update=stamps | ({"check_by": entry.check_by} if entry.check_by else {}))


def _tell(member: Member, earlier: Revision | None, revision: Revision) -> None:
    workspace, url = member.workspace, reverse("package:page", args=[member.workspace.pk])
    if earlier is None:
        notify(workspace, people_in(workspace, Role.MANAGER), "The first draft of the package is ready.", url)
    elif not earlier.is_published:
        text = f"The package has changed since you reviewed it. Please look at revision {revision.number}."
        notify(workspace, [verdict.user for verdict in earlier.verdicts.all()], text, url, by=member.user)
