"""What a script needs in order to run, and how it fails: personal places, schedules and swallowed errors."""

import re
from collections import defaultdict
from collections.abc import Iterator

from core.language.composing import clipped, file_name, place, shortened
from core.language.reasons import gives_reason
from core.language.timing import CRON, recurrence_of_cron
from offboarding.findings import kinds
from offboarding.findings.code.lines import Line
from offboarding.findings.types import Finding

PERSONAL_PATH = re.compile(
    r"(?:[A-Z]:)?[\\/]+(?:Users|home)[\\/]+(?!Public|Shared|runner|ubuntu|app\b)(?P<owner>[\w.-]+)[^\"'\s]*"
    r"|~[\\/](?:Desktop|Documents|Downloads|Dropbox|OneDrive)[^\"'\s]*"
    r"|\b[\w.]+-(?:laptop|desktop|pc|macbook|mbp|workstation)\b[\w.-]*",
    re.IGNORECASE,
)
HOST = re.compile(r"\b(?:10|192\.168|172\.\d\d)(?:\.\d{1,3}){2,3}\b|\b[\w.-]+\.(?:local|lan|internal|corp)\b(?![.(])")
SCHEDULER = re.compile(r"\bcron|\bschtasks|task scheduler|\bschedule\.every|\.OnTime\b|@(?:daily|weekly|monthly)", re.I)
HANDLER = re.compile(r"^\s*(?:except\b[^:]*:|\}?\s*catch\b[^{]*\{|(?:exception\s+)?when others then)(?P<rest>.*)", re.I)
DOES_NOTHING = re.compile(
    r"(?:pass|continue|\.\.\.|null|\}|return(?: (?:None|0|0\.0|\[\]|\{\}))?|\w+ = (?:0|0\.0|None));?", re.I
)
SILENCER = re.compile(
    r"\|\|\s*(?:true|:)\s*$|2>\s*(?:/dev/null|nul)|on error resume next|SilentlyContinue|suppress\((?:Base)?Exception"
    r"|silent\s*=\s*TRUE|on_bad_lines\s*=\s*.skip",
    re.IGNORECASE,
)


def personal_places(lines: list[Line]) -> Iterator[Finding]:
    by_owner: dict[str, list[tuple[str, Line]]] = defaultdict(list)
    for line in lines:
        if found := PERSONAL_PATH.search(f"{line.code} {line.comment}"):
            by_owner[found["owner"] or found[0]].append((_whole_path(found, line), line))
    for owner, uses in by_owner.items():
        path, line = uses[0]
        where = place(line.quote)
        yield Finding(
            kind=kinds.PERSONAL_PATH,
            key=f"{line.quote.file}:{owner}",
            summary=f"{where} depends on {path}, which belongs to one person.",
            subject=f"The personal location in {file_name(line.quote.file)}",
            value=path,
            evidence=[line.quote for _, line in uses[:5]],
            question=f"{where} depends on {path}, which may go when you do. Where should it point instead?",
            other_wordings=[f"Once your account is closed, what replaces {path} in {where}?"],
            need="location",
            stake=0.74,
        )


def _whole_path(found: re.Match[str], line: Line) -> str:
    """Inside quotation marks a path may have spaces in it."""
    is_quoted = line.code[: found.start()].endswith(('"', "'"))
    path = re.split("[\"']", line.code[found.start() :])[0] if is_quoted else found[0]
    return shortened(path.replace("\\\\", "\\"), 80)


def private_hosts(lines: list[Line]) -> Iterator[Finding]:
    for line in lines:
        if (host := HOST.search(line.code)) and not PERSONAL_PATH.search(line.code) and host[0] not in line.bare:
            yield Finding(
                kind=kinds.PRIVATE_HOST,
                key=f"{line.quote.file}:{host[0]}",
                summary=f"{place(line.quote)} connects to {host[0]}.",
                subject=f"The machine at {host[0]}",
                value=host[0],
                evidence=line.evidence,
                question=f"{place(line.quote)} connects to {host[0]}. What is that machine, and who looks after it?",
                need="access",
                stake=0.5,
            )


def schedules(lines: list[Line]) -> Iterator[Finding]:
    for line in lines:
        text = f"{line.code} {line.comment}"
        if (cron := CRON.search(text)) and "*" in cron[0]:
            when = _in_english(cron)
        elif SCHEDULER.search(text):
            when = f"on a schedule (“{clipped(line.comment or line.code, most=90)}”)"
        else:
            continue
        name = file_name(line.quote.file)
        yield Finding(
            kind=kinds.SCHEDULE,
            key=line.quote.file,
            summary=f"{name} runs {when}.",
            subject=f"The schedule of {name}",
            value=cron[0] if cron else "",
            evidence=line.evidence,
            question=f"{name} runs {when}. On which machine and under whose account, and will that outlast you?",
            other_wordings=[f"Who would notice if {name} stopped running {when}, and where would they restart it?"],
            need="location",
            stake=0.52,
        )


def _in_english(cron: re.Match[str]) -> str:
    minute, hour = cron.groups()[:2]
    if not (minute.isdigit() and hour.isdigit() and (recurs := recurrence_of_cron(cron))):
        return f"on the schedule {cron[0]}"
    return f"{recurs.words.replace('Every', 'every').replace('The', 'on the')} at {int(hour):02}:{int(minute):02}"


def swallowed_errors(lines: list[Line]) -> Iterator[Finding]:
    code = [line for line in lines if line.code]
    silent: list[list[Line]] = []
    for position, line in enumerate(code):
        if handler := HANDLER.match(line.bare):
            body = [] if handler["rest"].strip() else code[position + 1 : position + 2]
            action = (body[0].bare if body else handler["rest"]).strip()
            harmless = re.search(r"ImportError|KeyboardInterrupt|FileExistsError|StopIteration", line.bare)
            if DOES_NOTHING.fullmatch(action) and not harmless:
                silent.append([line, *code[max(position - 1, 0) : position], *body])
        elif SILENCER.search(line.code):
            silent.append([line])
    if silent := [group for group in silent if not any(gives_reason(line.remarks) for line in group)]:
        first = silent[0][0]
        where = place(first.quote) + (f", in {first.function}," if first.function else "")
        yield Finding(
            kind=kinds.SWALLOWED_ERROR,
            key=first.quote.file,
            summary=f"{where} silently ignores errors, so a failure looks like success.",
            subject=f"The errors that {file_name(first.quote.file)} ignores",
            evidence=[line.quote for group in silent[:3] for line in group],
            question=f"{where} silently ignores errors. What tends to fail there, and how do you find out?",
            other_wordings=[f"When {where} hits an error it carries on in silence. What do you check afterwards?"],
            need="risk",
            stake=0.62,
        )
