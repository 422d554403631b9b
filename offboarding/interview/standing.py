"""Where an interview stands, for the page and for the terminal."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.conf import settings

from core.jobs import jobs_of
from core.models import Job
from offboarding.analysis.progress import is_analysing
from offboarding.handovers.models import Handover
from offboarding.interview import choices
from offboarding.interview.agenda import rounds_left
from offboarding.interview.conductor import advance
from offboarding.interview.models import DecisionItem, Mode, Sitting, Summary, Theme, Turn
from offboarding.interview.sittings import has_more
from offboarding.interview.summary import summarise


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
    def remaining(self) -> int:
        return rounds_left(self.handover, self.sitting if self.is_under_way else None)

    @cached_property
    def has_more(self) -> bool:
        return has_more(self.handover)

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
        return list(answered.select_related("passage").order_by("-pk"))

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
            return f"{self.prompt.pk}-{len(self.prompt.options)}-{len(self.failures)}"
        return f"waiting-{self.round}-{self.is_analysing}-{len(self.failures)}" if self.is_under_way else ""
