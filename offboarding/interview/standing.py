"""Where an interview stands, for the page and for the terminal."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import ceil
from typing import NamedTuple

from django.conf import settings

from core.jobs import jobs_of
from core.models import Job
from offboarding.analysis.progress import is_analysing
from offboarding.handovers.models import Handover
from offboarding.interview import choices, families, passing
from offboarding.interview.agenda import Agenda, Candidate
from offboarding.interview.conductor import advance
from offboarding.interview.discovery import kind_asked_for
from offboarding.interview.models import DecisionItem, Mode, Sitting, Summary, Theme, Turn
from offboarding.interview.receipts import Receipt
from offboarding.interview.revisions import as_corrected
from offboarding.interview.sittings import has_more
from offboarding.interview.summary import summarise
from offboarding.job.cards import Card
from offboarding.job.fields import NOUNS
from offboarding.job.models import Kind, Row
from qa.models import Origin


class Coverage(NamedTuple):
    card: Card
    done: int
    total: int


@dataclass
class Standing:
    handover: Handover

    @cached_property
    def sitting(self) -> Sitting | None:
        """The latest, which may have ended."""
        return self.handover.sittings.last()

    @property
    def is_under_way(self) -> bool:
        return self.sitting is not None and self.sitting.ended_at is None

    @cached_property
    def prompt(self) -> Turn | None:
        return self.handover.turns.filter(state=Turn.State.ASKED).select_related("question", "contradiction").first()

    @property
    def options(self) -> list[choices.Option]:
        return choices.load(self.prompt.options) if self.prompt else []

    @cached_property
    def round(self) -> int:
        last = self.sitting.turns.last() if self.sitting else None
        return last.round if last else 0

    @property
    def most_rounds(self) -> int:
        return int(settings.MAX_INTERVIEW_ROUNDS)

    @cached_property
    def agenda(self) -> Agenda:
        return Agenda(self.handover, self.sitting if self.is_under_way else None)

    @cached_property
    def coming(self) -> list[Candidate]:
        return [each for each in self.agenda.candidates if each.uses_a_round]

    @property
    def remaining(self) -> int:
        return len(self.coming)

    @property
    def minutes_left(self) -> int:
        """Of this sitting, or of the next."""
        rounds = self.most_rounds - self.round * self.is_under_way
        return ceil((sum(each.seconds for each in self.coming[: max(rounds, 0)]) + 30 * bool(self.prompt)) / 60)

    @property
    def rounds_expected(self) -> int:
        return min(self.round + self.remaining, self.most_rounds)

    @cached_property
    def coverage(self) -> list[Coverage]:
        """For each duty: its fields that matter, and the findings about it."""
        job = self.agenda.job
        found = self.handover.workspace.questions.kept().filter(origin__in=[Origin.PER_FILE, Origin.GLOBAL])
        listed = [each.question for each in self.coming if each.question and each.question.origin != Origin.MAP]
        asked = list(found.filter(turns__isnull=False).distinct())
        total, done = Counter[int](), Counter[int]()
        for question in {*listed, *asked}:
            if card := job.card_of(question):
                total[card.row.pk] += 1
                done[card.row.pk] += question.is_answered or question.edited
        kept = [card for card in job.duties if card.row.state == Row.State.KEPT]
        return [Coverage(c, c.covered + done[c.row.pk], c.needed + total[c.row.pk]) for c in kept]

    @cached_property
    def receipt(self) -> Receipt | None:
        turns = self.sitting.turns.exclude(state=Turn.State.ASKED) if self.sitting else Turn.objects.none()
        last = turns.last()
        is_fresh = last and last.state == Turn.State.DONE and last.mode != Mode.CHECKPOINT and not last.withdrawn
        return Receipt(last) if last and is_fresh and not (self.prompt and self.prompt.typed) else None

    @property
    def list_kind(self) -> str:
        return kind_asked_for(self.prompt.area) if self.prompt and self.prompt.mode == Mode.DISCOVERY else ""

    @property
    def list_noun(self) -> str:
        return NOUNS[Kind(self.list_kind)]

    @cached_property
    def to_review(self) -> list[Card]:
        return self.agenda.job.of_kind(self.list_kind)

    @property
    def can_dismiss(self) -> bool:
        return bool(self.prompt and passing.can_dismiss(self.prompt))

    @cached_property
    def like_it(self) -> int:
        """How many other questions a button would settle with this one."""
        return (
            len(families.unsettled(self.handover, like=self.prompt.question))
            if self.prompt and self.prompt.question
            else 0
        )

    @cached_property
    def is_like_the_last(self) -> bool:
        if not (
            self.prompt
            and self.prompt.question
            and (last := passing.last_one(self.prompt))
            and last.question
            and last.confidence
        ):
            return False
        return len(set(families.families_of(self.handover, [self.prompt.question, last.question]).values())) == 1

    @cached_property
    def has_more(self) -> bool:
        return has_more(Agenda(self.handover, None) if self.is_under_way else self.agenda)

    @cached_property
    def is_analysing(self) -> bool:
        return is_analysing(self.handover.workspace)

    @cached_property
    def failures(self) -> list[Job]:
        return list(jobs_of(self.handover.workspace, advance, summarise).filter(status=Job.Status.FAILED))

    @cached_property
    def transcript(self) -> list[Turn]:
        """The latest first."""
        answered = self.handover.turns.exclude(state=Turn.State.ASKED).exclude(mode=Mode.CHECKPOINT)
        return list(answered.select_related("passage").prefetch_related("items").order_by("-pk"))

    @property
    def answers(self) -> list[tuple[Turn, str]]:
        return [(turn, as_corrected(turn)) for turn in self.transcript]

    @cached_property
    def board(self) -> list[tuple[str, list[DecisionItem]]]:
        """Items by topic, the latest topic first."""
        items = list(self.handover.items.standing().prefetch_related("history"))
        latest = {item.topic: item.pk for item in items}
        items.sort(key=lambda item: -latest[item.topic])
        return [(topic, list(group)) for topic, group in groupby(items, key=lambda item: item.topic)]

    @property
    def just_captured(self) -> list[DecisionItem]:
        """What a checkpoint shows: everything since the one before it."""
        before = self.handover.turns.filter(mode=Mode.CHECKPOINT, state=Turn.State.DONE).last()
        since = self.handover.items.standing().filter(turn__sitting=self.sitting, turn__gt=before.pk if before else 0)
        return list(since.exclude(confidence=0))

    @cached_property
    def summary(self) -> list[tuple[str, list[dict]]]:
        stored = Summary.objects.filter(handover=self.handover).first()
        return [(theme.label, claims) for theme in Theme if stored and (claims := stored.themes.get(theme))]

    @property
    def signature(self) -> str:
        """Changes only when the stage must be drawn again, so that typing is never disturbed for nothing."""
        if self.prompt:
            return f"{self.prompt.pk}-{len(self.prompt.options)}-{len(self.prompt.typed)}-{len(self.failures)}"
        return f"waiting-{self.round}-{self.is_analysing}-{len(self.failures)}" if self.is_under_way else ""
