"""Rows from what runs programs: make's targets, cron's lines, and the buckets and keys that code needs."""

import re
from collections.abc import Iterator
from itertools import takewhile

from core.language.composing import capitalised, file_name, in_words
from core.language.timing import CRON, recurrence_of_cron
from core.readers.types import Reading
from offboarding.findings.code.lines import Line
from offboarding.findings.file_names import FILE_NAME
from offboarding.findings.types import FileAudit
from offboarding.job.drafting.sketches import Note, Sketch, title_from
from offboarding.job.fields import SCHEDULE, STEPS
from offboarding.job.judges import LINES
from offboarding.job.models import Kind

TARGET = re.compile(r"(?P<name>[A-Za-z][\w-]*)\s*:(?![:=])")
NAMED = re.compile(r"name:\s*[\"']?(?P<name>[^\"'$]+)")
RUN = re.compile(r"\s*(?:- )?run:\s*(?P<command>[^|>\s].*)")


def program_rows(reading: Reading, audit: FileAudit, lines: list[Line]) -> list[Sketch]:
    accounts = [Sketch(kind=Kind.ACCESS, title=name, worth=0.6, evidence=[at]) for name, at in audit.accounts.items()]
    is_make = any(code.language == "make" for code in reading.code)
    return [*(_targets(lines) if is_make else []), *_scheduled(reading, lines), *accounts]


def _targets(lines: list[Line]) -> Iterator[Sketch]:
    code = [line for line in lines if line.code]
    for at, line in enumerate(code):
        recipe = list(takewhile(lambda each: each.code.startswith("\t"), code[at + 1 : at + 20]))
        if not (target := TARGET.match(line.code)) or not recipe:
            continue
        described = title_from(line.remarks)
        title = described or f"Run make {target['name']}"
        [odds] = LINES.likelihoods([described or f"{in_words(target['name'])} {in_words(recipe[0].code)}"])
        notes = [Note(field=STEPS, command=f"make {target['name']}", quote=line.quote), *_files_in(recipe)]
        worth = 0.3 * (1 - odds["step"]) + 0.45 * odds["duty"] + 0.1 * (len(notes) > 1) - 0.2 * odds["step"]
        yield Sketch(kind=Kind.DUTY, title=title, worth=worth, evidence=line.evidence, notes=notes)


def _scheduled(reading: Reading, lines: list[Line]) -> Iterator[Sketch]:
    """A line of a crontab, or a workflow with a schedule. It is a duty, and the job is access to hand over."""
    name = next((found["name"] for line in lines if (found := NAMED.match(line.code))), "")
    runs = [(found["command"], line) for line in lines if (found := RUN.match(line.code))]
    for line in lines:
        if not (cron := CRON.search(line.code)) or "*" not in cron[0]:
            continue
        commands = runs if name else [(line.code[cron.end() :].strip(" \"'"), line)]
        script = next(iter(FILE_NAME.findall(line.code)), file_name(reading.name))
        title = title_from(name or line.remarks) or capitalised(f"run {script}")
        rule = recurrence_of_cron(cron)
        notes = [
            Note(field=SCHEDULE, text=f"cron {cron[0]}", rule=rule, quote=line.quote),
            *(Note(field=STEPS, command=command, quote=at.quote) for command, at in commands if command),
            *_files_in([at for _, at in commands]),
            Note(field="files", text=reading.name, quote=line.quote),
        ]
        yield Sketch(kind=Kind.DUTY, title=title, worth=0.85, evidence=[line.quote], notes=notes)
        yield Sketch(kind=Kind.ACCESS, title=f"The scheduled job “{title}”", worth=0.7, evidence=[line.quote])


def _files_in(lines: list[Line]) -> Iterator[Note]:
    return (Note(field="files", text=name, quote=line.quote) for line in lines for name in FILE_NAME.findall(line.code))
