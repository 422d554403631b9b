"""Where each handover stands, who is being waited for, and the one next step, in a fixed number of queries."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse

from core.access import TEAM
from core.models import Document, Membership, Role, State
from offboarding.analysis.models import Analysis
from offboarding.handovers.models import Handover
from offboarding.interview.models import Sitting
from offboarding.job.models import Kind, Row
from offboarding.overview.package_status import PackageStatus, statuses_of
from qa.models import Priority, Question, Status

STAGES = ("Files", "Analysis", "Interview", "Review", "Published")
MOVED_ON_BY: dict[str, tuple[str, ...]] = {
    "draft": (Role.MANAGER,),
    "in_review": (Role.REVIEWER, Role.MANAGER),
    "approved": (Role.MANAGER,),
}


@dataclass(frozen=True)
class Step:
    stage: str
    action: str
    route: str
    waiting_for: str = ""
    query: str = ""
    roles: tuple[str, ...] = TEAM  # Who can take it.


@dataclass(frozen=True)
class Progress:
    handover: Handover
    step: Step
    urgent: int
    package: PackageStatus
    roles: Collection[str] = TEAM  # Those of whoever is looking.

    @property
    def is_theirs(self) -> bool:
        return any(role in self.roles for role in self.step.roles)

    @property
    def offered(self) -> Step:
        """The next step, or for somebody who cannot take it, what they can do meanwhile."""
        stage = self.step.stage
        if self.is_theirs:
            return self.step
        if self.step.route == "interview:page":
            return Step(stage, "Watch the interview", "interview:page")
        if not self.package.state:
            return Step(stage, "See the job map", "job:page")
        if Role.LEAVER in self.roles:
            return Step(stage, "Check what carries your name", "package:page", query="?only=mine")
        return Step(stage, "Read the package", "package:page")

    @property
    def url(self) -> str:
        return reverse(self.offered.route, args=[self.handover.pk]) + self.offered.query

    @property
    def stages(self) -> list[tuple[str, str]]:
        now = len(STAGES) if self.step.stage == STAGES[-1] else STAGES.index(self.step.stage)
        return [(name, "done" if at < now else "now" if at == now else "ahead") for at, name in enumerate(STAGES)]


def progress_of(handovers: QuerySet[Handover], roles: Mapping[UUID, Collection[str]] | None = None) -> list[Progress]:
    rows = list(_with_facts(handovers))
    packages = statuses_of(rows)
    return [
        Progress(row, _next_step(row, packages[row.pk]), row.urgent, packages[row.pk], (roles or {}).get(row.pk, TEAM))
        for row in rows
    ]


def _with_facts(handovers: QuerySet[Handover]) -> Iterable[Any]:
    own = {"workspace": OuterRef("pk")}
    urgent = Question.objects.kept().filter(status=Status.OPEN, priority=Priority.P0, **own)
    sittings = Sitting.objects.filter(handover=OuterRef("pk"))
    duties = Row.objects.filter(handover=OuterRef("pk"), kind=Kind.DUTY, state=Row.State.KEPT)
    settled = [Analysis.Stage.DONE, Analysis.Stage.FAILED]
    return handovers.select_related("workspace").annotate(
        urgent=Coalesce(Subquery(urgent.values("workspace").annotate(count=Count("pk")).values("count")), 0),
        has_files=Exists(Document.objects.filter(state=State.CURRENT, **own)),
        is_analysed=Exists(Analysis.objects.filter(stage__in=settled, **own)),
        has_failed=Exists(Analysis.objects.filter(stage=Analysis.Stage.FAILED, **own)),
        has_leaver=Exists(Membership.objects.filter(role=Role.LEAVER, **own)),
        has_successor=Exists(Membership.objects.filter(role=Role.SUCCESSOR, **own)),
        has_duties_to_move=Exists(duties.filter(transfer__done_on=None)),
        has_sat=Exists(sittings),
        is_sitting=Exists(sittings.filter(ended_at=None)),
    )


def _next_step(row: Any, package: PackageStatus) -> Step:
    step = _before_the_package(row, package) or _with_the_package(row, package)
    if not row.workspace.archived_at:
        return step
    if package.state:
        return Step(step.stage, "Read the package", "package:page")
    return Step(step.stage, "See the files", "pipeline:files")


def _before_the_package(row: Any, package: PackageStatus) -> Step | None:
    if package.state not in (None, "draft"):
        return None
    if not (row.has_files or row.has_sat):
        return Step("Files", "Add the files", "pipeline:files", roles=(Role.MANAGER, Role.LEAVER))
    if row.has_failed:
        return Step("Analysis", "Retry the analysis", "pipeline:files")
    stage = "Interview" if row.is_analysed or row.has_sat else "Analysis"
    if not row.has_leaver and package.state is None:
        return _invitation(stage, row.leaver_first_name, Role.LEAVER)
    if stage == "Analysis":
        return Step(stage, "Watch the analysis", "pipeline:files")
    if row.has_leaver and (row.is_sitting or not row.has_sat or (row.urgent and row.days_left >= 0)):
        return Step(
            "Interview",
            "Continue the interview" if row.has_sat else "Start the interview",
            "interview:page",
            row.leaver_name,
            roles=(Role.LEAVER,),
        )
    return None


def _with_the_package(row: Any, package: PackageStatus) -> Step:
    if package.state != "published":
        return Step(
            "Review",
            package.next_step or "Read the package",
            "package:page",
            ", ".join(package.waiting_for),
            roles=MOVED_ON_BY.get(package.state or "", TEAM),
        )
    if not row.has_successor:
        return _invitation("Published", "the successor", Role.SUCCESSOR)
    if row.has_duties_to_move:
        return Step("Published", "Hand over the duties", "transfer:page", roles=(Role.MANAGER, Role.LEAVER))
    return Step("Published", "Read the package", "package:page")


def _invitation(stage: str, whom: str, role: str) -> Step:
    return Step(stage, f"Invite {whom}", "workspaces:people", query=f"?role={role}", roles=(Role.MANAGER,))
