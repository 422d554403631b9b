"""Putting a package together, whichever engine writes it."""

from collections import Counter
from collections.abc import Callable
from datetime import date

from core.evidence.trust import Label
from offboarding.analysis.picture import flow_picture
from offboarding.package.content import (
    DEADLINES,
    OTHER_WORK,
    RECURRING,
    SEVERITIES,
    WRITTEN_RULES,
    Content,
    Entry,
    Part,
    severity_of,
    within,
)
from offboarding.package.sources import Sources
from offboarding.package.writing.answers import answer_entries
from offboarding.package.writing.from_map import map_entries
from offboarding.package.writing.guide import guide_entries
from offboarding.package.writing.interface import Writer
from offboarding.package.writing.local.opening import abstract
from offboarding.package.writing.placing import ELSEWHERE
from offboarding.package.writing.pointers import pointer_entries, unasked_hazards, with_each_person_once
from offboarding.package.writing.unknowns import URGENCIES, contradiction_entries, unknown_entries
from offboarding.package.writing.weaving import woven

TOPIC_ORDER = [RECURRING, DEADLINES, *SEVERITIES.values(), *URGENCIES]
LAST_TOPICS = {OTHER_WORK: 1, ELSEWHERE: 1, WRITTEN_RULES: 2}


def content_of(sources: Sources, writer: Writer, as_reviewed: Callable[[Content], Content]) -> Content:
    """The opening is drawn from the rest `as_reviewed`, so that it says nothing which a reviewer took out."""
    answers = writer.file_answers(sources, answer_entries(sources))
    answers += map_entries(sources)
    answers += unknown_entries(sources, {entry.gap for entry in answers})
    entries = woven(sources, writer.from_files(sources, answers), answers)
    entries += [*pointer_entries(sources, answers), *contradiction_entries(sources)]
    entries = with_each_person_once(sources, [*entries, *unasked_hazards(sources, entries)])
    entries = _arranged([*entries, *guide_entries(sources, entries)])
    reviewed = as_reviewed(Content(entries=entries)).entries
    opening = writer.opening(sources, reviewed)
    entries = _arranged([*opening, *([] if within(opening, Part.ABSTRACT) else abstract(sources, reviewed)), *entries])
    flows = sources.analysis.file_flows if sources.analysis else []
    return Content(entries=entries, flows=flows, picture=flow_picture(sources.handover.workspace, linked=False))


def _arranged(entries: list[Entry]) -> list[Entry]:
    """In reading order, each key once, with entries of one topic and one title together."""
    entries = list({entry.key: entry for entry in entries}.values())
    has_procedures = any(entry.topic for entry in within(entries, Part.HOW_TO))
    for entry in entries:
        if entry.part == Part.RISKS:
            entry.topic = severity_of(entry.stake)
        elif entry.part == Part.HOW_TO and has_procedures:
            entry.topic = entry.topic or OTHER_WORK
    for part in (Part.DECISIONS, Part.OVERRIDES):
        _gather_strays(within(entries, part))
    return [entry for part in Part for entry in _in_order(within(entries, part))]


def _gather_strays(entries: list[Entry]) -> None:
    """A file with one thing to say gets no heading of its own."""
    own = [entry for entry in entries if entry.topic != WRITTEN_RULES]
    sizes = Counter(topic for topic, _ in {(entry.topic, entry.title or entry.key) for entry in own})
    has_headings = any(size > 1 for topic, size in sizes.items() if topic not in ("", ELSEWHERE))
    for entry in own:
        if sizes[entry.topic] == 1 or entry.topic in ("", ELSEWHERE):
            entry.topic = ELSEWHERE if has_headings else ""


def _in_order(entries: list[Entry]) -> list[Entry]:
    topics = list(dict.fromkeys([*TOPIC_ORDER, *(entry.topic for entry in entries)]))
    topics.sort(key=lambda topic: LAST_TOPICS.get(topic, 0))
    first_seen: dict[tuple[str, str], int] = {}
    ranks = {}
    for position, entry in enumerate(entries):
        stays_put = not entry.title or entry.part == Part.HOW_TO or entry.due
        group = position if stays_put else first_seen.setdefault((entry.topic, entry.title), position)
        when = entry.recurs.order if entry.recurs else ((entry.due or date.max).toordinal(),)
        weight = -entry.stake if entry.part in (Part.RISKS, Part.UNKNOWNS) else 0
        is_open = entry.label == Label.UNKNOWN and not stays_put
        is_titled = not stays_put  # What has no title goes first, or it would seem to belong to the one above it.
        ranks[entry.key] = (topics.index(entry.topic), when, is_titled, weight, group, is_open)
    return sorted(entries, key=lambda entry: ranks[entry.key])
