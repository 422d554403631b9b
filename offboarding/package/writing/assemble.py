"""Putting a package together, whichever engine writes it."""

from collections import Counter
from datetime import date

from core.trust import Label
from offboarding.package.content import (
    DEADLINES,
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
from offboarding.package.writing.guide import guide_entries
from offboarding.package.writing.interface import Writer
from offboarding.package.writing.local import LocalWriter
from offboarding.package.writing.placing import ELSEWHERE
from offboarding.package.writing.pointers import pointer_entries, unasked_hazards, with_each_person_once
from offboarding.package.writing.unknowns import URGENCIES, contradiction_entries, unknown_entries
from offboarding.pipeline.picture import flow_picture

OTHER_WORK = "Other things to know"
TOPIC_ORDER = [RECURRING, DEADLINES, *SEVERITIES.values(), *URGENCIES]
LAST_TOPICS = {OTHER_WORK: 1, ELSEWHERE: 1, WRITTEN_RULES: 2}


def writer_for(engine: str) -> Writer:
    return LocalWriter()


def content_of(sources: Sources, writer: Writer) -> Content:
    answers = writer.file_answers(sources, answer_entries(sources))
    answers += unknown_entries(sources, {entry.gap for entry in answers})
    entries = _woven(writer.from_files(sources, answers), answers)
    entries += [*pointer_entries(sources, answers), *contradiction_entries(sources)]
    entries = with_each_person_once([*entries, *unasked_hazards(sources, entries)])
    entries = _arranged([*entries, *guide_entries(sources, entries)])
    entries = _arranged([*writer.opening(sources, entries), *entries])
    flows = sources.analysis.file_flows if sources.analysis else []
    return Content(entries=entries, flows=flows, picture=flow_picture(sources.handover.workspace, linked=False))


def _woven(written: list[Entry], answers: list[Entry]) -> list[Entry]:
    """An answer that fills in a step or a date goes straight after it. Any other is linked from what it is about."""
    placed: dict[str, Entry] = {}
    woven = []
    for entry in written:
        about = [answer for answer in answers if answer.key not in placed and _quotes(entry, answer)]
        gaps = {answer.gap for answer in about if _fills_in(answer, entry)}
        entry.see = [*entry.see, *(answer.key for answer in about if answer.gap not in gaps)]
        woven.append(entry)
        for answer in (answer for answer in answers if answer.gap in gaps and answer.part != Part.UNKNOWNS):
            answer.rests_on = sorted(answer.passage_ids)
            answer.part, answer.topic, answer.due, answer.context = entry.part, entry.topic, entry.due, None
            answer.follows = entry.key
            woven.append(placed.setdefault(answer.key, answer))
    return woven + [answer for answer in answers if answer.key not in placed]


def _fills_in(answer: Entry, entry: Entry) -> bool:
    if not answer.context or len(answer.context.evidence) > 1:
        return False
    return bool(entry.due) or (entry.part == Part.HOW_TO and answer.part in (Part.HOW_TO, Part.PEOPLE))


def _quotes(entry: Entry, answer: Entry) -> bool:
    return any(
        ours.passage == theirs.passage and (theirs.quote in ours.quote or ours.quote in theirs.quote)
        for ours in entry.evidence
        for theirs in (answer.context.evidence if answer.context else [])
    )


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
        when = entry.recurs.order if entry.recurs else ((entry.due or date.min).toordinal(),)
        weight = -entry.stake if entry.part in (Part.RISKS, Part.UNKNOWNS) else 0
        is_open = entry.label == Label.UNKNOWN and not stays_put
        ranks[entry.key] = (topics.index(entry.topic), when, weight, group, is_open)
    return sorted(entries, key=lambda entry: ranks[entry.key])
