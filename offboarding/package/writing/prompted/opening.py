"""The abstract and the job in outline, written from the rest of the package."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from core.evidence.trust import Claim, Label, weakest
from core.llm import Item, Material, Prompt, complete_all, in_parts
from offboarding.interview.models import Summary
from offboarding.package.content import Entry, Part
from offboarding.package.sources import Sources
from offboarding.package.writing.entry_text import sentence
from offboarding.package.writing.prompted.shared import READER, invents_a_figure, the_job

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


class Drawn(BaseModel):
    text: str = Field(description="One or two sentences.")
    entries: list[str] = Field(description="The ids of the entries that it rests on, the most telling first.")


class Opening(BaseModel):
    abstract: list[Drawn]
    job: list[Drawn]


def opening_entries(sources: Sources, entries: list[Entry]) -> list[Entry]:
    body = {f"e{n}": entry for n, entry in enumerate(entries, 1) if entry.category or entry.part == Part.FILES}
    if not body:
        return []
    background = list(_background(sources))
    prompt = Prompt(
        step="package_opening",
        instructions=INSTRUCTIONS,
        shared=[the_job(sources), Material("Background, not to be cited", [Item(claim.text) for claim in background])],
        own=[Material("The entries", [_item(name, entry) for name, entry in body.items()])],
        task="Write the abstract and the job in outline.",
        reply=Opening,
    )
    replies = complete_all(sources.handover.workspace, in_parts(prompt))
    # The model saw every answer, so any of them may have coloured any of its sentences.
    heard = {passage for entry in body.values() for passage in entry.passage_ids if passage in sources.words}
    heard |= {item.passage for claim in background for item in claim.evidence if item.spoken}
    written = []
    for part, field in ((Part.ABSTRACT, "abstract"), (Part.JOB, "job")):
        drawn = {each.text: each for reply in replies for each in getattr(reply, field) if each.text.strip()}
        for position, each in enumerate(list(drawn.values())[: MOST[part]]):
            written.append(_entry(f"{part}-{position}", part, each, body, sorted(heard)))
    return written


def _background(sources: Sources) -> Iterator[Claim]:
    """The narrative across the files, and the interview's summary."""
    yield from [*sources.narrative.outline, *sources.narrative.dependencies]
    summary = Summary.objects.filter(handover=sources.handover).first()
    claims = (Claim.model_validate(claim) for theme in (summary.themes.values() if summary else []) for claim in theme)
    yield from (claim for claim in claims if sources.is_untouched(claim.evidence) and claim.label == Label.USER_SAID)


def _item(name: str, entry: Entry) -> Item:
    about = {
        "part": entry.part.heading,
        "topic": entry.topic,
        "heading": entry.title,
        "trust": Label(entry.label).label,
    }
    return Item(entry.wording, name, about)


def _entry(key: str, part: Part, drawn: Drawn, body: dict[str, Entry], heard: list[int]) -> Entry:
    basis = [body[name] for name in dict.fromkeys(name.strip().lower() for name in drawn.entries) if name in body]
    known = " ".join(f"{entry.title} {entry.wording}" for entry in basis)
    return Entry(
        key=key,
        part=part,
        text=sentence(drawn.text),
        label=weakest([Label.ASSUMED, *(entry.label for entry in basis)]),
        evidence=[item for entry in basis[:3] for item in entry.evidence[:1]],
        unsupported=not basis or (part == Part.JOB and invents_a_figure(drawn.text, known)),
        rests_on=heard,
        paraphrased=True,
    )
