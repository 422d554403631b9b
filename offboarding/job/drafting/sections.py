"""Duties from headings. A heading counts for what it says, and for the procedure or schedule that stands under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from core.language.commands import is_a_command
from core.language.composing import LIST_MARK
from core.language.sentences import sentences
from core.language.timing import recurrence_in, schedule_in, without_timing
from core.readers.quoting import quote_block
from core.readers.rows import split_row
from core.readers.types import Block, Reading
from offboarding.findings.file_names import FILE_NAME
from offboarding.findings.types import FileAudit
from offboarding.job.drafting.sketches import NUMBERING, Note, Sketch, title_from
from offboarding.job.fields import SCHEDULE, STEPS
from offboarding.job.judges import LINES
from offboarding.job.models import Kind

MOST_HEADINGS, MOST_STEPS, SHORT_SECTION = 200, 40, 6
WORTH_SKETCHING, TAKES_ITS_PARTS, PART_OF_A_DUTY = 0.25, 0.5, 0.8
A_FIELD = re.compile(r"\w+:(?: \S+)?")
# Headings in these mostly name the parts of an argument or of one calculation.
LESS_TELLING = {"slides": 0.5, "pdf": 0.7, "notebook": 0.6}


@dataclass
class Section:
    heading: Block
    blocks: list[Block] = field(default_factory=list)  # Before its first part.
    parts: list["Section"] = field(default_factory=list)
    odds: dict[str, float] = field(default_factory=dict)

    def every_block(self) -> Iterator[Block]:
        yield from self.blocks
        for part in self.parts:
            yield part.heading
            yield from part.every_block()

    @property
    def is_a_step(self) -> bool:
        return bool(NUMBERING.match(self.heading.text)) and self.odds["duty"] + self.odds["step"] > 0.5


def sections_of(reading: Reading) -> list[Section]:
    """The outermost, each holding its parts."""
    top: list[Section] = []
    path: list[Section] = []
    every: list[Section] = []
    for block in reading.blocks:
        if block.kind == "heading" and len(every) < MOST_HEADINGS:
            path = [section for section in path if section.heading.level < block.level]
            every.append(Section(block))
            (path[-1].parts if path else top).append(every[-1])
            path.append(every[-1])
        elif path and block.kind not in ("deleted", "header", "footer", "output"):
            path[-1].blocks.append(block)
    titles = [title_from(section.heading.text) or section.heading.text for section in every]
    for section, odds in zip(every, LINES.likelihoods(titles), strict=True):
        section.odds = odds
    return top


def section_duties(reading: Reading, audit: FileAudit) -> list[Sketch]:
    weight, top = LESS_TELLING.get(reading.kind, 1), sections_of(reading)
    return [duty for section in top for duty in _duties(reading, audit, section, weight, is_title=len(top) == 1)]


def _duties(
    reading: Reading, audit: FileAudit, section: Section, weight: float, *, is_title: bool = False
) -> Iterator[Sketch]:
    steps, schedule = list(_steps(reading, section))[:MOST_STEPS], _schedule(reading, section)
    odds, title = section.odds, title_from(section.heading.text)
    is_worked = len(steps) > 1 or any(step.command for step in steps)
    signs = 0.15 * is_worked + 0.1 * bool(schedule) + 0.1 * is_title  # A whole document is about a whole task.
    worth = 0.65 * odds["duty"] + signs * 0.75 * (1 + odds["duty"] - odds["step"])
    if _stands_alone(reading, section):
        worth = max(worth, (0.4 + 0.15 * (is_worked and bool(schedule))) * (1 - odds["step"]))
    elif not schedule and odds["duty"] < 0.9 and sum(_stands_alone(reading, part) for part in section.parts) > 1:
        worth = 0  # A manual of several duties.
    blocks = list(section.every_block())
    if is_duty := bool(title and blocks and worth * weight >= WORTH_SKETCHING):
        yield Sketch(
            kind=Kind.DUTY,
            title=title,
            worth=worth * weight,
            evidence=[quote_block(reading, section.heading)],
            notes=[*schedule, *steps, *_files(audit, blocks), *_files_run(steps)],
            end=quote_block(reading, blocks[-1]),
        )
    for part in section.parts:
        yield from _duties(
            reading, audit, part, weight * (PART_OF_A_DUTY if is_duty and worth >= TAKES_ITS_PARTS else 1)
        )


def _stands_alone(reading: Reading, section: Section) -> bool:
    """Whatever its heading says, it gives a procedure in words, or an order with a schedule."""
    if sum(not step.command for step in written_steps(reading, section.blocks)) > 2:
        return True
    said = [note.quote.quote for note in _schedule(reading, section) if note.quote.locator != section.heading.locator]
    return any(odds["duty"] + odds["step"] > 0.5 for odds in LINES.likelihoods(said))


def _steps(reading: Reading, section: Section) -> Iterator[Note]:
    """Its numbered parts; or else its numbered lines and commands, with those of any part that is no duty itself."""
    if len(numbered := [part for part in section.parts if part.is_a_step]) > 1:
        for part in numbered:
            yield _headed_step(reading, part)
            yield from (step for step in written_steps(reading, list(part.every_block())) if step.command)
        return
    takes_its_parts = section.odds["duty"] >= TAKES_ITS_PARTS
    taken = (part for part in section.parts if takes_its_parts and part.odds["duty"] < 0.8)
    parts = [steps for part in taken if (steps := list(_steps(reading, part)))]
    yield from list(written_steps(reading, section.blocks)) or ([] if parts else _orders(reading, section.blocks))
    # That the lists under several headings make one procedure is a guess.
    for step in (step for steps in parts for step in steps):
        yield step.model_copy(update={"is_inferred": True}) if len(parts) > 1 and not step.command else step


def _headed_step(reading: Reading, part: Section) -> Note:
    """Its heading, and the sentences that it opens with."""
    title, first = title_from(part.heading.text), next(iter(part.blocks), None)
    said = (
        [each for each in sentences(first.text)[:2] if each.endswith(".")]
        if first and first.kind == "paragraph"
        else []
    )
    text = f"{title}. {' '.join(said)}" if said else title
    return Note(field=STEPS, text=text, quote=quote_block(reading, first if first and said else part.heading))


def written_steps(reading: Reading, blocks: list[Block]) -> Iterator[Note]:
    steps = {
        id(step): parts for items in _lists(blocks) if _is_a_procedure(items) for step, parts in _with_parts(items)
    }
    for before, block in zip([None, *blocks], blocks, strict=False):
        quote = quote_block(reading, block)
        if id(block) in steps:
            lines = [LIST_MARK.sub("", each.text) for each in (block, *steps[id(block)])]
            text, command = _split_off_command("\n– ".join(lines), block.closing_code)
            yield Note(field=STEPS, text=text, command=command, quote=quote)
        elif block.kind == "code" and is_a_command(block.text):
            introduced = before and before.kind == "paragraph" and before.text.endswith(":")
            lead = sentences(before.text)[-1] if before and introduced else ""
            yield Note(field=STEPS, text=lead, command=block.text, quote=quote)
        elif block.kind == "row" and (cells := split_row(block.text))[1:] and _is_a_day(cells[0].value):
            yield Note(field=STEPS, text=f"{cells[0].value}: {cells[1].value}", quote=quote)


def _split_off_command(step: str, code: str) -> tuple[str, str]:
    """As in "Run the test: `make check`."."""
    lead = step.removesuffix(".").removesuffix(code).rstrip()
    return (lead, code) if lead.endswith(":") and is_a_command(code) else (step, "")


def _with_parts(items: list[Block]) -> list[tuple[Block, list[Block]]]:
    """An indented item is a part of the step above it, and no step by itself."""
    steps: list[tuple[Block, list[Block]]] = []
    for item in items:
        if steps and item.level > steps[-1][0].level:
            steps[-1][1].append(item)
        else:
            steps.append((item, []))
    return steps


def _lists(blocks: list[Block]) -> Iterator[list[Block]]:
    """A command between two items does not end their list."""
    runs = groupby((block for block in blocks if block.kind != "code"), lambda block: block.kind == "list item")
    return (list(items) for is_a_list, items in runs if is_a_list)


def _is_a_procedure(items: list[Block]) -> bool:
    """A list of things is none, even with numbers. Nor is a form, whose lines are a label and a single value."""
    lines = [LIST_MARK.sub("", block.text) for block in items[:MOST_STEPS]]
    odds = LINES.likelihoods([line for line in lines if not (A_FIELD.fullmatch(line) or _describes_a_file(line))])
    return sum(each["step"] + each["duty"] for each in odds) >= 0.4 * len(lines)


def _describes_a_file(line: str) -> bool:
    return bool((name := FILE_NAME.match(line)) and line[name.end() :].lstrip()[:1] in (":", "=", "-", "–", "—"))


def _orders(reading: Reading, blocks: list[Block]) -> list[Note]:
    """A short section may give its steps as paragraphs. One that only introduces something is no step."""
    paragraphs = [block for block in blocks if block.kind == "paragraph"]
    if len(paragraphs) > SHORT_SECTION:
        return []
    odds = LINES.likelihoods([without_timing(sentences(block.text)[0]) for block in paragraphs])
    orders = [block for block, own in zip(paragraphs, odds, strict=True) if own["step"] + own["duty"] >= 0.7]
    whole = (block for block in orders if not block.text.endswith(":"))
    return [Note(field=STEPS, text=block.text, quote=quote_block(reading, block)) for block in whole]


def _is_a_day(cell: str) -> bool:
    return len(cell.split()) <= 5 and schedule_in(cell) is not None


def _schedule(reading: Reading, section: Section) -> list[Note]:
    """From its first lines, or else from its heading."""
    opening = [
        block
        for n, block in enumerate(section.blocks[:8])
        if block.kind == "list item" or (block.kind == "paragraph" and n < 2)
    ]
    said = [(block, text, recurrence_in(text)) for block in opening for text in sentences(block.text)[:2]]
    title = title_from(section.heading.text)
    # "Weekly stock report" says how often by its first word. "Update the weekly file" does not.
    said.append((section.heading, title, recurrence_in(title) or recurrence_in(title.partition(" ")[0])))
    found = [(block, text, rule) for block, text, rule in said if rule]
    return [
        Note(
            field=SCHEDULE,
            text=rule.words,
            rule=rule,
            quote=quote_block(reading, block, text if text in block.text else ""),
        )
        for block, text, rule in found[:1]
    ]


def _files(audit: FileAudit, blocks: list[Block]) -> Iterator[Note]:
    places = {block.locator for block in blocks}
    named = {each.name: each for each in audit.mentions if each.quote.locator in places and not each.by_title}
    return (Note(field="files", text=name, quote=mention.quote) for name, mention in named.items())


def _files_run(steps: list[Note]) -> Iterator[Note]:
    return (
        Note(field="files", text=name, quote=step.quote) for step in steps for name in FILE_NAME.findall(step.command)
    )
