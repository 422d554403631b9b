"""Recurring duties and coming dates, from the files."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import islice

from core.language.composing import file_name, quoted
from core.language.quantities import Quantity, periods
from core.language.recurrence import Recurrence
from core.language.sentences import sentences
from core.language.terms import terms
from core.language.timing import NOTED_DAY, recurrence_in
from offboarding.interview.models import Category
from offboarding.package.content import DEADLINES, RECURRING, Entry, Part, key_of
from offboarding.package.writing.entry_text import long_date, says_the_same, sentence
from offboarding.package.writing.local.procedures import is_instruction
from offboarding.package.writing.local.prose import Line, Prose, row_in_words
from offboarding.package.writing.pointers import pointer

MOST_DUTIES, MOST_DATES = 40, 20
WHEN_COLUMN = re.compile(r"\b(?:when|day|due|deadline|frequency|timing|schedule|how often)\b", re.IGNORECASE)
TIMETABLE = re.compile(
    r"\b(?:week|month|year|day|dai|quarter|calendar|timetable|routine|dut|regular|what|how)", re.IGNORECASE
)
DATELINE = re.compile(r"\bwrote:?$|^(?:sent|date|issued|version|in force|effective)\b|\b(?:as|books|stock) at\b", re.I)
CHANGE = re.compile(r"\bfrom \w+ly to\b|\b(?:used to|no longer)\b", re.IGNORECASE)
# A rate or a description, not something to do: "charged monthly", "provides one file each month".
NOT_A_DUTY = re.compile(
    r"\b(?:charged|billed|costs?|fees?|accrues?|provides?|is set|closed|weekend|since|see (?:the |section|\w+ s\d))\b",
    re.I,
)


def calendar_entries(prose: Prose, steps: list[Entry], answers: list[Entry]) -> list[Entry]:
    spoken = [entry for entry in answers if entry.recurs]
    duties: list[Entry] = []
    for duty in _duties(prose, steps):
        rivals = (other for other in [*spoken, *duties] if other.recurs == duty.recurs)
        if not any(says_the_same(duty.text, _all_of(other, steps)) for other in rivals):
            duties.append(duty)
    dates = sorted(_dated(prose), key=lambda found: found[0])
    cut = {item.passage for duty in duties[MOST_DUTIES:] for item in duty.evidence}
    beyond = [*(line for line in prose.lines if line.passage.pk in cut), *(line for _, line in dates[MOST_DATES:])]
    return [
        *duties[:MOST_DUTIES],
        *(_date_entry(prose, due, line) for due, line in dates[:MOST_DATES]),
        *prose.left_out(beyond, Part.CALENDAR, DEADLINES, "duties and dates"),
    ]


def _all_of(duty: Entry, steps: list[Entry]) -> str:
    return " ".join([duty.text, *(step.text for step in steps if step.key in duty.see)])


def _duties(prose: Prose, steps: list[Entry]) -> Iterator[Entry]:
    """Procedures first, so that a jotting which repeats one is the one left out."""
    step_at = {item.passage: step for step in reversed(steps) for item in step.evidence}
    first_steps = {
        line.section: step_at[line.passage.pk] for line in reversed(prose.lines) if line.passage.pk in step_at
    }
    scheduled: set[tuple[str, Recurrence]] = set()
    for line in prose.lines:
        step, recurs = step_at.get(line.passage.pk), _recurrence(line, line.text)
        if step and recurs and is_instruction(line) and (step.topic, recurs) not in scheduled:
            scheduled.add((step.topic, recurs))
            fields = {"text": sentence(step.topic), "evidence": line.evidence, **_when(recurs)}
            yield pointer(step, f"when-{key_of(recurs)}", Part.CALENDAR, **fields)
    for (_, title), step in reversed(first_steps.items()):
        if (recurs := recurrence_in(title)) and (step.topic, recurs) not in scheduled:
            text = f"The routine that begins {quoted(sentences(step.text)[0], most=120)}."
            yield pointer(step, f"when-{key_of(recurs)}", Part.CALENDAR, text=text, **_when(recurs))
    for line in islice(filter(_may_be_a_duty, prose.unused()), 2000):
        if found := _duty_in(line, prose.heading_over(line, 3)):
            recurs, text = found
            see = [first_steps[line.section].key] if line.section in first_steps else []
            yield prose.entry([line], Part.CALENDAR, text=text, category=Category.STEP, see=see, **_when(recurs))


def _recurrence(line: Line, text: str) -> Recurrence | None:
    """A working day is counted from the month's end, or in a file about the quarter, from the quarter's."""
    recurs = recurrence_in(text)
    is_of_the_quarter = "quarter" in file_name(line.passage.file).lower() and "month" not in text.lower()
    return recurrence_in(text, "quarterly") if recurs and recurs.position and is_of_the_quarter else recurs


def _may_be_a_duty(line: Line) -> bool:
    is_news = NOT_A_DUTY.search(line.text) or CHANGE.search(line.text)
    return line.is_in_a_document and (bool(line.fields) or not is_news)


def _duty_in(line: Line, section: str) -> tuple[Recurrence, str] | None:
    if line.fields:
        when = next((field for field in line.fields if WHEN_COLUMN.search(field.label)), None)
        rest = [field for field in line.fields if field != when]
        recurs = when and _recurrence(line, f"{when.label} {when.value}")
        return (recurs, row_in_words([rest[0]._replace(label=""), *rest[1:]])) if recurs and rest else None
    recurs = _recurrence(line, line.text)
    if recurs and (line.text.count(" ") >= 3 or NOTED_DAY.match(line.text)):
        text = sentence(NOTED_DAY.sub("", line.text))
        # "Record the reading each morning" needs the heading that it stood under.
        needs_it = section and set(terms(section)).isdisjoint(terms(text))
        return recurs, f"{section}: {text}" if needs_it and not TIMETABLE.search(section) else text
    return None


def _when(recurs: Recurrence) -> dict:
    return {"topic": RECURRING, "title": recurs.words, "recurs": recurs}


def _dated(prose: Prose) -> Iterator[tuple[date, Line]]:
    seen = set()
    for line in prose.unused():
        if line.text.count(" ") < 4 or line.identity in seen or not any(map(str.isdigit, line.text)):
            continue
        seen.add(line.identity)
        if DATELINE.search(line.text):
            continue
        written = line.passage.dated.date() if line.passage.dated and line.file_kind == "mail" else None
        days = (_day_of(found, written) for found in periods(line.text) if found.kind == "date")
        if coming := [day for day in days if day and day >= prose.sources.today]:
            yield min(coming), line


def _day_of(found: Quantity, written: date | None) -> date | None:
    """A date with no year is the next such day after a message was sent. Elsewhere it cannot be placed."""
    when = found.when
    if not when or when.year or not written or not when.month or not when.day:
        return when.last_day() if when else None
    if (when.month, when.day) == (2, 29):
        return None
    days = (date(year, when.month, when.day) for year in (written.year, written.year + 1))
    return next((day for day in days if 0 <= (day - written).days <= 180), None)


def _date_entry(prose: Prose, due: date, line: Line) -> Entry:
    text = row_in_words(line.fields) if line.fields else sentence(line.text)
    if line.file_kind == "mail":
        text = f"“{text}” ({line.passage.author.partition(' <')[0] or file_name(line.passage.file)}, by email)"
    return prose.entry(
        [line], Part.CALENDAR, text=text, topic=DEADLINES, title=long_date(due), due=due, category=Category.STEP
    )
