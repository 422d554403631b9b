"""The job map as entries: a runbook for each duty, and the people, access and unfinished work.

What somebody said in answer to a question is written with its question, in `answers`, and placed by `on_row`.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Claim, Label
from core.language.composing import file_name, listed
from core.language.timing import schedule_in_title
from core.models import Passage
from offboarding.interview.models import Category
from offboarding.job.cards import Card
from offboarding.job.details import day_in
from offboarding.job.fields import CONTACT, DATE, NAMES, NOTES, SCHEDULE, STEPS, STORY, TITLE, TRAPS
from offboarding.job.models import Detail, Kind, Row
from offboarding.package.content import Entry, Part
from offboarding.package.sources import Sources

PARTS: dict[str, Part] = {
    Kind.DUTY: Part.HOW_TO,
    Kind.PERSON: Part.PEOPLE,
    Kind.ACCESS: Part.SYSTEMS,
    Kind.OPEN_ITEM: Part.OPEN_ITEMS,
}
CATEGORIES = {TRAPS: Category.GOTCHA, STORY: Category.GOTCHA, CONTACT: Category.STAKEHOLDER, NOTES: Category.DECISION}
A_WRITTEN_PROCEDURE = 12  # With more steps in words, it is better read where it is.
WARNING_STAKE = 0.8
SOON = timedelta(days=150)
UNNAMED = "Its name was withdrawn"


def on_row(sources: Sources, card: Card, field: str, rests_on: list[int] | None = None) -> dict[str, Any]:
    """The fields that put an entry under a row. It prints the row's title, so it rests on that."""
    row, stands = card.row, sources.stands(card.row.evidence[:1])
    place = {"topic" if row.kind == Kind.DUTY else "title": row.title.rstrip(".") if stands else UNNAMED}
    named_by = [item["passage"] for item in row.evidence[:1] if stands]
    more = {"stake": WARNING_STAKE - row.rank / 100 - (field == STORY) / 20} if field in (TRAPS, STORY) else {}
    whole = {"part": PARTS[row.kind], "row": row.pk, "field": field, "rests_on": sorted({*named_by, *(rests_on or [])})}
    return whole | place | more | {"is_step": field == STEPS}


def row_entries(sources: Sources, told: list[Entry]) -> Iterator[Entry]:
    """`told` holds the answers and the unknowns. A draft that nobody kept is printed if it has something to say."""
    answered, printed = {entry.row for entry in told}, set[str]()
    for card in sources.job.cards.values():
        steps = {each.command or each.text for each in card.details.get(STEPS, [])}
        is_part_of_another = bool(steps) and steps <= printed
        if (
            card.row.state == Row.State.KEPT
            or card.row.pk in answered
            or (_has_substance(card) and not is_part_of_another)
        ):
            printed |= steps
            yield _title(sources, card)
            for field, details in card.filled:
                own = [each for each in details if each.source in (Detail.Source.FILES, Detail.Source.MAP)]
                yield from _of_field(sources, card, field.name, [each for each in own if sources.stands(each.evidence)])


def _has_substance(card: Card) -> bool:
    if card.row.kind == Kind.DUTY:
        steps = card.details.get(STEPS, [])
        is_worked = len(steps) > 1 or any(step.command for step in steps)
        return is_worked or not card.details.keys().isdisjoint((SCHEDULE, "inputs", "outputs"))
    return card.row.kind == Kind.OPEN_ITEM or bool(card.details)


def _title(sources: Sources, card: Card) -> Entry:
    row, place = card.row, on_row(sources, card, TITLE)
    evidence = proofs.load(row.evidence[:1]) if sources.stands(row.evidence[:1]) else []
    is_a_guess = not evidence or (row.label != Label.USER_SAID and (evidence[0].spoken or not row.kept_by))
    claim = (Claim.inferred if is_a_guess else Claim.stated)(place.get("topic") or place["title"], evidence)
    category = Category.STAKEHOLDER if row.kind == Kind.PERSON else Category.STEP
    title = Entry(**dict(claim), **place, key=f"row-{row.pk}", category=category, speaker=sources.speaker_of(claim))
    if row.kind == Kind.OPEN_ITEM and DATE not in card.details:
        title.due = day_named(sources, title, TITLE)
    return title


