"""What is left in the documents that a successor needs: the job's scope, its systems, its pitfalls and its rules."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from core.language.composing import file_name
from core.language.reasons import gives_reason
from offboarding.interview.models import Category
from offboarding.package.content import WRITTEN_RULES, Entry, Part
from offboarding.package.writing.entry_text import LEANS_BACK
from offboarding.package.writing.local.prose import Line, Prose

SCOPE = re.compile(
    r"^(?:this|these) (?:procedure|guide|manual|handbook|runbook|notes?|role|job|desk|team)s? "
    r"(?:covers?|describes?|explains?|is responsible|looks after)",
    re.IGNORECASE,
)
ABOUT_ITSELF = re.compile(r"this (?:policy|procedure|document|guide|manual|section|note)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Kind:
    part: Part
    category: Category
    cue: str
    in_a_file: int
    in_all: int
    called: str


KINDS = (
    Kind(
        Part.SYSTEMS,
        Category.STEP,
        r"pass(?:word|code)s?|log-?ins?|credentials?|vpn|admin rights|access (?:to|is|via)|portal|mailbox|subscription"
        r"|licen[cs]e key|database|replica|server|shared drive|sharepoint|service desk|help ?desk|system",
        6,
        15,
        "notes on systems",
    ),
    Kind(
        Part.RISKS,
        Category.GOTCHA,
        r"^(?:never|do not|don['’]t|avoid)|beware|careful|watch out|warning|dodgy|flaky|unreliable|crash(?:es)?"
        r"|times out|(?:often|sometimes|can|will) (?:fails?|breaks?|hangs?|jams?)|known (?:issue|problem|bug)",
        5,
        10,
        "warnings",
    ),
    Kind(
        Part.DECISIONS,
        Category.DECISION,
        r"must|never|may (?:not|only|approve)|not (?:allowed|permitted|eligible)|requires?|(?:are|is) kept for|wants?",
        8,
        20,
        "written rules",
    ),
)


def scope(prose: Prose) -> list[Entry]:
    lines = (line for line in prose.unused() if line.is_in_a_document and SCOPE.match(line.text))
    return [prose.entry([line], Part.JOB, text=_named(line)) for line in islice(lines, 2)]


def _named(line: Line) -> str:
    """ "This procedure covers" means nothing away from its file."""
    return re.sub(r"^\w+ \w+", lambda _: file_name(line.passage.file), line.text)


def note_entries(prose: Prose) -> list[Entry]:
    return [entry for kind in KINDS for entry in _of_kind(prose, kind)]


def _of_kind(prose: Prose, kind: Kind) -> Iterator[Entry]:
    cue = re.compile(rf"\b(?:{kind.cue})\b", re.IGNORECASE)
    taken: Counter[str] = Counter()
    topic, beyond = WRITTEN_RULES if kind.part == Part.DECISIONS else "", []
    for before, line in zip([None, *prose.lines], prose.lines, strict=False):
        file = line.passage.file
        if prose.is_used(line) or line.fields or not line.tells_of_the_job or line.text.count(" ") < 4:
            continue
        is_wanted = cue.search(line.text) or (kind.part == Part.DECISIONS and gives_reason(line.text))
        if not is_wanted or ABOUT_ITSELF.match(line.text):
            continue
        if taken[file] >= kind.in_a_file or taken.total() >= kind.in_all:
            beyond.append(line)
            continue
        leans = before and before.block == line.block and LEANS_BACK.match(line.text) and not prose.is_used(before)
        taken[file] += 1
        title = prose.heading_over(line, 6) or (file_name(file) if topic else "")
        lines = [before, line] if before and leans else [line]
        yield prose.entry(lines, kind.part, category=kind.category, stake=0.55, topic=topic, title=title)
    yield from prose.left_out(beyond, kind.part, topic, kind.called)
