"""Whether a revision tells the truth about what is known. It is checked against the ledger as it is now."""

from collections import defaultdict
from collections.abc import Iterator

from core.access import Member
from core.evidence.trust import Label
from core.language.composing import counted, quoted
from offboarding.package.content import Entry, Part
from offboarding.package.models import Revision
from offboarding.package.sources import Sources, open_items, open_questions
from offboarding.package.standing import Standing

CERTAIN = (Label.USER_SAID, Label.FILE_SAYS)
AGAIN = "Generate the package again."


def faults_of(revision: Revision) -> list[str]:
    entries, sources = revision.content.entries, Sources(revision.handover)
    faults = [*_lost_unknowns(revision, sources), *_lost_contradictions(entries, sources), *_unearned_labels(entries)]
    standing = Standing(Member.system(revision.handover.workspace), entries)
    if withdrawn := sum(not standing.may_show(entry) for entry in entries):
        faults.append(f"An answer behind {counted(withdrawn, 'statement')} was withdrawn. {AGAIN}")
    return list(dict.fromkeys(faults))


def _lost_unknowns(revision: Revision, sources: Sources) -> Iterator[str]:
    """A question raised after the revision was written is news, and one may have gone with the words that raised it."""
    by_gap: dict[str, list[Entry]] = defaultdict(list)
    for entry in revision.content.entries:
        by_gap[entry.gap].append(entry)
    questions = open_questions(revision.handover).filter(created_at__lte=revision.generated_at)
    for question in (question for question in questions if sources.is_untouched(question.evidence)):
        entries = by_gap[f"question-{question.pk}"]
        if fault := _fault(entries, certain=not any(entry.is_unknown for entry in entries) and _any_certain(entries)):
            yield f"{quoted(question.subject or question.text, most=80)} {fault}. {AGAIN}"
    for item in (item for item in open_items(revision.handover) if sources.is_untouched(item.evidence)):
        entries = by_gap[f"item-{item.pk}"] or by_gap[f"question-{item.question_id}"]
        if fault := _fault(entries, certain=_any_certain(by_gap[f"item-{item.pk}"])):
            yield f"{quoted(item.key, most=80)} {fault}. {AGAIN}"


def _any_certain(entries: list[Entry]) -> bool:
    return any(entry.label in CERTAIN for entry in entries)


def _fault(entries: list[Entry], *, certain: bool) -> str:
    if certain:
        return "is still unknown, but the package states it as certain"
    places = {entry.part == Part.UNKNOWNS for entry in entries if entry.is_unknown}
    if places == {True, False}:
        return ""
    missing = (
        "leaves it out" if not places else "does not list it " + ("under its topic" if True in places else "as a risk")
    )
    return f"is still unknown, but the package {missing}"


def _lost_contradictions(entries: list[Entry], sources: Sources) -> Iterator[str]:
    printed = {entry.gap: entry.text for entry in entries if entry.part == Part.CONTRADICTIONS}
    for row in (row for row in sources.contradictions if sources.is_untouched(row.sides)):
        text = printed.get(f"contradiction-{row.pk}")
        if row.reclassified_because not in (text or ""):
            yield f"The package does not give the reason for reclassifying {quoted(row.subject, most=80)}. {AGAIN}"
        elif row.is_unresolved and text is None:
            yield f"The package leaves out the contradiction about {quoted(row.subject, most=80)}. {AGAIN}"


def _unearned_labels(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.label in CERTAIN and not entry.evidence:
            yield f"{quoted(entry.name, most=80)} is stated as certain, with no source."
        elif entry.label == Label.USER_SAID and not any(item.spoken for item in entry.evidence):
            yield f"{quoted(entry.name, most=80)} is labelled as said by a person, but cites nobody’s words."
