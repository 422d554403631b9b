"""The abstract, the job in outline and the first week, composed from the rest of the package."""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.evidence.trust import Label
from core.language.composing import counted, file_name, listed
from offboarding.package.content import OTHER_WORK, SEVERITIES, Entry, Part, within
from offboarding.package.sources import Sources
from offboarding.package.writing.entry_text import duty_of, in_passing, long_date

SOON_DAYS = 45


def opening_entries(sources: Sources, entries: list[Entry]) -> list[Entry]:
    return [*abstract(sources, entries), *_outline(sources), *_first_week(sources, entries)]


def _drawn(key: str, part: Part, text: str, basis: Sequence[Entry], see: Sequence[str] = (), title: str = "") -> Entry:
    """A statement drawn from other entries: assumed, and gone if any of them is withdrawn."""
    return Entry(
        key=key,
        part=part,
        title=title,
        text=text,
        label=Label.ASSUMED,
        evidence=[item for entry in basis[:2] for item in entry.all_evidence[:1]],
        rests_on=sorted({passage for entry in basis for passage in entry.passage_ids}),
        see=list(see),
        is_step=part == Part.FIRST_WEEK,
    )


def abstract(sources: Sources, entries: list[Entry]) -> Iterator[Entry]:
    handover = sources.handover
    procedures = _procedures(entries)
    text = f"This package is for whoever follows {handover.leaver_name} as {handover.role_title}."
    if procedures:
        text += f" The work covers {listed(_duties_in(procedures), 7)}."
    yield _drawn(
        "abstract-job", Part.ABSTRACT, text, procedures or within(entries, Part.JOB, Part.CALENDAR, Part.FILES)[:2]
    )
    if told := [entry for entry in entries if entry.speaker and entry.gap]:
        text = f"It holds {counted(len(told), 'explanation')} from people that no file gives."
        if weighty := sorted((e for e in told if e.title.startswith("The ")), key=lambda entry: -entry.stake)[:3]:
            text = f"{text[:-1]}, among them {listed([in_passing(entry.title) for entry in weighty])}."
        yield _drawn("abstract-told", Part.ABSTRACT, text, weighty or told)
    grave, unknown = _grave(entries), within(entries, Part.UNKNOWNS)
    counts = [f"{_there_are(len(grave), 'high risk')} to know from the start"] * bool(grave)
    counts += [f"{counted(len(unknown), 'question')} that nobody has yet answered"] * bool(unknown)
    if counts:
        text = ", and ".join(counts) if grave else f"There {'is' if len(unknown) == 1 else 'are'} {counts[0]}"
        see = [Part.RISKS] * bool(grave) + [Part.UNKNOWNS] * bool(unknown)
        yield _drawn("abstract-risks", Part.ABSTRACT, f"{text}.", [*grave[:2], *unknown[:2]], see)


def _there_are(number: int, noun: str) -> str:
    return f"There {'is' if number == 1 else 'are'} {counted(number, noun)}"


def _outline(sources: Sources) -> Iterator[Entry]:
    """The rest of the narrative's outline describes single files, which the guide does."""
    for statement in sources.narrative.outline[:1]:
        yield Entry(
            key="outline",
            part=Part.JOB,
            text=statement.text,
            label=statement.label,
            evidence=statement.evidence,
            see=[Part.FILES],
        )


def _first_week(sources: Sources, entries: list[Entry]) -> Iterator[Entry]:
    def step(key: str, title: str, text: str, basis: Sequence[Entry], see: Sequence[str]) -> Entry:
        return _drawn(f"week-{key}", Part.FIRST_WEEK, text, basis, see, title)

    if systems := within(entries, Part.SYSTEMS):
        text = f"Ask for every account and file that the job needs, before {sources.leaver}’s own are closed."
        yield step("access", "Get access", text, systems, [Part.SYSTEMS])
    if procedures := _procedures(entries):
        files = Counter(file_name(e.evidence[0].file) for e in within(entries, Part.HOW_TO) if e.label == "FILE_SAYS")
        manuals = listed([name for name, _ in files.most_common(2)])
        text = f"Go through the steps{f' from {manuals}' if manuals else ''} with the files open."
        if unwritten := [e for e in within(entries, Part.HOW_TO) if e.follows and e.label == Label.UNKNOWN]:
            duties = listed(_duties_in(unwritten), 3)
            text += f" If you can, watch {sources.leaver} at {duties}, where something is written nowhere."
        yield step("read", "Walk through the work", text, procedures, [Part.HOW_TO])
    if weekly := [e for e in within(entries, Part.CALENDAR) if e.recurs and e.recurs.cadence in ("daily", "weekly")]:
        days = listed(list(dict.fromkeys(in_passing(entry.title) or entry.title for entry in weekly)), 5)
        text = f"Something falls due {days.replace('Every', 'every')}, so it cannot wait until you have settled in."
        yield step("duties", "Take over the routine", text, weekly, [Part.CALENDAR])
    if people := [e for e in within(entries, Part.PEOPLE) if e.title and not e.topic and not e.gap]:
        names = list(dict.fromkeys(entry.title for entry in people))[:5]
        yield step("people", "Introduce yourself", f"Start with {listed(names, 5)}.", people, [Part.PEOPLE])
    start = max(sources.today, sources.handover.last_day)
    if soon := [e for e in within(entries, Part.CALENDAR) if e.due and 0 <= (e.due - start).days <= SOON_DAYS]:
        text = f"The first date after {sources.leaver} leaves is {long_date(soon[0].due or start)}."
        yield step("dates", "Look ahead", text, soon, [soon[0].key])
    if grave := _grave(entries):
        text = f"Read the high risks before you change a file or send anything out{_above_all(grave)}."
        yield step("risks", "Learn the traps", text, grave, [Part.RISKS])
    if unknown := within(entries, Part.UNKNOWNS):
        text = f"Put what is still unknown to {sources.leaver} or the team while it is fresh{_above_all(unknown)}."
        yield step("unknowns", "Close the gaps", text, unknown, [Part.UNKNOWNS])


def _above_all(entries: list[Entry]) -> str:
    titles = [in_passing(entry.title) for entry in entries if entry.title.startswith("The ") and "“" not in entry.title]
    return f", above all {listed(titles[:2])}" if titles else ""


def _duties_in(steps: list[Entry]) -> list[str]:
    duties = dict.fromkeys(filter(None, (duty_of(step.topic) for step in steps)))
    return [in_passing(duty) for duty in duties] or [f"“{steps[0].topic}”"]


def _procedures(entries: list[Entry]) -> list[Entry]:
    """The first step of each."""
    firsts: dict[str, Entry] = {}
    for entry in within(entries, Part.HOW_TO):
        if entry.topic not in ("", OTHER_WORK):
            firsts.setdefault(entry.topic, entry)
    return list(firsts.values())


def _grave(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in within(entries, Part.RISKS) if entry.topic == SEVERITIES["high"]]
