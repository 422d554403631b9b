"""The abstract and the job in outline, written from the rest of the package."""

from pydantic import BaseModel

from core.llm import Prompt, complete_quoting, in_parts
from offboarding.handovers.briefing import briefing
from offboarding.package.content import Entry, Part
from offboarding.package.sources import Sources
from offboarding.package.writing.prompted.shared import READER, Basis, Drawn, narrative_material, said_in

INSTRUCTIONS = f"""\
{READER}

The body of the package is written, and you are given its entries. Write its first page.

- abstract: two to four statements for somebody who reads nothing else: what the job is, what is most at stake in it, \
and how much is still unknown.
- job: up to five statements on what the job is for, who depends on it and how the work flows from one file to the next.

A good statement could only be about this job. A poor one would fit any job, or copies an entry that the reader is \
about to meet. The duties, the dates and the people are listed after it. Name the entries that \
each statement rests on, and add no fact of your own. \
An entry marked Unknown or Assumed must never come out sounding certain."""

MOST = {Part.ABSTRACT: 4, Part.JOB: 6}


class Opening(BaseModel):
    abstract: list[Drawn]
    job: list[Drawn]


def opening_entries(sources: Sources, entries: list[Entry]) -> list[Entry]:
    if not (basis := Basis(sources, said_in(entries), sources.quoted_in_the_narrative)).entries:
        return []
    prompt = Prompt(
        step="package_opening",
        instructions=INSTRUCTIONS,
        shared=[briefing(sources.handover), *narrative_material(sources)],
        own=[basis.material("The entries")],
        task="Write the abstract and the job in outline.",
        reply=Opening,
    )
    replies = complete_quoting(sources.handover.workspace, in_parts(prompt), basis.passages)
    written = []
    for part, field in ((Part.ABSTRACT, "abstract"), (Part.JOB, "job")):
        drawn = {each.text: each for reply in replies for each in getattr(reply, field) if each.text.strip()}
        kept = list(drawn.values())[: MOST[part]]
        written += [basis.entry(each, key=f"{part}-{position}", part=part) for position, each in enumerate(kept)]
    return written
