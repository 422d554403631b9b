"""The map as it is read: each row with its details, and what it still lacks."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone

from core.evidence.trust import Label
from core.language.recurrence import Recurrence
from core.language.terms import terms
from offboarding.handovers.models import Handover
from offboarding.job.fields import DATE, FIELDS, NAMES, SCHEDULE, STEPS, Field
from offboarding.job.models import Detail, Kind, Placement, Row
from qa.models import Question

IN_BRIEF = (SCHEDULE, "role", "purpose", "next_step", "reach")
FEEDS = {"Comes from": ("inputs", "people"), "Done with": ("files", "systems"), "Produces": ("outputs",)}


@dataclass
class Card:
    row: Row

    @cached_property
    def details(self) -> dict[str, list[Detail]]:
        by_field = defaultdict(list)
        for detail in self.row.details.all():
            if not detail.is_struck:
                by_field[detail.field].append(detail)
        # What a person says of a schedule replaces what the files suggested, as their steps replace guessed ones.
        if said := [each for each in by_field.get(SCHEDULE, []) if each.source != Detail.Source.FILES]:
            by_field[SCHEDULE] = said
        if any(each.source == Detail.Source.INTERVIEW for each in by_field.get(STEPS, [])):
            by_field[STEPS] = [each for each in by_field[STEPS] if not _is_a_guess(each)]
        return dict(by_field)

    @property
    def filled(self) -> list[tuple[Field, list[Detail]]]:
        return [(field, self.details[field.name]) for field in FIELDS[self.row.kind] if field.name in self.details]

    @property
    def feeds(self) -> list[tuple[str, list[Detail]]]:
        """What goes in, what it is done with, and what comes out."""
        found = [
            (label, [each for name in names for each in self.details.get(name, [])]) for label, names in FEEDS.items()
        ]
        return [(label, details) for label, details in found if details]

    @property
    def told(self) -> list[tuple[Field, list[Detail]]]:
        """The filled fields that are sentences, not names."""
        return [(field, details) for field, details in self.filled if field.name not in NAMES]

    @property
    def fields(self) -> tuple[Field, ...]:
        return FIELDS[self.row.kind]

    @cached_property
    def holes(self) -> list[Field]:
        """A schedule in the files that gives no dates is still one, and so are steps that were guessed from them."""
        is_vague = (
            self.recurs and not self.recurs.is_exact and self.schedule and self.schedule.source == Detail.Source.FILES
        )
        known = self.details.keys() - ({SCHEDULE} if is_vague else set())
        known -= {STEPS} if any(map(_is_a_guess, self.details.get(STEPS, []))) else set()
        empty = [field for field in self.fields if field.question and field.name not in known]
        return sorted(empty, key=lambda field: field.turn)

    @property
    def unfilled(self) -> list[Field]:
        """With the empty fields that are asked about only on request."""
        return [field for field in self.fields if field in self.holes or field.name not in self.details]

    @property
    def needed(self) -> int:
        return sum(bool(field.question) for field in self.fields)

    @property
    def covered(self) -> int:
        return self.needed - len(self.holes)

    @cached_property
    def schedule(self) -> Detail | None:
        """The latest that has a rule, or else the latest words."""
        return max(self.details.get(SCHEDULE, []), key=lambda each: (bool(each.rule), each.pk), default=None)

    @cached_property
    def recurs(self) -> Recurrence | None:
        return self.schedule.recurs if self.schedule else None

    @cached_property
    def next_date(self) -> date | None:
        dates = self.recurs.next_dates(timezone.localdate(), 1) if self.recurs else []
        return next(iter([*dates, *(each.due for each in self.details.get(DATE, []) if each.due)]), None)

    @property
    def in_brief(self) -> str:
        return next((self.details[name][0].text for name in IN_BRIEF if name in self.details), "")

    @cached_property
    def files(self) -> set[str]:
        return {each.text for name in ("files", "inputs", "outputs") for each in self.details.get(name, [])}

    @cached_property
    def title_terms(self) -> set[str]:
        return {term for term in terms(self.row.title) if term.isalpha()}


@dataclass
class JobMap:
    handover: Handover

    @cached_property
    def _cards(self) -> list[Card]:
        return [Card(row) for row in self.handover.rows.prefetch_related("details")]

    @cached_property
    def cards(self) -> dict[int, Card]:
        return {card.row.pk: card for card in self._cards if card.row.state != Row.State.DROPPED}

    @property
    def dropped(self) -> list[Row]:
        return [card.row for card in self._cards if card.row.state == Row.State.DROPPED]

    def of_kind(self, kind: str) -> list[Card]:
        return [card for card in self.cards.values() if card.row.kind == kind]

    @cached_property
    def duties(self) -> list[Card]:
        return self.of_kind(Kind.DUTY)

    @property
    def missing(self) -> list[tuple[str, list[Card]]]:
        """The fields that matter, each with the rows that lack it."""
        lacking = defaultdict(list)
        for card in (card for kind in Kind for card in self.of_kind(kind)):
            for field in card.holes:
                lacking[field.label].append(card)
        return list(lacking.items())

    @cached_property
    def placements(self) -> dict[int, Placement]:
        return Placement.objects.filter(row__in=self.cards).in_bulk()

    def card_of(self, question: Question) -> Card | None:
        """Where it was put, or else the duty whose section, files or title it shares."""
        if placed := self.placements.get(question.pk) or self.placements.get(question.parent_id or 0):
            return self.cards[placed.row_id]
        if question.pk not in self._nearest:
            self._nearest[question.pk] = self._nearest_duty(question)
        return self._nearest[question.pk]

    @cached_property
    def _nearest(self) -> dict[int, Card | None]:
        return {}

    def _nearest_duty(self, question: Question) -> Card | None:
        about = set(terms(f"{question.subject} {question.text}"))
        best = max(self.duties, key=lambda card: _bearing(card, question, about), default=None)
        return best if best and _bearing(best, question, about) >= 1 else None


def _is_a_guess(step: Detail) -> bool:
    return step.source == Detail.Source.FILES and step.label == Label.ASSUMED


def _bearing(card: Card, question: Question, about: set[str]) -> float:
    section, evidence = card.row.section, question.evidence[:2]
    is_within = bool(section) and any(section[0] <= item["passage"] <= section[1] for item in evidence)
    shared = len(card.title_terms & about)
    by_title = (
        1.5 * shared / len(card.title_terms) if shared > 1 or shared == len(card.title_terms) > 0 else shared / 10
    )
    return 3 * is_within + any(item["file"] in card.files for item in evidence) + by_title
