"""Contradictions: file against file, answer against file, and answer against an earlier answer."""

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from core import evidence as proofs
from core.access import Member
from core.audit import audit
from core.errors import Problem
from core.evidence import Evidence
from core.live import announce
from core.models import Audience, Passage, Role
from offboarding.handovers.models import Handover
from offboarding.interview import items, record
from offboarding.interview.choices import place_of
from offboarding.interview.language.clashes import kind_of
from offboarding.interview.models import Contradiction, DecisionItem, Lock, Turn
from offboarding.job.models import Detail
from qa.ledger.transitions import new_key, question_add
from qa.models import Origin, Priority, Question, Status
from qa.models.questions import ANSWERED

State = Contradiction.State
OVERRULED = "Overruled when a contradiction was settled"


def contradictions_of(handover: Handover) -> QuerySet[Contradiction]:
    """Every contradiction that still applies, after taking in what analysis and the Q&A table have done since."""
    _take_in_conflicts(handover)
    for contradiction in _out_of_step(handover).select_related("question"):
        _follow_the_ledger(contradiction)
    return handover.contradictions.exclude(state=State.LAPSED).select_related("question")


def blocking_count(handover: Handover) -> int:
    unresolved = contradictions_of(handover).filter(state__in=[State.OPEN, State.UNCERTAIN])
    return unresolved.filter(kind__in=settings.BLOCKING_CONTRADICTIONS).count()


def _take_in_conflicts(handover: Handover) -> None:
    """One that analysis thought too slight to ask about does not hold up publishing, unless somebody reopens it."""
    new = handover.workspace.questions.kept().filter(need="conflict", contradiction=None, parent=None)
    new = new.exclude(status=Status.DEPRIORITIZED, priority=Priority.P2, edited=False)
    Contradiction.objects.bulk_create(
        (
            Contradiction(
                handover=handover,
                question=question,
                subject=question.subject or question.text,
                kind=kind_of(sides[0]["quote"], sides[1]["quote"], question.value),
                sides=sides,
            )
            for question in new.exclude(status=Status.MERGED)
            if len(sides := question.evidence[:2]) == 2
        ),
        ignore_conflicts=True,  # Two pages may be doing this at once.
    )


def _out_of_step(handover: Handover) -> QuerySet[Contradiction]:
    in_step = (
        Q(state=State.OPEN, question__status__in=[Status.OPEN, Status.DEPRIORITIZED])
        | Q(state=State.UNCERTAIN, question__status=Status.DEFERRED)
        | Q(state__in=[State.RESOLVED, State.BOTH_HOLD], question__status__in=ANSWERED)
    )
    return handover.contradictions.exclude(in_step & Q(question__deleted_at=None))


def _follow_the_ledger(contradiction: Contradiction) -> None:
    question = contradiction.question
    if question.status == Status.MERGED or (question.deleted_at and not _was_deleted_by_hand(contradiction)):
        state = State.LAPSED
    elif question.is_answered:
        state = State.BOTH_HOLD if contradiction.state == State.BOTH_HOLD else State.RESOLVED
    else:
        state = State.UNCERTAIN if question.status == Status.DEFERRED else State.OPEN
    if state != contradiction.state:
        Contradiction.objects.filter(pk=contradiction.pk).update(state=state, upheld=None)


def sides_renew(handover: Handover) -> None:
    """Analysis may have found the same conflict in newer versions of its files."""
    unsettled = handover.contradictions.filter(state__in=[State.OPEN, State.LAPSED])
    for pk, before, evidence in unsettled.values_list("pk", "sides", "question__evidence"):
        if len(sides := evidence[:2]) == 2 and sides != before:
            Contradiction.objects.filter(pk=pk).update(sides=sides)


def _was_deleted_by_hand(contradiction: Contradiction) -> bool:
    """Deleting its row from the table is no way round a contradiction while both of its sources stand."""
    sources = {side["passage"] for side in contradiction.sides}
    return Passage.objects.filter(pk__in=sources, state="current").count() == len(sources)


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


def contradiction_uphold(member: Member, contradiction: Contradiction, side: int | None, words: Passage | None) -> None:
    """With no side, both hold. Otherwise the other is retired from the items and the map, and `words` correct it."""
    contradiction.state, contradiction.upheld = State.BOTH_HOLD if side is None else State.RESOLVED, side
    contradiction.save(update_fields=["state", "upheld"])
    if side is None:
        return
    for item in _resting_on(contradiction, 1 - side):
        if item.withdrawn:
            continue
        items.items_retire([item], OVERRULED)
        record.update_question(member, item.question, None, "The leaver's answer was overruled.")
    loser = proofs.load(contradiction.sides)[1 - side]
    if words and not loser.spoken:
        Passage.objects.filter(pk=words.pk).update(corrects=proofs.dump([loser]))
    for detail in Detail.objects.filter(row__handover=contradiction.handover, source=Detail.Source.MAP):
        Detail.objects.filter(pk=detail.pk).update(is_struck=detail.is_struck or loser in proofs.load(detail.evidence))


def contradiction_reopen(member: Member, contradiction: Contradiction) -> None:
    """The side that lost comes back."""
    for item in _resting_on(contradiction, 1 - contradiction.upheld) if contradiction.upheld is not None else []:
        if item.withdrawn and item.history.latest("pk").cause == OVERRULED:
            items.item_change(item=item, lock=Lock.CANDIDATE, cause="The contradiction was reopened", withdrawn=False)
            record.update_question(member, item.question, item.turn.passage if item.turn else None)
    Passage.objects.filter(pk__in=contradiction.turns.values("passage")).update(corrects=None)
    Contradiction.objects.filter(pk=contradiction.pk).update(state=State.OPEN, upheld=None)


def _resting_on(contradiction: Contradiction, side: int) -> list[DecisionItem]:
    words = proofs.load(contradiction.sides)[side]
    return [item for item in contradiction.handover.items.all() if any(map(words.overlaps, proofs.load(item.evidence)))]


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
