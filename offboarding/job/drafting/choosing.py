"""Putting the files' sketches together: the same row once, and the likeliest first."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from posixpath import dirname

from core.language.composing import file_name
from core.language.quotes import Quote
from core.search.similarity import similarity
from offboarding.findings.types import Flow
from offboarding.job.drafting.sketches import Note, Sketch
from offboarding.job.fields import SCHEDULE, STEPS
from offboarding.job.models import Kind

# No more than a leaver can go through in about three minutes.
MOST = {Kind.DUTY: 15, Kind.PERSON: 8, Kind.ACCESS: 8, Kind.OPEN_ITEM: 6}
WORTH_SHOWING, WEIGHED = 0.3, 150
A_SHORT_LIST, BETTER_THAN_NOTHING = 8, 0.2  # A rough draft is put right faster than a blank page is filled.
SAME_DUTY, SAME_FILE_AGAIN, SAME_TOPIC_AGAIN = 0.8, 0.95, 0.7
A_SERIES = 3
IN_A_FIELD = 8


def choose(sketches: list[Sketch], flows: list[Flow], paths: Collection[str], leaver: str) -> list[Sketch]:
    by_kind = {kind: [sketch for sketch in sketches if sketch.kind == kind] for kind in Kind}
    by_kind[Kind.PERSON] = list(_with_full_names(by_kind[Kind.PERSON], leaver))
    by_kind[Kind.DUTY] = _with_series_named(by_kind[Kind.DUTY])
    chosen = []
    for kind, most in MOST.items():
        merged = _merged(by_kind[kind], adds=0.25 if kind == Kind.DUTY else 0.6)[:WEIGHED]
        chosen += _best(_distinct(merged, paths) if kind == Kind.DUTY else merged, most)
    return [_with_its_files(sketch, flows, paths) for sketch in chosen]


def _with_full_names(people: list[Sketch], leaver: str) -> Iterator[Sketch]:
    """A first or last name goes with the one full name that it fits. The leaver is not among their own contacts."""
    full_names = defaultdict(set)
    for name in (leaver, *(person.title for person in people)):
        if " " in name:
            full_names[name.split()[0]].add(name)
            full_names[name.split()[-1]].add(name)
    for person in sorted(people, key=lambda person: " " not in person.title):
        fitting = full_names.get(person.title, set())
        title = next(iter(fitting)) if len(fitting) == 1 else person.title
        if title.casefold() != leaver.casefold():
            yield person.model_copy(
                update={"title": title, "worth": person.worth / (1 if title == person.title else 2)}
            )


def _with_series_named(duties: list[Sketch]) -> list[Sketch]:
    """Where several files are headed "Forecast: sales", "Forecast: costs", the label that they share is the duty."""
    labels = [duty.title.partition(": ")[0] if ": " in duty.title else "" for duty in duties]
    shared = {label for label, count in Counter(labels).items() if count >= A_SERIES and " " in label}
    return [
        duty.model_copy(update={"title": label}) if label in shared else duty
        for duty, label in zip(duties, labels, strict=True)
    ]


def _merged(sketches: list[Sketch], adds: float) -> list[Sketch]:
    """Each further file that suggests a row makes it likelier."""
    rows: dict[str, Sketch] = {}
    for sketch in sorted(sketches, key=lambda sketch: -sketch.worth):
        if (first := rows.setdefault(sketch.fingerprint, sketch)) is not sketch:
            _absorb(first, sketch, adds)
    return sorted(rows.values(), key=lambda sketch: -sketch.worth)


def _absorb(row: Sketch, other: Sketch, adds: float) -> None:
    if other.evidence[0].file not in {quote.file for quote in row.evidence} and len(row.evidence) < 4:
        row.worth += adds * other.worth * max(1 - row.worth, 0)
        row.evidence.append(other.evidence[0])
    has = {note.field for note in row.notes} & {STEPS, SCHEDULE}
    row.notes += [note for note in other.notes if note.field not in has]


def _distinct(duties: list[Sketch], paths: Collection[str]) -> list[Sketch]:
    """A workbook or script is part of the procedure that names it, and of the duty that has much the same title."""
    alike = similarity(titles := [duty.title for duty in duties], titles)
    kept: dict[int, Sketch] = {}
    for at, duty in enumerate(duties):
        itself = duty.evidence[0].file
        is_a_tool = duty.end is None and not any(note.field == STEPS for note in duty.notes)
        homes = (
            row for n, row in kept.items() if alike[at, n] >= SAME_DUTY or (is_a_tool and _is_about(row, itself, paths))
        )
        if home := next(homes, None):
            _absorb(home, duty, 0.25)
        else:
            kept[at] = duty
    return sorted(kept.values(), key=lambda duty: -duty.worth)


def _is_about(duty: Sketch, file: str, paths: Collection[str]) -> bool:
    named = {_file_meant(note, paths) for note in duty.notes if note.field == "files"}
    return file in named and len(named) <= 4 and file != duty.evidence[0].file


def _best(sketches: list[Sketch], most: int) -> list[Sketch]:
    """Each counts for less once its file or its topic has had a turn, so that one subject does not fill the list."""
    rough = [each for each in sketches[:A_SHORT_LIST] if each.kind == Kind.DUTY and each.worth >= BETTER_THAN_NOTHING]
    waiting = [each for each in sketches if each.worth >= WORTH_SHOWING or each in rough]
    alike = similarity(titles := [sketch.title for sketch in waiting], titles)
    chosen: list[int] = []

    def worth_now(at: int) -> float:
        again = sum(waiting[n].evidence[0].file == waiting[at].evidence[0].file for n in chosen)
        nearest = max((float(alike[at, n]) for n in chosen), default=0) if waiting[at].kind == Kind.DUTY else 0
        return min(waiting[at].worth, 1) * SAME_FILE_AGAIN**again * (1 - SAME_TOPIC_AGAIN * max(nearest, 0.25))

    while len(chosen) < min(most, len(waiting)):
        chosen.append(max((at for at in range(len(waiting)) if at not in chosen), key=worth_now))
    return [waiting[at] for at in chosen]


def _with_its_files(sketch: Sketch, flows: list[Flow], paths: Collection[str]) -> Sketch:
    """Files by their paths, with what feeds them and what they produce."""
    files: dict[str, Quote] = {}
    for note in (note for note in sketch.notes if note.field == "files"):
        if path := _file_meant(note, paths):
            files.setdefault(path, note.quote)
    notes = [note for note in sketch.notes if note.field != "files"]
    notes += [Note(field="files", text=path, quote=quote) for path, quote in files.items()]
    for flow in (flow for flow in flows if not flow.inferred and (flow.source in files) != (flow.target in files)):
        if flow.target in files:
            notes.append(Note(field="inputs", text=flow.source, quote=flow.evidence))
        elif flow.evidence.file == flow.source:
            notes.append(Note(field="outputs", text=flow.target, quote=flow.evidence))
    by_field = defaultdict(list)
    for note in {(note.field, note.text, note.command): note for note in notes}.values():
        by_field[note.field].append(note)
    kept = [note for field, found in by_field.items() for note in found[: None if field == STEPS else IN_A_FIELD]]
    return sketch.model_copy(update={"notes": kept})


def _file_meant(note: Note, paths: Collection[str]) -> str:
    """Of several namesakes, only one beside the file that names it. An absent file keeps the name that it was given."""
    if note.text in paths:
        return note.text
    name, folder = file_name(note.text).casefold(), dirname(note.quote.file)
    namesakes = [path for path in paths if path.casefold().endswith(name) and file_name(path).casefold() == name]
    if len(namesakes) > 1:
        return next((path for path in namesakes if dirname(path) == folder), "")
    return namesakes[0] if namesakes else note.text
