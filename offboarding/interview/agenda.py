"""What to ask next. It is worked out afresh after every response."""

from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet

from core.evidence.trust import Label
from core.language.terms import terms
from core.models import Role, name_of
from offboarding.analysis.progress import is_analysing
from offboarding.handovers.models import Handover
from offboarding.interview.contradictions import contradictions_of
from offboarding.interview.discovery import OPENINGS, ROUNDS_BEFORE_THE_FILES
from offboarding.interview.models import Area, Contradiction, DecisionItem, Lock, Mode, Response, Sitting, Turn
from qa.models import Origin, Priority, Question, Status

# Earlier ranks always come first; the score orders each rank.
FOLLOW_UP, QUICK_CHECK, OPENING, P0, P1 = range(5)
EFFORT = {"steps": 0.8, "risk": 0.7, "conflict": 0.7, "reason": 0.5, "deadline": 0.4, "override": 0.3}
LIGHT, OPEN_ENDED, DEMANDING = 0.25, 0.9, 0.7
TIE = 0.06
MOST_WEIGHED = 100
CHECKS_IN_A_ROW = 3
CHECK = "followup-item"


@dataclass(frozen=True)
class Candidate:
    rank: int
    mode: Mode
    subject: str
    text: str
    uncertainty: float
    impact: float
    effort: float
    question: Question | None = None
    item: DecisionItem | None = None
    contradiction: Contradiction | None = None
    area: str = ""
    continuity: float = 0

    @property
    def score(self) -> float:
        clash = 0 if self.contradiction is None else 1 if self.contradiction.blocks_publishing else 0.5
        return 0.25 * self.uncertainty + 0.15 * clash + 0.5 * self.impact - 0.1 * self.effort

    @property
    def is_demanding(self) -> bool:
        return self.effort >= DEMANDING

    @property
    def uses_a_round(self) -> bool:
        return self.item is None

    @property
    def why(self) -> str:
        if self.item:
            return "You sounded unsure. One click keeps your successor from taking a guess for a fact."
        if self.contradiction:
            blocks = (
                " The package cannot be published until it is settled." if self.contradiction.blocks_publishing else ""
            )
            return f"These cannot both hold, and your successor would not know which to follow.{blocks}"
        if self.question is None:
            return "No file shows this, and it is among the first things that a successor needs."
        if self.rank == FOLLOW_UP:
            return "Your last answer left out something that your successor would need in order to act on it."
        origin = f"{name_of(self.question.asked_by)} asked this." if self.question.asked_by_id else self.question.reason
        worth = "Other people's work rests on it." if self.impact >= 0.7 else "It is the most useful one left."
        follows = "It follows on from your last answer." if self.continuity >= 0.5 else ""
        return " ".join(filter(None, [origin or "The files do not explain it.", worth, follows]))


def agenda(sitting: Sitting) -> list[Candidate]:
    """What is left to ask, best first."""
    turns = list(sitting.handover.turns.exclude(mode=Mode.CHECKPOINT).select_related("passage"))
    questions = _questions(sitting)
    candidates = [*questions, *_checks(sitting, turns, questions), *_openings(sitting, turns)]
    last = next((turn for turn in reversed(turns) if turn.state == Turn.State.DONE), None)
    candidates = [replace(candidate, continuity=_continuity(candidate, last)) for candidate in candidates]
    candidates.sort(key=lambda candidate: (candidate.rank, -candidate.score))
    tied = [c for c in candidates if c.rank == candidates[0].rank and c.score >= candidates[0].score - TIE]
    return sorted(tied, key=lambda candidate: -candidate.continuity) + candidates[len(tied) :]


def must_wait(sitting: Sitting, candidates: list[Candidate]) -> bool:
    """After the opening, nothing may go ahead of the files' questions, even while those are still being found."""
    return (not candidates or candidates[0].rank >= P1) and is_analysing(sitting.handover.workspace)


def waiting_questions(handover: Handover, sitting: Sitting | None) -> QuerySet[Question]:
    """The open P0 and P1 questions that are the leaver's to answer and have not come up in the sitting under way."""
    workspace = handover.workspace
    leavers = workspace.memberships.filter(role=Role.LEAVER).values("user")
    urgent = workspace.questions.kept().filter(status=Status.OPEN, priority__in=[Priority.P0, Priority.P1])
    theirs = urgent.filter(Q(assignee=None) | Q(assignee__in=leavers))
    return theirs.exclude(pk__in=sitting.turns.exclude(question=None).values("question")) if sitting else theirs


