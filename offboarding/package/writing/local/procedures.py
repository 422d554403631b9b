"""How-to steps: the sections of documents that tell their reader what to do."""

import re
from itertools import groupby
from pathlib import PurePosixPath

from core.language.composing import LIST_MARK
from core.language.terms import terms
from core.language.timing import NOTED_DAY, recurrence_in
from offboarding.interview.models import Category
from offboarding.package.content import OTHER_WORK, Entry, Part
from offboarding.package.writing.entry_text import INSTRUCTION, heading, in_passing
from offboarding.package.writing.local.prose import Line, Prose

CALLED_A_PROCEDURE = re.compile(r"\s*\b(?:procedures?|process|sop|runbook|checklist)\b(?: v?\d+)?", re.IGNORECASE)
FORMAL_INSTRUCTION = re.compile(r"\b(?:shall|(?:is|are) to) be\b", re.IGNORECASE)
A_WHOLE_JOB = re.compile(r"\b(?:handbook|manual|guide|runbook|notes|handover|readme|desk|how we|week by week)\b", re.I)
SIGNED_OFF = re.compile(r"(?:approved|issued|written|maintained|reviewed|last \w+ed) (?:by|on|in)\b", re.IGNORECASE)
MOST_PROCEDURES = 25
MOST_BLOCKS = 25


def is_instruction(line: Line) -> bool:
    return not line.fields and bool(INSTRUCTION.match(LIST_MARK.sub("", line.text)))


def procedure_entries(prose: Prose) -> list[Entry]:
    candidates = (line for line in prose.lines if line.tells_of_the_job and not line.fields)
    sections = [list(lines) for _, lines in groupby(candidates, lambda line: line.section)]
    counts = [sum(map(is_instruction, lines)) for lines in sections]
    manuals = {lines[0].passage.file for lines, count in zip(sections, counts, strict=True) if count >= 2}
    scored = [
        (count, position)
        for position, (lines, count) in enumerate(zip(sections, counts, strict=True))
        if count and lines[0].passage.file in manuals and _is_a_procedure(lines, count)
    ]
    ranked = [position for _, position in sorted(scored, key=lambda pair: -pair[0])]
    entries: list[Entry] = []
    for position in sorted(ranked[:MOST_PROCEDURES]):
        entries += _steps(prose, sections[position], {entry.topic for entry in entries})
    beyond = [sections[position][0] for position in ranked[MOST_PROCEDURES:]]
    entries += prose.left_out(beyond, Part.HOW_TO, OTHER_WORK, "written procedures")
    others = (line for lines in sections for line in lines if line.passage.file not in manuals)
    formal = [_formal_steps(prose, list(lines)) for _, lines in groupby(others, lambda line: line.passage.file)]
    return entries + [entry for steps in list(filter(None, formal))[:MOST_PROCEDURES] for entry in steps]


def _formal_steps(prose: Prose, lines: list[Line]) -> list[Entry]:
    """A procedure written in the passive gives no orders, and its sections are stages of one duty."""
    name = PurePosixPath(lines[0].passage.file).stem.replace("_", " ")
    if not CALLED_A_PROCEDURE.search(name) or not any(FORMAL_INSTRUCTION.search(line.text) for line in lines):
        return []
    topic = heading(CALLED_A_PROCEDURE.sub("", name) or name)
    # The opening is about the document itself, and what recurs goes in the calendar.
    body = [line for line in lines if line.section != lines[0].section] or lines
    blocks = [list(block) for _, block in groupby(body, lambda line: line.block)]
    blocks = [block for block in blocks if not _is_a_label(block) and not recurrence_in(block[0].text)]
    return [prose.entry(b, Part.HOW_TO, topic=topic, category=Category.STEP) for b in blocks[:MOST_BLOCKS]]


def described_entries(prose: Prose, steps: list[Entry]) -> list[Entry]:
    """What is left of files that are named or filed as procedures, but say what happens and give few orders."""
    covered = {item.file for step in steps for item in step.evidence}
    lines = [
        line
        for line in prose.lines
        if line.is_in_a_document and not line.fields and line.passage.file not in covered
        if not SIGNED_OFF.match(line.text)
        if line.section[1] and CALLED_A_PROCEDURE.search(line.passage.file.replace("_", " "))
    ]
    sections = [list(section) for _, section in groupby(lines, lambda line: line.section)][:MOST_PROCEDURES]
    taken = {step.topic for step in steps}
    entries = (entry for section in sections for entry in _steps(prose, section, taken))
    return [entry.model_copy(update={"is_step": False}) for entry in entries]


def _is_a_procedure(lines: list[Line], instructions: int) -> bool:
    """Without a heading it must be mostly instructions, or it is a page of jottings."""
    if sum(bool(NOTED_DAY.match(line.text)) for line in lines) > 1:
        return False
    return instructions >= len(lines) * (0.12 if lines[0].section[1] else 0.5)


def _steps(prose: Prose, lines: list[Line], taken: set[str]) -> list[Entry]:
    topic = _topic(*lines[0].section, taken)
    blocks = [list(block) for _, block in groupby(lines, lambda line: line.block)]
    blocks = [block for block in blocks if not all(map(prose.is_used, block)) and not _is_a_label(block)]
    has_a_list = any(line.passage.kind == "list item" and is_instruction(line) for line in lines)
    return [
        prose.entry(block, Part.HOW_TO, topic=topic, category=Category.STEP, is_step=_is_a_step(block, has_a_list))
        for block in blocks[:MOST_BLOCKS]
    ]


def _topic(file: str, title: str, taken: set[str]) -> str:
    """In a file about one duty, a heading such as "In writing" means nothing without the duty's name."""
    name = PurePosixPath(file).stem.replace("_", " ")
    duty = heading(CALLED_A_PROCEDURE.sub("", name) or name)
    if not title:
        return heading(name)
    if not A_WHOLE_JOB.search(name) and set(terms(duty)).isdisjoint(terms(title)):
        return f"{duty}: {in_passing(title)}"
    return f"{title} ({name})" if title in taken else title


def _is_a_label(block: list[Line]) -> bool:
    return len(block) == 1 and block[0].text.count(" ") < 3 and not is_instruction(block[0])


def _is_a_step(block: list[Line], has_a_list: bool) -> bool:
    """Where the steps are listed, the paragraphs around them are notes."""
    return block[0].passage.kind == "list item" if has_a_list else any(map(is_instruction, block))
