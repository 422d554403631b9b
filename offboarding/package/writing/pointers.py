"""Short entries that lead to an answer from the other places where a successor would look for it."""

from collections.abc import Iterator

from core import evidence as proofs
from core.evidence.trust import Label
from core.language.timing import recurrence_in
from offboarding.findings import kinds
from offboarding.interview.models import Category
from offboarding.job.fields import SCHEDULE
from offboarding.job.models import Kind
from offboarding.package.content import RECURRING, Entry, Part, key_of, within
from offboarding.package.sources import Sources
from offboarding.package.writing import placing
from offboarding.package.writing.entry_text import about_the_leaver, asking_part, sentence
from qa.models import Origin, Status

MOST_UNASKED_HAZARDS = 10
WORTH_A_WARNING = 0.55


def pointer(target: Entry, role: str, part: Part, **fields: object) -> Entry:
    plain = {"title": target.title, "text": "", "label": target.label, "evidence": target.evidence[:1]}
    links = {"key": f"{role}-{target.key}", "part": part, "see": [target.key], "rests_on": sorted(target.passage_ids)}
    return Entry.model_validate(plain | links | fields)


def pointer_entries(sources: Sources, answers: list[Entry]) -> Iterator[Entry]:
    by_key = {entry.key: entry for entry in answers}
    for question in sources.questions.values():
        if not (answer := by_key.get(f"answer-{question.pk}")):
            continue
        if answer.part != Part.FAQ and question.origin != Origin.MAP:
            asked = about_the_leaver(asking_part(question.text), sources.leaver)
            yield pointer(answer, "faq", Part.FAQ, text=asked)
        kind = placing.kind_of(sources, question)
        can_be_fetched = kind.name == kinds.ABSENT_FILE and question.status == Status.ANSWERED_BY_FILES
        if (hazard := kind.hazard) and answer.part != Part.RISKS and not can_be_fetched:
            evidence = proofs.load(question.evidence[:1])
            yield pointer(
                answer, "risk", Part.RISKS, text=hazard[0], stake=hazard[1], label="ASSUMED", evidence=evidence
            )
        yield from _duties_and_people(sources, answer, question.pk)


def _duties_and_people(sources: Sources, answer: Entry, question_id: int) -> Iterator[Entry]:
    cited = {item.passage for item in answer.evidence}
    for item in sources.items_by_question.get(question_id, []):
        evidence = proofs.load(item.evidence)
        if item.label != Label.USER_SAID or not any(each.passage in cited for each in evidence):
            continue
        if recurs := item.detail.recurs if item.detail and item.detail.rule else recurrence_in(item.value):
            when = {"topic": RECURRING, "title": recurs.words, "recurs": recurs}
            text = sentence(item.row.title if item.row and item.field == SCHEDULE else f"{answer.title}: {item.value}")
            yield pointer(answer, f"duty-{item.pk}", Part.CALENDAR, text=text, evidence=evidence, **when)
        for name in (card.row.title for card in sources.job.of_kind(Kind.PERSON) if card.row.title in item.value):
            yield pointer(
                answer,
                f"person-{key_of(name)}",
                Part.PEOPLE,
                title=name,
                evidence=evidence,
                text=f"Named by {sources.leaver}.",
            )


def with_each_person_once(sources: Sources, entries: list[Entry]) -> list[Entry]:
    """A first name goes with the one full name that it fits, and a bare mention only adds its link."""
    people = [entry for entry in within(entries, Part.PEOPLE) if not entry.topic]
    full_names = {entry.title for entry in people if entry.title.count(" ") == 1}
    homes: dict[str, Entry] = {}
    folded = set()
    for entry in people:
        fitting = [name for name in full_names if name.split()[0] == entry.title]
        entry.title = fitting[0] if len(fitting) == 1 else entry.title
        home = homes.setdefault(entry.title, entry)
        if entry.category or not entry.key.startswith("person-"):
            continue
        if home is not entry:
            home.see = [*home.see, *entry.see]
            folded.add(entry.key)
        elif " " not in entry.title and any(entry.title in passage.text for passage in sources.prose):
            folded.add(homes.pop(entry.title).key)  # The files know the name, and not as a person's.
    return [entry for entry in entries if entry.key not in folded]


def unasked_hazards(sources: Sources, entries: list[Entry]) -> list[Entry]:
    """What the audit found to be fragile, where no question has brought it into the package."""
    gaps = {entry.gap for entry in entries}
    covered = {q.fingerprint for q in sources.questions.values() if f"question-{sources.root_of(q).pk}" in gaps}
    fragile = [
        finding
        for finding in sources.findings.values()
        if finding.fingerprint not in covered and finding.evidence and not finding.explained_by
        if finding.stake >= WORTH_A_WARNING and finding.need in ("override", "risk", "access", "location")
    ]
    return [
        Entry(
            key=f"finding-{finding.fingerprint[:12]}",
            part=Part.RISKS,
            title=finding.subject,
            text=finding.summary,
            label=Label.FILE_SAYS,
            evidence=proofs.load(finding.evidence[:3]),
            category=Category.GOTCHA,
            stake=finding.stake,
        )
        for finding in fragile[:MOST_UNASKED_HAZARDS]
    ]
