"""The duties, steps, rules, people, systems and pitfalls that the files hold."""

from contextlib import suppress
from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, Field

from core.evidence.trust import Claim, Label
from core.language.quantities import mentions, periods
from core.language.timing import recurrence_in
from core.llm import Material, Prompt, complete_all, in_parts
from offboarding.analysis.replies import Said, statements_from
from offboarding.interview.models import Category
from offboarding.job.fields import SCHEDULE, STEPS
from offboarding.package.content import DEADLINES, RECURRING, WRITTEN_RULES, Entry, Part, Severity, key_of
from offboarding.package.sources import Sources
from offboarding.package.writing.entry_text import heading, long_date, says_the_same
from offboarding.package.writing.prompted.shared import READER, SEVERITY, STAKES, invents_a_figure, the_job
from offboarding.package.writing.rows import on_row

INSTRUCTIONS = f"""\
{READER}

You are given what people wrote in the leaver's files. Draw from it the working parts of the package. What the leaver \
explained in person, what is unknown and a guide to each file are written elsewhere: leave them out.

- calendar: each recurring duty, and each date still to come. Say what is to be done; put its timing in `when`.
- how-to: the steps of each duty, in order, one action to a note, as instructions. All notes of one duty share its \
name as their `duty`: the name that it already has, if it has one. \
Keep file, sheet and system names exactly. Where the files skip a step, do not fill it in.
- decisions: a rule or limit that the successor must keep to, with its reason if one is given.
- people: who to go to and for what. The heading is the person's name.
- systems: a system, account or mailbox, what it is for, and how access is had. Never a password.
- risks: something that the files warn of.

A good note is specific and can be acted on: "Send the stock report to Purchasing by 10:00." A poor one describes a \
document ("The manual covers reporting"), repeats another note, or is about a day that has passed. Say each thing \
once, in the part where it would be looked for. Leave out chat, boilerplate and terms that are not the job's concern."""

CATEGORIES = {Part.DECISIONS: Category.DECISION, Part.PEOPLE: Category.STAKEHOLDER, Part.RISKS: Category.GOTCHA}
FILLS = {Part.HOW_TO: STEPS, Part.CALENDAR: SCHEDULE, Part.PEOPLE: "purpose", Part.SYSTEMS: "purpose"}


class Note(Said):
    part: Literal["calendar", "how-to", "decisions", "people", "systems", "risks"]
    duty: str = Field(description='For how-to and calendar, a short name such as "Weekly stock report". Else empty.')
    heading: str = Field(description="A few words that name it. Empty for how-to and calendar.")
    when: str = Field(
        description='For calendar: "every Monday", "working day 3 of each month", or a date as YYYY-MM-DD.'
    )
    severity: Severity = Field(description=SEVERITY)


class Notes(BaseModel):
    notes: list[Note]


def entries_from_files(sources: Sources, written: list[Entry]) -> list[Entry]:
    """The prompt holds files and the names of duties, so it is not paid for again when only an answer has changed."""
    if not sources.prose:
        return []
    titles = [e.text for e in written if e.is_title and e.part == Part.HOW_TO and not e.own_words]
    prompt = Prompt(
        step="package_notes",
        instructions=INSTRUCTIONS,
        shared=[the_job(sources), Material.of_passages("The files", sources.prose)],
        own=[Material.of_text("Duties that already have a name", "\n".join(titles))],
        task="Write the notes that these files support.",
        reply=Notes,
    )
    notes = [note for reply in complete_all(sources.handover.workspace, in_parts(prompt)) for note in reply.notes]
    explained = {item.quote for entry in written if entry.gap for item in entry.all_evidence}
    entries: list[Entry] = []
    for note in notes:
        entry = _entry(sources, note)
        if (
            entry
            and not _is_repeat(entry, entries, explained)
            and (entry := _on_its_row(sources, entry, note, written))
        ):
            entries.append(entry)
    return entries


def _on_its_row(sources: Sources, entry: Entry, note: Note, written: list[Entry]) -> Entry | None:
    """It fills a hole in a row of the map, and is left out where the map has that already."""
    name = heading(note.heading if entry.part in (Part.PEOPLE, Part.SYSTEMS) else note.duty).casefold()
    field = FILLS.get(entry.part)
    title = next((each for each in written if each.is_title and each.text.casefold() == name), None)
    if not (title and field):
        return entry
    if any((each.row, each.field) == (title.row, field) and each.is_statement for each in written):
        return None
    return entry.model_copy(update={"title": "", "topic": ""} | on_row(sources, sources.job.cards[title.row], field))


def _is_repeat(entry: Entry, earlier: list[Entry], explained: set[str]) -> bool:
    """A step or a date stays even where an answer quotes it, since the answer is then put beside it."""
    is_explained = entry.part not in (Part.HOW_TO, Part.CALENDAR) and any(e.quote in explained for e in entry.evidence)
    beside = (
        other for other in earlier if (other.part, other.topic, other.title) == (entry.part, entry.topic, entry.title)
    )
    return is_explained or any(says_the_same(entry.text, other.text) for other in beside)


def _entry(sources: Sources, note: Note) -> Entry | None:
    part = Part(note.part)
    statement = next(iter(statements_from([note], sources.prose)), None)
    place = _in_the_calendar(sources, note) if part == Part.CALENDAR else _elsewhere(note)
    if statement is None or place is None:
        return None
    cited = {item.passage for item in statement.evidence}
    source = " ".join(f"{each.file} {each.heading} {each.text}" for each in sources.prose if each.pk in cited)
    is_date_found = "due" not in place or all(mentions(source, day) for day in periods(place["title"]))
    if statement.label == Label.FILE_SAYS and (invents_a_figure(note.text, source) or not is_date_found):
        statement.label = Label.ASSUMED
    return Entry(
        **statement.model_dump(include=set(Claim.model_fields)),
        **place,
        key=key_of(part, place.get("topic"), place.get("title"), note.text),
        part=part,
        category=CATEGORIES.get(part, Category.STEP),
        stake=STAKES[note.severity],
    )


def _elsewhere(note: Note) -> dict[str, Any]:
    if Part(note.part) == Part.HOW_TO:
        return {"topic": heading(note.duty), "is_step": True}
    return {"topic": WRITTEN_RULES if Part(note.part) == Part.DECISIONS else "", "title": heading(note.heading)}


def _in_the_calendar(sources: Sources, note: Note) -> dict[str, Any] | None:
    """None for a day that has passed."""
    with suppress(ValueError):
        due = date.fromisoformat(note.when.strip())
        return {"topic": DEADLINES, "title": long_date(due), "due": due} if due >= sources.today else None
    recurs = recurrence_in(note.when)
    return {"topic": RECURRING, "title": recurs.words if recurs else heading(note.when), "recurs": recurs}
