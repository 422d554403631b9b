"""Findings of one kind in one file or sheet are a family: one response can settle them all."""

from collections import defaultdict
from collections.abc import Iterable

from offboarding.findings.worth import Family, family_of
from offboarding.handovers.models import Handover
from qa.models import Origin, Question, Status


def families_of(handover: Handover, questions: Iterable[Question]) -> dict[int, Family]:
    """Any other question is a family by itself."""
    questions = list(questions)
    names = [question.fingerprint for question in questions if question.origin in (Origin.PER_FILE, Origin.GLOBAL)]
    kind_of = dict(handover.workspace.findings.filter(fingerprint__in=names).values_list("fingerprint", "kind"))
    return {question.pk: _family(question, kind_of.get(question.fingerprint, "")) for question in questions}


def _family(question: Question, kind: str) -> Family:
    first = question.evidence[0] if kind and question.evidence else None
    return (first and family_of(kind, first["file"], first["locator"])) or (question.key,)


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