def rounds_left(handover: Handover, sitting: Sitting | None) -> int:
    """How many more questions there are, however many sittings they take."""
    openings = _openings(sitting, list(handover.turns.filter(mode=Mode.DISCOVERY)))
    return waiting_questions(handover, sitting).exclude(key__startswith=CHECK).count() + len(openings)


def _questions(sitting: Sitting) -> list[Candidate]:
    is_routine = Q(origin__in=[Origin.PER_FILE, Origin.GLOBAL])
    waiting = waiting_questions(sitting.handover, sitting).alias(is_routine=is_routine)
    questions = list(waiting.order_by("priority", "is_routine", "-stake", "pk")[:MOST_WEIGHED])
    contradictions = {
        each.question_id: each for each in contradictions_of(sitting.handover).filter(question__in=questions)
    }
    items = {check_key(item): item for item in _unsettled(sitting)}
    return [_for_question(question, contradictions.get(question.pk), items.get(question.key)) for question in questions]


def _for_question(question: Question, contradiction: Contradiction | None, item: DecisionItem | None) -> Candidate:
    is_follow_up = question.origin == Origin.FOLLOW_UP and question.priority == Priority.P0
    return Candidate(
        rank=FOLLOW_UP if is_follow_up else P0 if question.priority == Priority.P0 else P1,
        mode=Mode.CONTRADICTION if contradiction else Mode.CHOICE if item else Mode.CLARIFICATION,
        subject=question.subject or question.text,
        text=question.text,
        uncertainty=0.5 if question.origin == Origin.FOLLOW_UP else 1,
        # Somebody who asked is waiting for the answer.
        impact=max(question.stake, 0.8) if question.origin == Origin.PERSON else question.stake,
        effort=LIGHT if item else EFFORT.get(question.need, LIGHT),
        question=question,
        item=item,
        contradiction=contradiction,
        area=question.need if is_follow_up and question.subject in Area.labels and question.need in Area.values else "",
    )


def check_key(item: DecisionItem) -> str:
    """The key of the follow-up question that is put as this item's quick check."""
    return f"{CHECK}{item.pk}"


def _unsettled(sitting: Sitting) -> list[DecisionItem]:
    return list(sitting.handover.items.standing().filter(lock=Lock.OPEN, checks=None).exclude(label=Label.USER_SAID))


def _checks(sitting: Sitting, turns: list[Turn], questions: list[Candidate]) -> list[Candidate]:
    """Quick checks come at once, while the matter is fresh, but a run of them gives way to a real question."""
    in_a_row = len(turns) >= CHECKS_IN_A_ROW and all(turn.item_id for turn in turns[-CHECKS_IN_A_ROW:])
    taken = {candidate.item for candidate in questions}
    return [
        Candidate(
            P1 if in_a_row else QUICK_CHECK,
            Mode.CHOICE,
            item.topic,
            item.value,
            0.5,
            0.3,
            LIGHT,
            item=item,
            area=item.area,
        )
        for item in _unsettled(sitting)
        if item not in taken
    ]


def _openings(sitting: Sitting | None, turns: list[Turn]) -> list[Candidate]:
    asked = [turn for turn in turns if turn.mode == Mode.DISCOVERY]
    this_sitting = sitting.pk if sitting else None
    covered = {turn.area for turn in asked if turn.response != Response.LATER or turn.sitting_id == this_sitting}
    # Someone who passes on an open question would rather be asked something specific.
    passed = sum(turn.state == Turn.State.DONE and turn.response != Response.WORDS for turn in asked)
    opens = len(asked) < ROUNDS_BEFORE_THE_FILES and not passed
    return [
        Candidate(
            OPENING if opens else P1,
            Mode.DISCOVERY,
            Area(area).label,
            opening.question,
            0.6**passed,
            opening.impact * 0.6**passed,
            OPEN_ENDED,
            area=area,
        )
        for area, opening in OPENINGS.items()
        if area not in covered
    ]


def _continuity(candidate: Candidate, last: Turn | None) -> float:
    if last is None or candidate.question is None:
        return 0
    files = [{side["file"] for side in evidence} for evidence in (candidate.question.evidence, last.evidence)]
    ours, theirs = set(terms(candidate.text)), set(terms(f"{last.subject} {last.answer}"))
    return 0.5 * bool(files[0] & files[1]) + 0.5 * len(ours & theirs) / (len(ours) or 1)
