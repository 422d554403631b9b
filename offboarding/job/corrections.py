"""What a reviewer changes in the package is changed on the map too."""

from collections.abc import Sequence

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Label
from offboarding.job.details import read_from
from offboarding.job.models import Detail, Row


def row_retitle(row: Row, words: Evidence) -> None:
    row.title, row.label, row.state = words.quote.rstrip("."), Label.USER_SAID, Row.State.KEPT
    row.evidence = [words.model_dump(), *(each for each in row.evidence if not each["spoken"])]
    row.save()


def details_reword(details: Sequence[Detail], text: str, command: str, words: Evidence) -> None:
    """The first takes the new words and keeps its id. Its old evidence stays, so that it goes when that does."""
    first, *rest = details
    Detail.objects.filter(pk__in=[each.pk for each in rest]).update(is_struck=True)
    _take_from_the_files(first)
    evidence = proofs.dump(proofs.distinct([words, *proofs.load(first.evidence)]))
    changes = {"text": text, "command": command, "label": Label.USER_SAID, "evidence": evidence}
    Detail.objects.filter(pk=first.pk).update(**changes, **read_from(text, first.row, first.field))


def details_move(details: Sequence[Detail], row: Row) -> None:
    last = max((each.position for each in row.details.all()), default=0)
    for position, detail in enumerate(details, last + 1):
        _take_from_the_files(detail)
        Detail.objects.filter(pk=detail.pk).update(row=row, position=position)


def _take_from_the_files(detail: Detail) -> None:
    """A struck twin stays behind, so that the files do not draft it again."""
    if detail.source == Detail.Source.FILES:
        twin = Detail.objects.get(pk=detail.pk)
        twin.pk, twin.is_struck = None, True
        twin.save()
        Detail.objects.filter(pk=detail.pk).update(source=Detail.Source.MAP)
