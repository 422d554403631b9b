"""Making revisions, and finding the ones that a member may read."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils import timezone

from core.access import TEAM, Member, people_in
from core.audit import audit
from core.jobs import enqueue, job
from core.live import announce
from core.models import Passage, Role, Workspace
from core.notifications import notify
from core.search.hints import hints_replace
from offboarding.handovers.models import Handover
from offboarding.package.content import Content, Entry
from offboarding.package.continuity import amended, with_earlier_keys
from offboarding.package.models import Revision
from offboarding.package.sources import Sources
from offboarding.package.writing.assemble import content_of, writer_for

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
    workspace, started = member.workspace, timezone.now()
    spoken = workspace.passages.exclude(origin=Passage.Origin.FILE)
    words_up_to = spoken.aggregate(last=Max("pk"))["last"] or 0
    sources = Sources(Handover.objects.select_related("workspace").get(pk=workspace.pk))
    generated = content_of(sources, writer_for(workspace.engine))
    with transaction.atomic():
        latest = latest_locked(workspace)
        content = amended(with_earlier_keys(generated, latest.content) if latest else generated, sources.handover)
        cause = "Written again from the files and answers" if latest else "Written from the files and answers"
        return revision_save(member, latest, content, cause, read=(started, words_up_to))


def revision_save(
    member: Member, latest: Revision | None, content: Content, cause: str, read: tuple[datetime, int] | None = None
) -> Revision:
    """Add a revision after `latest_locked`. `read` is when its sources were read and the last passage among them."""
    number = latest.number + 1 if latest else 1
    earlier = {entry.key: entry for entry in latest.content.entries} if latest else {}
    content = content.model_copy(update={"entries": [_stamped(e, earlier.get(e.key), number) for e in content.entries]})
    announce(member.workspace, "package", team_only=True)
    if latest and content == latest.content:
        if read:
            Revision.objects.filter(pk=latest.pk).update(generated_at=read[0])
        return latest
    generated_at, words_up_to = read or ((latest.generated_at, latest.words_up_to) if latest else (timezone.now(), 0))
    revision = Revision.objects.create(
        handover_id=member.workspace.pk,
        number=number,
        state=State.IN_REVIEW if latest and latest.state in UNDER_REVIEW else State.DRAFT,
        stored=content.model_dump(mode="json"),
        engine=latest.engine if latest and not read else member.workspace.engine,
        cause=cause,
        author=member.name,
        baseline=(latest.number if read or latest.is_published else latest.baseline) if latest else number,
        words_up_to=words_up_to,
        generated_at=generated_at,
    )
    hints = [(f"{e.title} {e.wording}", sorted(e.passage_ids)) for e in content.entries if e.category and e.gap]
    hints_replace(member.workspace, "package", hints)
    _tell(member, latest, revision)
    return revision


def _stamped(entry: Entry, earlier: Entry | None, number: int) -> Entry:
    """With the revisions in which it came and last changed, and the day by which somebody should look at it again."""
    if earlier and earlier.digest == entry.digest:
        stamps = {"added_in": earlier.added_in, "changed_in": earlier.changed_in, "check_by": earlier.check_by}
    else:
        usual = entry.due or (timezone.localdate() + CHECK_AFTER if entry.category else None)
        stamps = {"added_in": earlier.added_in if earlier else number, "changed_in": number, "check_by": usual}
    return entry.model_copy(update=stamps | ({"check_by": entry.check_by} if entry.check_by else {}))


def _tell(member: Member, earlier: Revision | None, revision: Revision) -> None:
    workspace, url = member.workspace, reverse("package:page", args=[member.workspace.pk])
    if earlier is None:
        notify(workspace, people_in(workspace, Role.MANAGER), "The first draft of the package is ready.", url)
    elif not earlier.is_published:
        text = f"The package has changed since you reviewed it. Please look at revision {revision.number}."
        notify(workspace, [verdict.user for verdict in earlier.verdicts.all()], text, url, by=member.user)
