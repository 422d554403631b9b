"""Contradictions: file against file, answer against file, and answer against an earlier answer."""

from django.db import transaction

from core import evidence as proofs
from core.access import Member
from core.audit import audit
from core.errors import Problem
from core.evidence import Evidence
from core.live import announce
from core.models import Audience, Role
from offboarding.handovers.models import Handover
from offboarding.interview import items, record
from offboarding.interview.choices import place_of
from offboarding.interview.language.clashes import kind_of
from offboarding.interview.models import Contradiction, Turn
from qa.ledger import new_key, question_add
from qa.models import Origin, Priority, Question, Status

State = Contradiction.State


def contradictions_of(handover: Handover) -> list[Contradiction]:
    """Every contradiction that still applies, after taking in what analysis and the Q&A table have done since."""
    new = handover.workspace.questions.kept().filter(need="conflict", contradiction=None, parent=None)
    for question in new.exclude(status=Status.MERGED):
        if len(sides := proofs.load(question.evidence[:2])) == 2:
            kind = kind_of(sides[0].quote, sides[1].quote, question.value)
            found = {"handover": handover, "subject": question.subject or question.text, "kind": kind}
            Contradiction.objects.get_or_create(question=question, defaults={**found, "sides": proofs.dump(sides)})
    contradictions = list(handover.contradictions.select_related("question"))
    for contradiction in contradictions:
        _follow_the_ledger(contradiction)
    return [contradiction for contradiction in contradictions if contradiction.state != State.LAPSED]


def _follow_the_ledger(contradiction: Contradiction) -> None:
    question, state = contradiction.question, contradiction.state
    if question.status == Status.MERGED or (question.deleted_at and not _was_deleted_by_hand(contradiction)):
        state = State.LAPSED
    elif question.is_answered:
        state = state if state == State.BOTH_HOLD else State.RESOLVED
    else:
        state = State.UNCERTAIN if question.status == Status.DEFERRED else State.OPEN
    sides = question.evidence[:2] if state == State.OPEN and len(question.evidence) > 1 else contradiction.sides
    if (state, sides) != (contradiction.state, contradiction.sides):
        contradiction.state, contradiction.sides, contradiction.upheld = state, sides, None
        contradiction.save(update_fields=["state", "sides", "upheld"])


def _was_deleted_by_hand(contradiction: Contradiction) -> bool:
    """Deleting its row from the table is no way round a contradiction while both of its sources stand."""
    sources = {side["passage"] for side in contradiction.sides}
    return contradiction.handover.workspace.passages.filter(pk__in=sources, state="current").count() == len(sources)


def contradiction_add(*, member: Member, turn: Turn, earlier: Evidence, later: Evidence, kind: str) -> None:
    """The answer in this turn cannot be squared with something said or written before."""
    if any(
        earlier in proofs.load(sides)
        for sides in turn.handover.contradictions.exclude(state=State.LAPSED).values_list("sides", flat=True)
    ):
        return
    before = "an earlier answer" if earlier.spoken else place_of(earlier)
    question: Question = question_add(
        member=member,
        key=new_key("followup"),
        text=f"You said “{later.quote.rstrip('.')}”, but {before} says “{earlier.quote.rstrip('.')}”. Which "
        "should your successor go by?",
        origin=Origin.FOLLOW_UP,
        evidence=[earlier, later],
        subject=turn.subject,
        need="conflict",
        priority=Priority.P0,
        stake=0.9,
        audience=Audience.TEAM,
        source="Interview",
        fingerprint=raised_by(turn),
    )
    Contradiction.objects.create(
        handover=turn.handover, question=question, subject=turn.subject, kind=kind, sides=proofs.dump([earlier, later])
    )


def contradiction_uphold(member: Member, contradiction: Contradiction, side: int) -> None:
    contradiction.state, contradiction.upheld = State.RESOLVED, side
    contradiction.save(update_fields=["state", "upheld"])
    loser = contradiction.sides[1 - side]
    for item in contradiction.handover.items.standing():
        if any(found["passage"] == loser["passage"] and loser["quote"] in found["quote"] for found in item.evidence):
            items.items_retire([item], "Overruled when a contradiction was settled")
            record.update_question(member, item.question, None, "The leaver's answer was overruled.")


def raised_by(turn: Turn) -> str:
    """The fingerprint of the questions that a turn's answer gave rise to, so that they can go when it does."""
    return f"turn-{turn.pk}"


@transaction.atomic
def contradiction_reclassify(*, member: Member, contradiction: Contradiction, kind: str, reason: str) -> None:
    member.require(Role.MANAGER)
    if kind not in Contradiction.Kind.values or kind == contradiction.kind:
        raise Problem("Choose a class other than its present one.")
    if not reason.strip():
        raise Problem("Give a reason. The package will print it.")
    contradiction.first_kind = contradiction.first_kind or contradiction.kind
    contradiction.kind, contradiction.reclassified_by, contradiction.reclassified_because = (
        kind,
        member.name,
        reason.strip(),
    )
    contradiction.save()
    audit(member, f"reclassified as {kind} the contradiction", contradiction.subject)
    announce(member.workspace, "interview", team_only=True)
