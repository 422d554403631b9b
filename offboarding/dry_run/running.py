"""The dry run: for each duty, can a newcomer find out from the package when, how, with what, and who to ask?"""

from collections.abc import Iterator

from django.db import transaction
from django.utils import timezone

from core import evidence as proofs
from core.access import TEAM, Member
from core.audit import audit
from core.errors import Problem
from core.evidence.trust import Label
from core.jobs import enqueue, job
from core.language.composing import shortened
from core.live import announce
from offboarding.dry_run.models import DryRun, Probe
from offboarding.job.fields import CONTACT, SCHEDULE, STEPS, field_of
from offboarding.job.holes import hole_raise
from offboarding.job.models import Kind
from offboarding.package.content import Entry, Part, within
from offboarding.package.models import Revision
from offboarding.package.revisions import latest_locked
from offboarding.package.standing import Standing

Aspect = Probe.Aspect
# The fields that answer each. Its question is the first one's.
FIELDS: dict[str, tuple[str, ...]] = {
    Aspect.WHEN: (SCHEDULE,),
    Aspect.STEPS: (STEPS,),
    Aspect.INPUT: ("inputs", "files", "systems"),
    Aspect.CONTACT: (CONTACT,),
}
WITH_WHAT = "What do you need in hand before you can start “{}”, and who supplies it?"
LONGEST_ANSWER = 300


@transaction.atomic
def dry_run_start(*, member: Member) -> DryRun:
    """Pressing the button twice starts one run."""
    member.require(*TEAM)
    if not (latest := latest_locked(member.workspace)):
        raise Problem("A dry run tests the duties in the package, so write a draft first.")
    if not any(_probes(DryRun(), latest)):
        raise Problem("The package has no runbook to test. Add a duty to the job map, and generate the package again.")
    runs = latest.handover.dry_runs
    run = runs.filter(finished_at=None).first() or runs.create(user=member.user, engine=member.workspace.engine)
    enqueue(carry_out, member.workspace, run_id=run.pk)
    audit(member, "started", "a dry run")
    announce(member.workspace, "dry-run", team_only=True)
    return run


@job("dry-run", "The dry run", rank=1)
@transaction.atomic
def carry_out(run_id: int) -> None:
    if run := DryRun.objects.select_related("handover__workspace").filter(pk=run_id, finished_at=None).first():
        run.probes.all().delete()
        probes = Probe.objects.bulk_create(_probes(run, run.handover.revisions.latest("number")))
        run.asked, run.answered, run.finished_at = len(probes), sum(p.is_answered for p in probes), timezone.now()
        run.save()
        announce(run.handover.workspace, "dry-run", team_only=True)


def _probes(run: DryRun, revision: Revision) -> Iterator[Probe]:
    entries = within(revision.content.entries, Part.HOW_TO)
    entries = list(filter(Standing(Member.system(revision.handover.workspace), entries).may_show, entries))
    rows = set(revision.handover.rows.values_list("pk", flat=True))
    for duty in (entry for entry in entries if entry.is_title and entry.row in rows):
        for aspect, fields in FIELDS.items():
            own = [entry for entry in entries if entry.row == duty.row and entry.field in fields]
            found = [entry for entry in own if entry.label in (Label.FILE_SAYS, Label.USER_SAID)]
            yield Probe(
                run=run,
                duty=duty.text,
                row_id=duty.row,
                aspect=aspect,
                question=question_for(aspect, duty.text),
                about=proofs.dump(duty.evidence[:1]),
                outcome="answered" if _suffices(aspect, own, found) else "partial" if found else "not_recorded",
                answer=shortened(" ".join(entry.text or entry.command for entry in found), LONGEST_ANSWER),
                evidence=proofs.dump(item for entry in found for item in entry.evidence[:1]),
            )


def _suffices(aspect: str, own: list[Entry], found: list[Entry]) -> bool:
    """“Monthly” in a file's heading does not say when. A step that is still unknown leaves the steps short."""
    is_vague = all(entry.recurs and not entry.recurs.is_exact and entry.label == Label.FILE_SAYS for entry in found)
    has_a_gap = aspect == Aspect.STEPS and any(entry.is_unknown and entry.follows for entry in own)
    return bool(found) and not has_a_gap and not (aspect == Aspect.WHEN and is_vague)


def question_for(aspect: str, duty: str) -> str:
    return (field_of(Kind.DUTY, FIELDS[aspect][0]).question or WITH_WHAT).format(duty)


@transaction.atomic
def probe_ask(*, member: Member, probe: Probe) -> None:
    """The answer fills that field of the duty, so the next package and the next run have it."""
    member.require(*TEAM)
    if probe.row is None or probe.aspect not in FIELDS:
        raise Problem("That duty is no longer on the job map. Run the dry run again.")
    field = field_of(Kind.DUTY, FIELDS[probe.aspect][0])
    hole_raise(probe.row, field._replace(question=field.question or WITH_WHAT))
    audit(member, "asked the leaver about", "something that the dry run missed")
    announce(member.workspace, "dry-run", team_only=True)
