"""Rows from single lines: a role description's bullets, a timetable's rows, the actions in some minutes."""

import re
from collections.abc import Iterator
from itertools import islice

from core.language.composing import LIST_MARK
from core.language.names import SHORT_NAME
from core.language.quotes import Quote, squeeze
from core.language.timing import recurrence_in, schedule_in
from core.readers.quoting import quote_block
from core.readers.rows import RowField, split_row
from core.readers.types import Block, Reading
from core.readers.workbooks.passages import sheet_passages
from offboarding.findings.names import kinds_of
from offboarding.job.drafting.sketches import Note, Sketch, title_from
from offboarding.job.fields import SCHEDULE
from offboarding.job.judges import LINES
from offboarding.job.models import Kind

MOST_LINES, MOST_ROWS, LONGEST_LINE = 250, 200, 200
ASSIGNED = re.compile(rf"(?P<who>{SHORT_NAME}) to [a-z]|[A-Z]{{4,}}:")  # As minutes give an action, or "TODO:".


def listed_rows(reading: Reading, duties: list[Sketch]) -> list[Sketch]:
    steps = {note.quote for duty in duties if duty.worth >= 0.4 for note in duty.notes}
    return [row for row in (*_from_lines(reading), *_from_timetables(reading)) if row.evidence[0] not in steps]


def _from_lines(reading: Reading) -> Iterator[Sketch]:
    lines = list(islice(_short_lines(reading), MOST_LINES))
    leads = list(dict.fromkeys(lead for _, lead in lines))
    odds = LINES.likelihoods([*leads, *(LIST_MARK.sub("", block.text) for block, _ in lines)])
    under = dict(zip(leads, odds, strict=False))
    for (block, lead), own in zip(lines, odds[len(leads) :], strict=True):
        quote, is_listed = quote_block(reading, block), block.kind == "list item"
        rule = recurrence_in(block.text)
        as_duty = own["duty"] * (0.3 * is_listed + 0.6 * under[lead]["duty_heading"]) + 0.4 * bool(rule) * own["duty"]
        as_duty = 0.7 * (as_duty + 0.2 * is_listed * under[lead]["duty_heading"])
        if (title := title_from(block.text)) and as_duty >= 0.3:
            notes = [Note(field=SCHEDULE, text=rule.words, rule=rule, quote=quote)] if rule else []
            yield Sketch(kind=Kind.DUTY, title=title, worth=as_duty, evidence=[quote], notes=notes)
        is_an_action = own["open_item"] + own["step"] + own["duty"] >= 0.7 and "~~" not in block.text
        is_to_do = under[lead]["open_heading"] >= 0.8 and is_listed and "[x]" not in block.text.lower()
        is_assigned = own["open_item"] >= 0.8 and _is_assigned(LIST_MARK.sub("", block.text))
        if is_an_action and (is_to_do or is_assigned or ("[ ]" in block.text[:8] and own["open_item"] >= 0.5)):
            title = LIST_MARK.sub("", squeeze(block.text)).rstrip(".")
            yield Sketch(kind=Kind.OPEN_ITEM, title=title, worth=0.4 + 0.4 * own["open_item"], evidence=[quote])


def _is_assigned(line: str) -> bool:
    found = ASSIGNED.match(line)
    return bool(found and (not found["who"] or kinds_of([found["who"]])))


def _short_lines(reading: Reading) -> Iterator[tuple[Block, str]]:
    """Each with the heading or the line that introduces it."""
    lead = ""
    for block in reading.blocks:
        if block.kind == "heading" or (block.kind == "paragraph" and block.text.endswith(":")):
            lead = title_from(block.text)
        elif block.kind in ("list item", "paragraph") and len(block.text) <= LONGEST_LINE and " " in block.text:
            yield block, lead


def _from_timetables(reading: Reading) -> Iterator[Sketch]:
    rows = [quote_block(reading, block) for block in reading.blocks if block.kind == "row"]
    for sheet in reading.sheets:
        passages = (each for each in islice(sheet_passages(sheet), MOST_ROWS) if not each.bulk)
        rows += [Quote(file=reading.name, locator=each.locator, quote=each.text) for each in passages]
    timed = [(quote, *found) for quote in rows[: 5 * MOST_ROWS] if (found := _timed(split_row(quote.quote)))]
    odds = LINES.likelihoods([title for _, title, _ in timed[:MOST_LINES]])
    for (quote, title, when), own in zip(timed, odds, strict=False):
        if own["duty"] >= 0.5:
            note = Note(field=SCHEDULE, text=when, rule=schedule_in(when), quote=quote)
            yield Sketch(kind=Kind.DUTY, title=title, worth=0.8 * own["duty"], evidence=[quote], notes=[note])


def _timed(cells: list[RowField]) -> tuple[str, str] | None:
    """A row of words, one cell of which says how often: its task, and that cell."""
    texts = [cell.value for cell in cells if not cell.formula and any(map(str.isalpha, cell.value))]
    when = next((text for text in texts if len(text.split()) <= 7 and recurrence_in(text)), "")
    titles = [title for text in texts if text != when and (title := title_from(text))]
    return (titles[0], when) if when and titles and 2 * len(texts) > len(cells) else None
