"""What the interviewer sees. What stays the same from turn to turn comes first, so that the service can cache it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.language.composing import shortened
from core.llm import Item, Material
from core.models import Passage
from offboarding.analysis.results import narrative_of, reports_of
from offboarding.handovers.briefing import briefing
from offboarding.handovers.models import Handover
from offboarding.interview import choices
from offboarding.interview.agenda import Candidate
from offboarding.interview.extraction.types import Exchange
from offboarding.interview.models import Mode, Turn
from offboarding.job.cards import Card, JobMap
from offboarding.job.models import Detail, Row
from qa.models import Origin, Question, Status

TURNS_CACHED_TOGETHER = 8
MOST_REPORTS, MOST_CHOICES = 60, 60
FEW = 4  # Turns and choices, where the context is small.


@dataclass
class View:
    handover: Handover
    coming: Sequence[Candidate]
    turn: Turn | None = None  # The one whose reply is being read.

    @cached_property
    def job(self) -> JobMap:
        return JobMap(self.handover)

    @cached_property
    def _turns(self) -> list[Turn]:
        turns = self.handover.turns.filter(state=Turn.State.DONE, withdrawn=False).exclude(mode=Mode.CHECKPOINT)
        return list(turns.select_related("passage"))

    @property
    def answers(self) -> list[Passage]:
        return [turn.passage for turn in self._turns if turn.passage]

    def from_fullest_to_least(self) -> Iterator[tuple[list[Material], list[Material]]]:
        brief, settled = briefing(self.handover), len(self._turns) // TURNS_CACHED_TOGETHER * TURNS_CACHED_TOGETHER
        rows = Material("The map now", [_row(card) for card in self.job.cards.values()])
        drafted = Material("What the files put on the map", list(filter(None, map(_drafted, self.job.cards.values()))))
        backlog = Material("Why each question was raised", list(map(_raised, self._from_the_files)))
        earlier, since = _said("The conversation", self._turns[:settled]), _said("It goes on", self._turns[settled:])
        own = [since, rows, self._choices(MOST_CHOICES), self._others]
        yield [brief, *self._files, drafted, backlog, earlier], own
        yield [brief, drafted, earlier], own
        yield [brief], [_said("The last turns", self._turns[-FEW:]), rows, self._choices(FEW)]
        yield [brief], [self._choices(FEW)]

    def latest(self, exchange: Exchange) -> list[Material]:
        turn = exchange.turn
        about = {"row": f"r{turn.row_id}" if turn.row_id else "", "field": turn.field, "lists": exchange.kind}
        asked = [Item(exchange.question, about=about), *map(Item, exchange.quotes)]
        return [
            Material("Your latest question, and what it quotes", asked),
            Material("Their latest reply", [_words(exchange.answer)]),
        ]

    @property
    def _files(self) -> list[Material]:
        workspace = self.handover.workspace
        purposes = (
            Item(" ".join(s.text for s in each.report.purpose), about={"file": each.document.path})
            for each in reports_of(workspace)[:MOST_REPORTS]
        )
        return [
            Material.of_text("The job, as the files show it", narrative_of(workspace).as_text()),
            Material("The files", list(purposes)),
        ]

    @property
    def _from_the_files(self) -> list[Question]:
        raised = self.handover.workspace.questions.kept().filter(origin__in=[Origin.PER_FILE, Origin.GLOBAL])
        return list(
            raised.exclude(status__in=[Status.MERGED, Status.DEPRIORITIZED, Status.ANSWERED_BY_FILES]).order_by("pk")
        )

    def _choices(self, most: int) -> Material:
        items = [
            Item(
                each.text,
                f"q{each.question.pk}",
                {"row": f"r{each.card.row.pk}" if each.card else "", "field": each.field},
            )
            for each in self.coming[:most]
            if each.question
        ]
        return Material("Questions that may come next, in the manager's order", items)

    @property
    def _others(self) -> Material:
        on_offer = [each.question.pk for each in self.coming[:MOST_CHOICES] if each.question]
        questions = self.handover.workspace.questions.kept().exclude(pk__in=on_offer).order_by("pk")
        waiting = questions.filter(status=Status.OPEN, turns=None)[:MOST_CHOICES]
        answered = questions.filter(status=Status.ANSWERED_BY_PERSON)[:MOST_CHOICES]
        items = [Item(each.text, f"q{each.pk}") for each in waiting]
        items += [Item(f"{each.text}\n{each.answer}", about={"answered": "in the Q&A table"}) for each in answered]
        return Material("Other questions, which are not for you to put", items)


def _row(card: Card) -> Item:
    said = [
        f"{field.name}: {each.text}"
        for field, details in card.filled
        for each in details
        if each.source in (Detail.Source.MAP, Detail.Source.TABLE)
    ]
    about = {
        "kind": card.row.kind,
        "unconfirmed": "yes" * (card.row.state == Row.State.DRAFTED),
        "lacks": ", ".join(field.name for field in card.holes),
    }
    return Item("\n".join([card.row.title, *said]), f"r{card.row.pk}", about)


def _drafted(card: Card) -> Item | None:
    details = [each for each in card.row.details.all() if each.source == Detail.Source.FILES and not each.is_struck]
    lines = [f"{each.field}: {each.text} {each.command}".strip() for each in details]
    return Item("\n".join(lines), about={"row": f"r{card.row.pk}"}) if lines else None


def _raised(question: Question) -> Item:
    quotes = [f"{each['file']}, {each['locator']}: {shortened(each['quote'], 300)}" for each in question.evidence[:2]]
    return Item("\n".join([question.context or question.text, *quotes]), about={"question": f"q{question.pk}"})


def _said(title: str, turns: Sequence[Turn]) -> Material:
    return Material(title, [item for turn in turns for item in (Item(turn.text, about={"by": "you"}), _response(turn))])


def _response(turn: Turn) -> Item:
    if turn.passage:
        return _words(turn.passage)
    options = choices.load(turn.options)
    picked = options[turn.chosen].text if turn.chosen is not None and turn.chosen < len(options) else ""
    return Item(turn.typed or picked, about={"by": "them", "taken_as": turn.get_response_display()})


def _words(answer: Passage) -> Item:
    return Item(answer.text, f"p{answer.pk}", {"by": "them"})
