"""Putting entries in reading order."""

from collections import Counter
from datetime import date

from offboarding.job.fields import FIELDS, TITLE
from offboarding.package.content import (
    DEADLINES,
    ELSEWHERE,
    OTHER_WORK,
    RECURRING,
    SEVERITIES,
    WRITTEN_RULES,
    Entry,
    Part,
    severity_of,
    within,
)
from offboarding.package.writing.commands import OTHER_COMMANDS

FIRST_TOPICS = [RECURRING, DEADLINES, *SEVERITIES.values()]
LAST_TOPICS = {OTHER_WORK: 1, ELSEWHERE: 1, WRITTEN_RULES: 2, OTHER_COMMANDS: 2}
FIELD_ORDER = list(dict.fromkeys([TITLE, *(field.name for fields in FIELDS.values() for field in fields)]))


def arranged(entries: list[Entry]) -> list[Entry]:
    """Each key once. Rows keep the order of their titles, and entries of one topic and one title stand together."""
    entries = [entry.model_copy() for entry in {entry.key: entry for entry in entries}.values()]
    rows = {row: rank for rank, row in enumerate(entry.row for entry in entries if entry.is_title)}
    for entry in entries:
        if entry.part == Part.RISKS:
            entry.topic = severity_of(entry.stake)
        elif entry.part == Part.HOW_TO:
            entry.topic = entry.topic or OTHER_WORK
    for part in (Part.DECISIONS, Part.OVERRIDES):
        _gather_strays(within(entries, part))
    duties = [entry.topic for entry in within(entries, Part.HOW_TO) if entry.is_title]
    return [entry for part in Part for entry in _in_order(within(entries, part), rows, duties)]


def _gather_strays(entries: list[Entry]) -> None:
    """A file with one thing to say gets no heading of its own."""
    own = [entry for entry in entries if entry.topic != WRITTEN_RULES]
    sizes = Counter(topic for topic, _ in {(entry.topic, entry.title or entry.key) for entry in own})
    has_headings = any(size > 1 for topic, size in sizes.items() if topic not in ("", ELSEWHERE))
    for entry in own:
        if sizes[entry.topic] == 1 or entry.topic in ("", ELSEWHERE):
            entry.topic = ELSEWHERE if has_headings else ""


def _in_order(entries: list[Entry], rows: dict[int, int], duties: list[str]) -> list[Entry]:
    topics = list(dict.fromkeys([*FIRST_TOPICS, *duties, *(entry.topic for entry in entries)]))
    topics.sort(key=lambda topic: LAST_TOPICS.get(topic, 0))
    first_seen: dict[tuple[str, str], int] = {}
    ranks = {}
    for position, entry in enumerate(entries):
        if entry.field:
            field = FIELD_ORDER.index(entry.field) if entry.field in FIELD_ORDER else len(FIELD_ORDER)
            place: tuple[object, ...] = (0, rows.get(entry.row, len(rows)), field, position)
        elif entry.part in (Part.CALENDAR, Part.FIRST_DAYS):
            place = (1, entry.recurs.order if entry.recurs else ((entry.due or date.max).toordinal(),), position)
        else:
            weight = -entry.stake if entry.part in (Part.RISKS, Part.UNKNOWNS) else 0
            group = first_seen.setdefault((entry.topic, entry.title), position) if entry.title else position
            # What has no title goes first, or it would seem to belong to the one above it.
            place = (1, bool(entry.title) or entry.part == Part.WATCH, weight, group, entry.is_unknown)
        ranks[entry.key] = (topics.index(entry.topic), place)
    return sorted(entries, key=lambda entry: ranks[entry.key])
