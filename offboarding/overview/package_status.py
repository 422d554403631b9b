"""Where packages stand, for the manager's pages."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Subquery

from core.evidence.trust import Label
from core.models import Membership, Role, name_of
from offboarding.dry_run.models import DryRun
from offboarding.handovers.models import Handover
from offboarding.package.content import Part
from offboarding.package.models import Revision, Verdict
from offboarding.package.sources import Sources
from offboarding.package.writing.answers import answer_entries
from offboarding.package.writing.unknowns import unknown_entries

State = Revision.State


@dataclass(frozen=True)
class PackageStatus:
    state: State | None  # Of the latest revision. None until there is one.
    number: int
    ever_published: bool
    waiting_for: list[str]
    next_step: str
    dry_run_score: int | None  # Out of 100.


class TopicCount(NamedTuple):
    topic: str
    known: int
    assumed: int
    unknown: int


def statuses_of(handovers: Iterable[Handover]) -> dict[UUID, PackageStatus]:
    """By handover id, in four queries."""
    ids = [handover.pk for handover in handovers]
    own = Revision.objects.filter(handover=OuterRef("handover"))
    revisions = Revision.objects.filter(handover__in=ids, number=Subquery(own.values("number")[:1])).defer("stored")
    latest = {
        each.handover_id: each for each in revisions.annotate(published=Exists(own.filter(state=State.PUBLISHED)))
    }
    judged = set(Verdict.objects.filter(revision__in=latest.values()).values_list("revision__handover", "user"))
    people: dict[tuple[UUID, str], list[str]] = defaultdict(list)
    for row in Membership.objects.filter(workspace__in=ids, user__is_active=True).select_related("user"):
        people[row.workspace_id, row.role].append(name_of(row.user))
        if row.role in (Role.REVIEWER, Role.MANAGER) and (row.workspace_id, row.user_id) not in judged:
            people[row.workspace_id, f"undecided {row.role}"].append(name_of(row.user))
    runs = DryRun.objects.filter(handover__in=ids).exclude(finished_at=None).order_by("id")
    scores = {run.handover_id: run.score for run in runs}
    statuses = dict.fromkeys(ids, PackageStatus(None, 0, False, [], "", None))
    for pk, revision in latest.items():
        roles, next_step = NEXT[State(revision.state)]
        waiting_for = next((people[pk, role] for role in roles if people[pk, role]), [])
        state = State(revision.state)
        statuses[pk] = PackageStatus(state, revision.number, revision.published, waiting_for, next_step, scores.get(pk))
    return statuses


# Whose turn it is (the first of these who exists), and what they are to do.
NEXT: dict[State, tuple[tuple[str, ...], str]] = {
    State.DRAFT: ((Role.MANAGER,), "Send the package for review"),
    State.IN_REVIEW: (("undecided reviewer", "undecided manager", Role.MANAGER), "Review the package"),
    State.CHANGES_REQUESTED: ((Role.LEAVER, Role.MANAGER), "Make the requested changes"),
    State.APPROVED: ((Role.MANAGER,), "Publish the package"),
    State.PUBLISHED: ((), ""),
}


def counts_by_topic(handover: Handover) -> list[TopicCount]:
    """The latest revision's knowledge entries or, until there is one, the answers and open questions so far."""
    if revision := handover.revisions.first():
        entries = revision.content.entries
    else:
        entries = [*answer_entries(sources := Sources(handover)), *unknown_entries(sources, set())]
    tally = Counter((entry.part, entry.label) for entry in entries if entry.category)
    counts = (
        TopicCount(
            part.heading,
            tally[part, Label.USER_SAID] + tally[part, Label.FILE_SAYS],
            tally[part, Label.ASSUMED],
            tally[part, Label.UNKNOWN],
        )
        for part in Part
    )
    return [count for count in counts if any(count[1:])]
