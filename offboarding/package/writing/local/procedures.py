"""How-to steps: the sections of documents that tell their reader what to do."""

import re
from itertools import groupby
from pathlib import PurePosixPath

from offboarding.findings.wording import LIST_MARK
from offboarding.interview.models import Category
from offboarding.package.content import Entry, Part
from offboarding.package.recurrence import NOTED_DAY
from offboarding.package.writing.local.prose import Line, Prose
from offboarding.package.writing.phrasing import heading

VERBS = """
    add adjust agree allocate amend apply approve archive ask assign attach book bring build calculate call cancel
    change chase check choose circulate clean clear click close collect compare complete confirm connect contact
    convert copy correct count create delete deploy download draft drag email empty ensure enter escalate export
    extract fetch file fill filter find flag follow forward generate get give go hand import inform insert inspect
    install issue keep key label launch leave let load lock log look make mark match measure merge move note notify
    obtain open order paste pay phone pick place post prepare press print process publish pull push put raise read
    reconcile record refresh reject release remove rename repeat replace reply report request rerun reset restart
    restore return review ring roll run save scan schedule select send set share sign sort start stop submit swap
    switch take tell test tick transfer turn type unlock update upload use validate verify wait write
"""
OPENING = r"(?:(?:if|when|where|once|after|before|every|each|on|at|by|in|for|from|to)\b[^,]{2,120}, )?"
NOT_A_NOUN = r"(?! (?:\w+ ){0,2}(?:is|are|was|were|has|have|must|may|will|should)\b| of\b|[:,.])"
INSTRUCTION = re.compile(
    rf"{OPENING}(?:(?:then|next|first|finally|now|always|please),? )?(?:{'|'.join(VERBS.split())})\b{NOT_A_NOUN} ",
    re.IGNORECASE,
)
MOST_PROCEDURES = 15
MOST_BLOCKS = 25


def is_instruction(line: Line) -> bool:
    return not line.fields and bool(INSTRUCTION.match(LIST_MARK.sub("", line.text)))


def procedure_entries(prose: Prose) -> list[Entry]:
    candidates = (line for line in prose.lines if line.is_in_a_document and not line.fields)
    sections = [list(lines) for _, lines in groupby(candidates, lambda line: line.section)]
    counts = [sum(map(is_instruction, lines)) for lines in sections]
    manuals = {lines[0].passage.file for lines, count in zip(sections, counts, strict=True) if count >= 2}
    scored = [
        (count, position)
        for position, (lines, count) in enumerate(zip(sections, counts, strict=True))
        if count and lines[0].passage.file in manuals and _is_a_procedure(lines, count)
    ]
    chosen = sorted(position for _, position in sorted(scored, key=lambda pair: -pair[0])[:MOST_PROCEDURES])
    entries: list[Entry] = []
    for position in chosen:
        entries += _steps(prose, sections[position], {entry.topic for entry in entries})
    return entries


def _is_a_procedure(lines: list[Line], instructions: int) -> bool:
    """Without a heading it must be mostly instructions, or it is a page of jottings."""
    if sum(bool(NOTED_DAY.match(line.text)) for line in lines) > 1:
        return False
    return instructions >= len(lines) * (0.12 if lines[0].section[1] else 0.5)


def _steps(prose: Prose, lines: list[Line], taken: set[str]) -> list[Entry]:
    file, title = lines[0].section
    name = PurePosixPath(file).stem.replace("_", " ")
    topic = f"{title} ({name})" if title in taken else title or heading(name)
    blocks = [list(block) for _, block in groupby(lines, lambda line: line.block)]
    blocks = [block for block in blocks if not all(map(prose.is_used, block)) and not _is_a_label(block)]
    has_a_list = any(line.passage.kind == "list item" and is_instruction(line) for line in lines)
    return [
        prose.entry(block, Part.HOW_TO, topic=topic, category=Category.STEP, is_step=_is_a_step(block, has_a_list))
        for block in blocks[:MOST_BLOCKS]
    ]


def _is_a_label(block: list[Line]) -> bool:
    return len(block) == 1 and block[0].text.count(" ") < 3 and not is_instruction(block[0])


def _is_a_step(block: list[Line], has_a_list: bool) -> bool:
    """Where the steps are listed, the paragraphs around them are notes."""
    return block[0].passage.kind == "list item" if has_a_list else any(map(is_instruction, block))
