"""Running a dry run. Each answer is stored as it comes, so a run that is interrupted goes on where it stopped."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from core import evidence as proofs
from core.access import TEAM, Member
from core.audit import audit
from core.engines import steps_of
from core.errors import Problem
from core.jobs import enqueue, job
from core.live import announce
from core.models import Role, Workspace
from offboarding.dry_run.duties import Aspect, Duty, Questioner, duties_in
from offboarding.dry_run.marking import outcome_of
from offboarding.dry_run.models import DryRun, Probe
from offboarding.package.models import Amendment, Revision
from offboarding.package.revisions import latest_locked
from offboarding.package.standing import Standing
from qa.ask.answering import Answer, Outcome, answer_question
from qa.ledger.suggestions import suggestion_suggest

PLACE = "dry-run"
NEEDS = {Aspect.WHEN: "deadline", Aspect.RECIPIENT: "person", Aspect.FAILURE: "risk"}


@transaction.atomic
def dry_run_start(*, member: Member) -> DryRun:
    """Pressing the button twice starts one run."""
    member.require(*TEAM)
    if not (latest := latest_locked(member.workspace)):
        raise Problem("A dry run tests the duties in the package, so write a draft first.")
    if not _duties_of(latest):
        raise Problem("The package names no duty to test. Add a procedure, or ask the leaver about their routine.")
    runs = latest.handover.dry_runs
    run = runs.filter(finished_at=None).first() or runs.create(user=member.user, engine=member.workspace.engine)
    enqueue(carry_out, member.workspace, run_id=run.pk)
    audit(member, "started", "a dry run")
    announce(member.workspace, "dry-run", team_only=True)
    return run


def _duties_of(revision: Revision) -> list[Duty]:
    entries = revision.content.entries
    standing = Standing(Member.system(revision.handover.workspace), entries)
    return duties_in([entry for entry in entries if standing.may_show(entry)])


def future_successor(workspace: Workspace, user: User | None) -> Member:
    """A reviewer can search all that publication will release. `_ask` discounts what it will not."""
    return replace(Member.system(workspace), user=user).acting_as(Role.REVIEWER)


@job("dry-run", "The dry run", rank=1)
def carry_out(run_id: int) -> None:
    run = DryRun.objects.select_related("handover__workspace", "user").filter(pk=run_id, finished_at=None).first()
    if run is None:
        return
    workspace = run.handover.workspace
    if not run.probes.exists():
        _plan(run, steps_of(workspace).plan_dry_run)
    successor = future_successor(workspace, run.user)
    removals = run.handover.amendments.filter(kind=Amendment.Kind.REMOVAL, is_undone=False)
    removed = [item for removal in removals for item in removal.entry.own_words]
    for probe in run.probes.filter(outcome=""):
        _ask(successor, probe, removed)
        announce(workspace, "dry-run", team_only=True)
    run.answered, run.finished_at = run.probes.filter(outcome="answered").count(), timezone.now()
    run.save(update_fields=["answered", "finished_at"])
    announce(workspace, "dry-run", team_only=True)


def _plan(run: DryRun, questioner: Questioner) -> None:
    duties = _duties_of(run.handover.revisions.latest("number"))
    probes = [
        Probe(run=run, duty=duty.name, aspect=aspect, question=text, about=proofs.dump(duty.entries[0].evidence[:1]))
        for duty, questions in zip(duties, questioner(run.handover.workspace, duties), strict=True)
        for aspect, text in questions.items()
    ]
    with transaction.atomic():
        run.asked = len(Probe.objects.bulk_create(probes))
        run.save(update_fields=["asked"])


def _ask(successor: Member, probe: Probe, removed: list[proofs.Evidence]) -> None:
    answer = answer_question(successor, probe.question)
    if any(item.overlaps(other) for item in answer.evidence[:1] for other in removed):
        answer = Answer(outcome=Outcome.NOT_RECORDED, text="")
    probe.outcome, probe.answer, probe.evidence = outcome_of(probe, answer), answer.text, proofs.dump(answer.evidence)
    if not probe.is_answered:
        probe.suggestion = suggestion_suggest(
            member=Member.system(probe.run.handover.workspace),
            text=probe.question,
            source="Dry run",
            evidence=proofs.load(probe.about),
            place=PLACE,
            need=NEEDS.get(Aspect(probe.aspect), "steps"),
        )
    probe.save()