def day_named(sources: Sources, entry: Entry, field: str) -> date | None:
    """A deadline, wherever it was mentioned. With no year, a day far ahead is more likely one that has passed."""
    day = day_in(entry.text, sources.today) if entry.speaker and field not in (STORY, SCHEDULE) else None
    is_ahead = day and day >= sources.today and (str(day.year) in entry.text or day <= sources.today + SOON)
    return day if is_ahead else None


def _of_field(sources: Sources, card: Card, field: str, details: list[Detail]) -> Iterator[Entry]:
    if field in NAMES and details:
        names = (file_name(each.text) if each.source == Detail.Source.FILES else each.text for each in details)
        once_each = {name.casefold(): name for name in names}
        yield _entry(sources, card, f"row-{card.row.pk}-{field}", listed(list(once_each.values()), None), details)
        return
    in_words = [each for each in details if each.source == Detail.Source.FILES and not each.command]
    if field == STEPS and len(in_words) > A_WRITTEN_PROCEDURE:
        source = proofs.load(in_words[0].evidence)[0]
        text = f"Follow the {len(details)} steps in {file_name(source.file)}, from {source.locator}."
        text += " These are its commands, and what has been added to it." * (len(details) > len(in_words))
        link = _entry(sources, card, f"row-{card.row.pk}-procedure", text, in_words[:1])
        yield link.model_copy(update={"is_step": False, "details": []})
        details = [each for each in details if each not in in_words]
    for detail in details:
        entry = _entry(sources, card, f"detail-{detail.pk}", detail.text, [detail])
        is_read_from_a_title = entry.was_chosen and entry.speaker and entry.evidence[0].quote != entry.text
        yield on_its_title(sources, card, entry) if is_read_from_a_title else entry


def on_its_title(sources: Sources, card: Card, schedule: Entry) -> Entry:
    """A schedule that was read from a duty's title cites the title as it is now, and never the one that it had."""
    title = _title(sources, card)
    is_still_said = schedule.recurs and schedule_in_title(title.text) == schedule.recurs
    claim = Claim.stated(schedule.text, title.evidence) if is_still_said else Claim.inferred(schedule.text)
    return schedule.model_copy(update=dict(claim) | {"speaker": "", "was_chosen": False})


def _entry(sources: Sources, card: Card, key: str, text: str, details: list[Detail]) -> Entry:
    first = details[0]
    claim = Claim.stated(text, proofs.distinct(item for each in details for item in _standing(sources, each)))
    if len(details) == 1 and claim.evidence[0].spoken:  # A correction still cites the file that it corrects.
        claim.label = Label.USER_SAID
    elif any(each.label == Label.ASSUMED for each in details):
        claim.label = Label.ASSUMED
    return Entry(
        **dict(claim),
        **on_row(sources, card, first.field),
        key=key,
        category=CATEGORIES.get(first.field, Category.STEP),
        speaker=sources.speaker_of(claim),
        was_chosen=first.field == SCHEDULE and bool(first.recurs and first.recurs.words == first.text),
        details=[each.pk for each in details],
        command=first.command,
        recurs=card.recurs if first == card.schedule else None,
        due=first.due,
    )


def _standing(sources: Sources, detail: Detail) -> list[Evidence]:
    """A reviewer's words take the place of anybody else's."""
    first, *rest = proofs.load(detail.evidence)
    is_corrected = first.spoken and sources.words[first.passage].origin == Passage.Origin.REVIEW
    return [first, *(item for item in rest if not (is_corrected and item.spoken))]
