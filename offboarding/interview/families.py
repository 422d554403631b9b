"""Findings of one kind in one file or sheet are a family: one response can settle them all."""

from collections import defaultdict
from collections.abc import Iterable

from core.readers.locators import parse_cells
from offboarding.findings import kinds
from offboarding.handovers.models import Handover
from qa.models import Origin, Question, Status

Family = tuple[str, ...]


def families_of(handover: Handover, questions: Iterable[Question]) -> dict[int, Family]:
    """Any other question is a family by itself: two sentences of a document, or two conflicts, are two matters."""
    questions = list(questions)
    names = [question.fingerprint for question in questions if question.origin in (Origin.PER_FILE, Origin.GLOBAL)]
    kind_of = dict(handover.workspace.findings.filter(fingerprint__in=names).values_list("fingerprint", "kind"))
    return {question.pk: _family(question, kind_of.get(question.fingerprint, "")) for question in questions}


def _family(question: Question, kind: str) -> Family:
    if not kind or not question.evidence or kinds.of(kind).is_inferred or question.need == "conflict":
        return (question.key,)
    cells = parse_cells(question.evidence[0]["locator"])
    return (kind, question.evidence[0]["file"], cells[0] if cells else "")


def unsettled(handover: Handover, *, like: Question) -> list[Question]:
    """The rest of its family that nobody has dealt with, on the list or set aside."""
    if not like.evidence:
        return []
    waiting = handover.workspace.questions.kept().filter(
        status__in=[Status.OPEN, Status.DEPRIORITIZED], need=like.need, documents__path=like.evidence[0]["file"]
    )
    others = list(waiting.exclude(status=Status.DEPRIORITIZED, edited=True).exclude(pk=like.pk).distinct())
    families = families_of(handover, [like, *others])
    return [other for other in others if families[other.pk] == families[like.pk]]


def together(handover: Handover, questions: list[Question]) -> list[Question]:
    """Each family where its first member stood."""
    families, grouped = families_of(handover, questions), defaultdict(list)
    for question in questions:
        grouped[families[question.pk]].append(question)
    return [question for family in grouped.values() for question in family]
