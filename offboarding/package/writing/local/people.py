"""Who to go to, from contact lists and from the sentences that name somebody."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from core.language.composing import counted, file_name
from core.language.names import FULL_NAME
from core.language.roles import JOB, ROLE
from core.readers.rows import RowField
from offboarding.interview.models import Category
from offboarding.package.content import Entry, Part, key_of
from offboarding.package.writing.entry_text import heading, sentence
from offboarding.package.writing.local.prose import Line, Prose, row_in_words
from offboarding.package.writing.pointers import pointer

NAME = rf"(?P<name>{FULL_NAME})(?! [A-Z])"
# A name counts as a person's only where the words around it say so.
INTRODUCTIONS = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?:[Tt]he|[Oo]ur) (?P<role>(?:\w+ ){{0,2}}(?i:{JOB}))(?:,| is)? {NAME}",
        rf"{NAME},? \(?(?:the |our )(?P<role>(?:\w+ ){{0,2}}(?i:{JOB}))\b",
        rf"\b(?:to|ask|with|from|by|call|contact|tell|email) {NAME} (?:in|at|from) (?P<role>[A-Z]\w+(?: [A-Z]\w+)?)",
        rf"{NAME}, who \w+s\b",
        rf"\b(?i:ask|call|ring|phone|speak to|talk to) {NAME}",
    )
]
NOT_A_PERSON = re.compile(
    rf"\b(?:{ROLE}|ltd|limited|inc|group|services?|accounts|control|office|support|sales|resources|bank|council"
    r"|section|appendix|the)\b",
    re.IGNORECASE,
)
NAME_COLUMN = re.compile(r"^(?:(?:contact|full)[ _])?(?:name|contact|person|who)$", re.IGNORECASE)
REACH_COLUMN = re.compile(r"mail|phone|\btel\b|mobile|\bext|role|title", re.IGNORECASE)
ROWS_IN_A_LIST, MOST_PEOPLE, MOST_ROWS = 20, 20, 40


def people_entries(prose: Prose, steps: list[Entry]) -> list[Entry]:
    return [*islice(_named(prose, steps), MOST_PEOPLE), *islice(_listed(prose), MOST_ROWS)]


def _named(prose: Prose, steps: list[Entry]) -> Iterator[Entry]:
    step_at = {item.passage: step for step in steps for item in step.evidence}
    seen = {prose.sources.handover.leaver_name}
    for line in (line for line in prose.lines if not line.fields):
        for match in (match for pattern in INTRODUCTIONS for match in pattern.finditer(line.text)):
            name, role = match["name"], match.groupdict().get("role") or ""
            if name in seen or NOT_A_PERSON.search(name):
                continue
            seen.add(name)
            if step := step_at.get(line.passage.pk):
                fields = {"title": name, "text": sentence(role), "evidence": line.evidence}
                yield pointer(step, f"person-{key_of(name)}", Part.PEOPLE, **fields)
            else:
                text = sentence(role if prose.is_used(line) and role else line.text)
                key = key_of("person", name)
                yield prose.entry([line], Part.PEOPLE, key=key, title=name, text=text, category=Category.STAKEHOLDER)


def _listed(prose: Prose) -> Iterator[Entry]:
    """A short list is given whole. A long one is a register, and is only pointed to."""
    rows = [(line, name) for line in prose.unused() if (name := _contact_in(line))]
    lengths = Counter(line.passage.file for line, _ in rows)
    for line, name in rows:
        file = line.passage.file
        if 0 < lengths[file] <= ROWS_IN_A_LIST:
            details = [field for field in line.fields if field != name]
            cells = [(heading(field.label.replace("_", " ")), field.value) for field in details]
            topic = f"Listed in {file_name(file)}"
            yield _listing(prose, line, topic=topic, title=name.value, text=row_in_words(details), cells=cells)
        elif length := lengths.pop(file, 0):
            text = f"Lists {counted(length, 'contact')}, under {', '.join(field.label for field in line.fields)}."
            yield _listing(prose, line, topic="Longer lists", title=file_name(file), text=text)


def _listing(prose: Prose, line: Line, **fields: object) -> Entry:
    return prose.entry([line], Part.PEOPLE, category=Category.STAKEHOLDER, **fields)


def _contact_in(line: Line) -> RowField | None:
    if not any(REACH_COLUMN.search(field.label) for field in line.fields):
        return None
    return next((field for field in line.fields if NAME_COLUMN.match(field.label) and field.value), None)
