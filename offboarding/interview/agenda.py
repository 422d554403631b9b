"""What is left to ask, in the order that it will be asked. The manager's list and the interview both read this."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from core.evidence.trust import Label
from core.models import Role, name_of
from offboarding.analysis.progress import is_analysing
from offboarding.analysis.results import analysis_of
from offboarding.handovers.models import Handover
from offboarding.interview import families
from offboarding.interview.contradictions import contradictions_of
from offboarding.interview.discovery import OPENINGS
from offboarding.interview.models import Area, Contradiction, DecisionItem, Lock, Mode, Response, Sitting, Turn
from offboarding.job.cards import Card, JobMap
from offboarding.job.fields import NOTES, field_of
from offboarding.job.models import Kind, Row
from qa.models import Origin, Priority, Question, Status

# How long each takes, in seconds.
SECONDS = {"steps": 100, "risk": 70, "conflict": 70, "reason": 45, "deadline": 20}
LIGHT, A_LIST, DEMANDING, OPEN_ENDED = 30, 60, 70, 80
MOST_LISTED = 200
CHECKS_IN_A_ROW = 3
CHECK = "followup-item"
ANSWERED = (Response.WORDS, Response.OPTION, Response.REVIEWED)


@dataclass(frozen=True)
class Candidate:
    mode: Mode
    subject: str
    text: str
    seconds: int
    question: Question | None = None
    item: DecisionItem | None = None
    contradiction: Contradiction | None = None
    area: str = ""
    card: Card | None = None
    field: str = ""
    is_follow_up: bool = False

    @property
    def is_demanding(self) -> bool:
        return self.seconds >= DEMANDING

    @property
    def uses_a_round(self) -> bool:
        return self.item is None

    @property
    def can_move(self) -> bool:
        return self.question is not None and not self.is_follow_up

    @property
    def why(self) -> str:
        if self.item:
            return "You sounded unsure. One click keeps your successor from taking a guess for a fact."
        if self.contradiction:
            blocks = " The package cannot be published until it is settled." * self.contradiction.blocks_publishing
            return f"These cannot both hold, and your successor would not know which to follow.{blocks}"
        if self.question is None or self.question.origin == Origin.MAP:
            return "No file shows this, and it is among the first things that a successor needs."
        if self.is_follow_up:
            return "Your last answer left out something that your successor would need in order to act on it."
        if self.question.asked_by_id:
            return f"{name_of(self.question.asked_by)} asked this."
        return self.question.reason or "The files do not explain it."


@dataclass
class Agenda:
    handover: Handover
    sitting: Sitting | None  # The one under way.

    @cached_property
    def job(self) -> JobMap:
        return JobMap(self.handover)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Follow-ups and quick checks; the lists to confirm; each duty's questions; and then the rest."""
        asked = self._questions
        first, listed = [each for each in asked if each.is_follow_up], [each for each in asked if not each.is_follow_up]
        early = [each for each in self._openings if self._is_early(each.area)]
        late = [each for each in self._openings if each not in early]
        duties_end = max((n + 1 for n, each in enumerate(listed) if _is_kept_duty(each.card)), default=0)
        duties_end = duties_end if any(map(_is_kept_duty, self.job.duties)) else len(listed)
        unfinished = [each for each in late if each.area == Area.IN_PROGRESS]
        rest = [*early, *listed[:duties_end], *unfinished, *listed[duties_end:]]
        rest += [each for each in late if each not in unfinished]
        # Quick checks come at once, while the matter is fresh, but a run of them gives way to a real question.
        recent = self._turns[-CHECKS_IN_A_ROW:]
        wait = len(recent) == CHECKS_IN_A_ROW and all(turn.item_id for turn in recent)
        return [*first, *rest[:wait], *self._checks, *rest[wait:]]

    @cached_property
    def askable(self) -> list[Candidate]:
        """While the first analysis runs, only what the files will not change."""
        if not self.is_analysing or ((analysis := analysis_of(self.handover.workspace)) and analysis.finished_at):
            return self.candidates
        return [
            each for each in self.candidates if each.area not in (Area.DUTIES, Area.PEOPLE, Area.ACCESS, Area.FAILURES)
        ]

    @cached_property
    def is_analysing(self) -> bool:
        return is_analysing(self.handover.workspace)

    @cached_property
    def _turns(self) -> list[Turn]:
        return list(self.handover.turns.exclude(mode=Mode.CHECKPOINT))

    @cached_property
    def _unsettled(self) -> list[DecisionItem]:
        in_doubt = self.handover.items.standing().filter(lock=Lock.OPEN, checks=None)
        return list(in_doubt.exclude(label=Label.USER_SAID))

    @cached_property
    def _questions(self) -> list[Candidate]:
        open_ones = waiting_questions(self.handover).select_related("asked_by").order_by("priority", "-stake", "pk")
        waiting = {question.pk: question for question in open_ones[:MOST_LISTED]}
        contradictions = {each.question_id: each for each in contradictions_of(self.handover)}
        had: dict[int | None, list[Turn]] = {}
        for turn in self._turns:
            if self.sitting and turn.sitting_id == self.sitting.pk and not turn.withdrawn:
                had.setdefault(turn.question_id, []).append(turn)
        # Words that took no side leave a contradiction to be put once more.
        again = {pk for pk in contradictions if [turn.response for turn in had.get(pk, [])] == [Response.WORDS]}
        items = {check_key(item): item for item in self._unsettled}
        return [
            self._for_question(question, contradictions.get(question.pk), items.get(question.key), question.pk in again)
            for question in self._in_order(waiting)
            if question.pk in waiting and (question.pk not in had or question.pk in again)
        ]

    def _in_order(self, waiting: dict[int, Question]) -> list[Question]:
        """Those that were moved stay in the reckoning once asked, so that the rest keep their places."""
        moves = list(self.handover.moves.values_list("question", "after"))
        moved = self.handover.workspace.questions.filter(pk__in={pk for move in moves for pk in move} - set(waiting))
        questions = families.together(self.handover, sorted([*waiting.values(), *moved], key=self._place))
        order = {question.pk: question for question in questions}
        places = list(order)
        for question, after in moves:
            places.remove(question)
            places.insert(places.index(after) + 1 if after else 0, question)
        return [order[pk] for pk in places]

    def _place(self, question: Question) -> tuple[object, ...]:
        """Duty by duty, with a duty's holes before its findings. Then the other findings, and the other rows."""
        card, placed = self.job.card_of(question), self.job.placements.get(question.pk)
        row = card.row if card else None
        block = (1, 0) if row is None else (0 if row.kind == Kind.DUTY else 2 + Kind.values.index(row.kind), row.rank)
        turn = field_of(row.kind, placed.field).turn if row and placed and question.origin == Origin.MAP else 99
        return (*block, turn, question.priority, question.origin != Origin.PERSON, -question.stake, question.pk)

    def _for_question(
        self, question: Question, contradiction: Contradiction | None, item: DecisionItem | None, is_again: bool
    ) -> Candidate:
        follows = question.origin == Origin.FOLLOW_UP and question.priority == Priority.P0
        card, placed = self.job.card_of(question), self.job.placements.get(question.pk)
        is_of_a_duty = card is not None and card.row.kind == Kind.DUTY
        return Candidate(
            mode=Mode.CONTRADICTION if contradiction else Mode.CHOICE if item else Mode.CLARIFICATION,
            subject=question.subject or question.text,
            text="So which of the two should your successor go by?" if is_again else question.text,
            seconds=LIGHT if item or is_again or follows else SECONDS.get(question.need, LIGHT),
            question=question,
            item=item,
            contradiction=contradiction,
            area=question.need if follows and question.subject in Area.labels and question.need in Area.values else "",
            card=card,
            field="" if contradiction and follows else placed.field if placed else NOTES if is_of_a_duty else "",
            is_follow_up=follows or is_again,
        )

    @cached_property
    def _checks(self) -> list[Candidate]:
        taken = {candidate.item for candidate in self._questions}
        return [
            Candidate(Mode.CHOICE, item.topic, item.value, LIGHT, item=item, area=item.area, is_follow_up=True)
            for item in self._unsettled
            if item not in taken
        ]

    @cached_property
    def _openings(self) -> list[Candidate]:
        this_sitting = self.sitting.pk if self.sitting else None
        asked = [turn for turn in self._turns if turn.mode == Mode.DISCOVERY]
        covered = {turn.area for turn in asked if turn.response != Response.LATER or turn.sitting_id == this_sitting}
        if any(map(_is_kept_duty, self.job.duties)):
            covered.add(Area.FAILURES)  # Each duty is asked for its own story.
        return [
            Candidate(Mode.DISCOVERY, Area(area).label, opening.with_a_list, A_LIST, area=area)
            if self.job.of_kind(opening.kind)
            else Candidate(Mode.DISCOVERY, Area(area).label, opening.question, OPEN_ENDED, area=area)
            for area, opening in OPENINGS.items()
            if area not in covered
        ]

    def _is_early(self, area: str) -> bool:
        """Someone who passes on a list would rather be asked something specific."""
        passed = any(
            turn.mode == Mode.DISCOVERY and turn.state == Turn.State.DONE and turn.response not in ANSWERED
            for turn in self._turns
        )
        is_a_list = area in (Area.PEOPLE, Area.ACCESS) and bool(self.job.of_kind(OPENINGS[area].kind))
        return area == Area.DUTIES or (is_a_list and not passed)


def _is_kept_duty(card: Card | None) -> bool:
    return card is not None and (card.row.kind, card.row.state) == (Kind.DUTY, Row.State.KEPT)


def waiting_questions(handover: Handover) -> QuerySet[Question]:
    """The open P0 and P1 questions that are the leaver's to answer."""
    workspace = handover.workspace
    leavers = workspace.memberships.filter(role=Role.LEAVER).values("user")
    urgent = workspace.questions.kept().filter(status=Status.OPEN, priority__in=[Priority.P0, Priority.P1])
    return urgent.filter(Q(assignee=None) | Q(assignee__in=leavers))


def check_key(item: DecisionItem) -> str:
    """The key of the follow-up question that is put as this item's quick check."""
    return f"{CHECK}{item.pk}"
