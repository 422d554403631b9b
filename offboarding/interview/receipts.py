"""What the latest response recorded, and where, for the leaver to see and to undo or move."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.dateformat import format as format_date

from core.evidence.trust import Label
from core.language.composing import counted
from offboarding.interview.models import DecisionItem, Response, Turn
from offboarding.job.fields import HEADINGS, SCHEDULE, TITLE, field_of
from offboarding.job.models import Kind, Row

OUTCOMES: dict[str, str] = {
    Response.DONT_KNOW: "Recorded as not known.",
    Response.SKIP: "Skipped. It stays on the list of unknowns.",
    Response.LATER: "Left for your next sitting.",
    Response.NO_ISSUE: "Set aside as not an issue{}.",
    Response.SAME: "Recorded as the same as the last one{}.",
    Response.REVIEWED: "The job map has your list.",
    Response.OPTION: "Left open, on the record.",
}


class Line(NamedTuple):
    place: str
    words: str
    label: str
    reading: str = ""  # A schedule as it is stored.
    row: Row | None = None


@dataclass
class Receipt:
    turn: Turn

    @cached_property
    def lines(self) -> list[Line]:
        items = [self.turn.item] if self.turn.item and self.turn.response == Response.OPTION else []
        items += self.turn.items.standing().select_related("row", "detail")
        return [_line(item) for item in items if item.evidence and not item.withdrawn]

    @property
    def outcome(self) -> str:
        if self.lines and self.turn.response != Response.SAME:
            return ""
        others = self.turn.also_settled.count()
        usual = OUTCOMES.get(self.turn.response, OUTCOMES[Response.DONT_KNOW])
        return usual.format(f", with {counted(others, 'other')} like it" * bool(others))

    @property
    def can_undo(self) -> bool:
        return self.turn.response != Response.REVIEWED

    @property
    def can_move(self) -> bool:
        return not self.turn.item_id and any(line.label != Label.UNKNOWN for line in self.lines)

    def as_text(self) -> list[str]:
        said = [f"{line.place}: {line.words} {line.reading}".strip() for line in self.lines]
        return [self.outcome, *said] if self.outcome else said


def _line(item: DecisionItem) -> Line:
    row, detail = item.row, item.detail
    if item.label == Label.UNKNOWN:
        return Line("Still unknown", item.value, item.label)
    if row is None or not item.field:
        return Line("In the package", item.value, item.label)
    place = HEADINGS[Kind(row.kind)] if item.field == TITLE else f"{row.title} › {field_of(row.kind, item.field).label}"
    if detail is None or detail.field != SCHEDULE:
        return Line(place, item.value, item.label, row=row)
    if (recurs := detail.recurs) is None:
        return Line(place, item.value, item.label, "No dates on the calendar", row)
    dates = [format_date(day, "j F") for day in recurs.next_dates(timezone.localdate(), 2)]
    when = f"next on {', then '.join(dates)}" if dates else "the days are not set"
    words = "" if item.value.rstrip(".").lower() == recurs.words.lower() else item.value
    return Line(place, words, item.label, f"{recurs.words}; {when}", row)
