"""The risks of the job and the rules that it must keep to, drawn from the reports, the answers and the conflicts."""

from typing import Literal

from django.db.models import Q
from pydantic import BaseModel, Field

from core.llm import Item, Material, Prompt, complete_quoting, in_parts
from offboarding.handovers.briefing import briefing
from offboarding.package.content import WRITTEN_RULES, Entry, Part, Severity, key_of
from offboarding.package.sources import Sources
from offboarding.package.writing.entry_text import heading
from offboarding.package.writing.prompted.shared import READER, SEVERITY, STAKES, Basis, Drawn, said_in

MOST = 12

INSTRUCTIONS = f"""\
{READER}

You are given the package so far, and what was found fragile in the files before anybody was asked. Write what is left.

- risks: what is most likely to go wrong in the successor's hands, the worst first. Say what would happen, when, and \
what to do about it. Put together what separate sources show: a date that is near, an access that nobody has moved, a \
figure that is stale. What a person said later overrules the files. The first three open the package.
- decisions: a rule or limit in the files that the successor must keep to, and that no entry has.

Write at most {MOST} in all, and fewer if fewer matter. Repeat no entry that is already among the risks. Leave out \
matters of style, and dates that have passed. What is marked Unknown or Assumed must never come out sounding certain."""


class Caution(Drawn):
    part: Literal["risks", "decisions"]
    heading: str = Field(description="A few words that name it.")
    severity: Severity = Field(description=SEVERITY)


class Warnings(BaseModel):
    warnings: list[Caution]


def warning_entries(sources: Sources, entries: list[Entry]) -> list[Entry]:
    fragile = [
        *sources.narrative.risks,
        *sources.narrative.rhythm,
        *(s for r in sources.reports for s in r.report.fragile),
    ]
    passages = sources.file_passages(Q(pk__in={item.passage for each in fragile for item in each.evidence[:1]}))
    basis = Basis(sources, said_in(entries), passages)
    if not (basis.entries or fragile):
        return []
    found = [
        Item(each.text, about={"see": f"p{each.evidence[0].passage}" if each.evidence else ""}) for each in fragile
    ]
    prompt = Prompt(
        step="package_risks",
        instructions=INSTRUCTIONS,
        shared=[
            briefing(sources.handover),
            Material("Found fragile", found),
            Material.of_passages("The passages behind that", passages),
        ],
        own=[basis.material("The entries")],
        task="Write the risks and the rules.",
        reply=Warnings,
    )
    replies = complete_quoting(sources.handover.workspace, in_parts(prompt), passages)
    warnings = [each for reply in replies for each in reply.warnings if each.text.strip()][:MOST]
    return [
        basis.entry(
            each,
            key=key_of(each.part, each.heading),
            part=Part(each.part),
            topic=WRITTEN_RULES if each.part == "decisions" else "",
            title=heading(each.heading),
            stake=STAKES[each.severity] + 0.001 * (MOST - place),
        )
        for place, each in enumerate(warnings)
    ]
