"""Reading the job map: for a successor, what was published of it."""

from itertools import chain

from django.utils import timezone
from pydantic import Field

from core.access import Member, visible_passages
from core.language.terms import terms
from core.llm import Item, Material
from qa.ask.answering.guide import Line, Note, notes_for
from qa.ask.answering.prompted.tools.shown import Arguments, Shown, passages_shown

ROWS_SHOWN = 25
DATES_SHOWN = 3


class ReadJobMap(Arguments):
    """Read the job map: duties with their steps and next dates, people, systems, and what files are for."""

    about: str = Field("", max_length=1000, description="Rows with these words come first.")
    skip: int = Field(0, ge=0, le=10**9)

    def doing(self, member: Member) -> str:
        return "Reading the job map"


def read_job_map(member: Member, arguments: ReadJobMap) -> Shown:
    wanted = set(terms(arguments.about))

    def nearness(note: Note) -> int:
        return 2 * len(wanted.intersection(terms(note.title))) + len(wanted.intersection(terms(_told(note))))

    every = sorted(notes_for(member), key=nearness, reverse=True)
    notes = every[arguments.skip : arguments.skip + ROWS_SHOWN]
    behind = [
        [item.passage for item in chain(note.evidence, *(line.evidence for line in note.lines))] for note in notes
    ]
    sources = visible_passages(member, superseded=True).defer("embedding").in_bulk({pk for ids in behind for pk in ids})
    items = [
        Item(_told(note), about={"kind": note.kind, "from": " ".join(f"p{pk}" for pk in dict.fromkeys(ids))})
        for note, ids in zip(notes, behind, strict=True)
    ]
    rows = Shown([Material(f"{len(notes)} of the job map's {len(every)} rows. Quote their sources, not them", items)])
    in_order = [sources[pk] for ids in behind for pk in ids if pk in sources]
    return rows + passages_shown(member, "The sources of those rows", in_order) if in_order else rows


def _told(note: Note) -> str:
    return "\n".join([note.title, *map(_line, note.lines)])


def _line(line: Line) -> str:
    is_exact = line.recurs and line.recurs.is_exact
    days = line.recurs.next_dates(timezone.localdate(), DATES_SHOWN) if line.recurs and is_exact else [line.due]
    dates = ", ".join(f"{day:%a %Y-%m-%d}" for day in days if day)
    return f"{line.field}: {line.text}" + f" (due {dates})" * bool(dates) + f"\n{line.command}" * bool(line.command)
