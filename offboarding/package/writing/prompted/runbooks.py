"""Each duty's runbook, put in order and filled out by a model that sees its answers, its documents and its code."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Literal

from django.db.models import Q
from pydantic import BaseModel, Field

from core.language.composing import file_name
from core.llm import Cited, Item, Material, Prompt, checked, complete_quoting, in_parts
from core.llm.prompt import prompt_allowance
from core.models import Passage
from core.readers.types import GRIDS
from offboarding.analysis.map_draft import as_typed
from offboarding.handovers.briefing import briefing
from offboarding.job.cards import Card
from offboarding.job.fields import STEPS
from offboarding.package.content import Entry, Part, key_of, within
from offboarding.package.sources import Sources
from offboarding.package.writing.prompted.shared import READER, Basis, Drawn, said_in
from offboarding.package.writing.rows import on_row

MOST_TOKENS, TOKENS_OF_ONE_FILE = 14_000, 5000

INSTRUCTIONS = f"""\
{READER}

You are finishing the runbook for one duty. Its entries come from the files and from what people said, and all of them \
are printed as they are. You also have the other answers, and the documents and code behind the duty. Read the runbook \
as the successor would, with the work due this afternoon, and supply what they would stumble for lack of.

`steps` is the whole procedure, in the order in which it is done. Give each existing step by its id, once. Between \
them, write the steps that are missing, such as one that a person mentioned under another heading or that the code \
plainly needs. Copy a command exactly. Where a person's answer changes a step from the files, follow that step with a \
remark that says what to do now. Never invent a step that no source shows: an unknown stays unknown.

`additions` are for other fields that are empty or lack something important. Add little, repeat no entry, and add \
nothing where the runbook is already good."""


class Step(Drawn):
    existing: str = Field(description="The id of an existing step, with all else empty. Empty for one of your own.")
    is_remark: bool = Field(description="True if it only qualifies the step before it.")
    command: list[Cited] = Field(description="For a step that is typed: the command, copied exactly. Otherwise none.")


class Addition(Drawn):
    field: Literal["delivers", "check", "traps", "contact", "notes"] = Field(
        description="For whom; how to tell that it is right; what a newcomer gets wrong; who to ring; why it is so."
    )


class Runbook(BaseModel):
    steps: list[Step]
    additions: list[Addition]


def runbook_entries(sources: Sources, entries: list[Entry]) -> list[Entry]:
    """Every duty is shown every answer, through the cache: a story about one is often a warning for another."""
    said = said_in(entries)
    titles = [each for each in within(said, Part.HOW_TO) if each.is_title and each.row in sources.job.cards]
    heard = [each for each in said if not each.is_title and each.passage_ids & sources.words.keys()]
    asked = []
    for title in titles:
        card, own = sources.job.cards[title.row], [each for each in said if each.row == title.row]
        basis = Basis(sources, [*own, *(each for each in heard if each.row != title.row)], _behind(sources, card, own))
        asked += [(card, basis, part) for part in in_parts(_prompt(basis, own, heard))]
    shown = [passage for _, basis, _ in asked for passage in basis.passages]
    replies = complete_quoting(sources.handover.workspace, [prompt for _, _, prompt in asked], shown)
    return [
        each for (card, basis, _), reply in zip(asked, replies, strict=True) for each in _written(card, basis, reply)
    ]


def _prompt(basis: Basis, own: list[Entry], heard: list[Entry]) -> Prompt[Runbook]:
    files = {passage.file for passage in basis.passages}
    reports = [
        Item(r.report.as_text(), about={"report_on": r.document.path})
        for r in basis.sources.reports
        if r.document.path in files
    ]
    return Prompt(
        step="package_runbook",
        instructions=INSTRUCTIONS,
        shared=[
            briefing(basis.sources.handover),
            basis.material("All that people said, about this duty and others", heard),
        ],
        own=[
            Material.of_passages("The documents and code behind the duty", basis.passages),
            Material("Reports on those files, which are not for citing", reports),
            basis.material("The runbook so far", own),
        ],
        task="Finish this runbook.",
        reply=Runbook,
    )


def _behind(sources: Sources, card: Card, own: list[Entry]) -> list[Passage]:
    """What its entries quote, and as much as there is room for of the documents and scripts that they quote or name."""
    quoted = {item.passage: item.file for entry in own for item in entry.all_evidence if not item.spoken}
    named = (Q(file__endswith=file_name(name)) for name in card.files if "." in file_name(name))
    whole = reduce(or_, named, Q(file__in=set(quoted.values()))) & ~Q(document__kind__in=GRIDS) & ~Q(kind="output")
    passages = sources.file_passages(whole | Q(pk__in=quoted))

    def distance(passage: Passage) -> int:
        return min(
            (abs(passage.pk - pk) for pk, file in quoted.items() if file == passage.file), default=20 + passage.ordinal
        )

    room, used, kept = min(MOST_TOKENS, prompt_allowance() // 3), dict[str, int](), set()
    for passage in sorted(passages, key=distance):
        if sum(used.values()) < room and used.get(passage.file, 0) < TOKENS_OF_ONE_FILE:
            used[passage.file] = used.get(passage.file, 0) + Item.of_passage(passage).tokens
            kept.add(passage.pk)
    return [passage for passage in passages if passage.pk in kept]


def _written(card: Card, basis: Basis, reply: Runbook) -> Iterator[Entry]:
    def new(drawn: Drawn, field: str, **more: object) -> Entry:
        place = on_row(basis.sources, card, field) | {"key": key_of(card.row.pk, field, drawn.text)}
        return basis.entry(drawn, **place | more)

    steps = {entry.key: entry for entry in basis.entries if (entry.row, entry.field) == (card.row.pk, STEPS)}
    for step in reply.steps:
        if existing := steps.get(step.existing.strip().lower()):
            yield from (existing, *(each for each in steps.values() if each.follows == existing.key))
        elif step.text.strip():
            typed = [as_typed(passage, quote) for passage, quote in checked(step.command, basis.passages)]
            cited = step.model_copy(update={"evidence": [*step.command, *step.evidence]})
            yield new(
                cited, STEPS, is_step=not step.is_remark, command="\n".join(typed or [c.quote for c in step.command])
            )
    yield from (new(each, each.field) for each in reply.additions if each.text.strip())
