"""Taking words off the map: those of a removed file, and those that somebody has withdrawn."""

from collections.abc import Collection

from core.evidence.spoken import words_retitle
from core.evidence.trust import Label
from core.models import Passage
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.job.holes import map_changed
from offboarding.job.models import Detail, Row

UNNAMED = "Unnamed: its source is gone"


def erase_from_map(handover: Handover, passages: Collection[int]) -> None:
    """A row whose title goes is kept, unnamed, while it holds something that a person said."""
    hold(handover)
    details = Detail.objects.filter(row__handover=handover).values_list("pk", "evidence")
    cut = [pk for pk, evidence in details if any(item["passage"] in passages for item in evidence)]
    Detail.objects.filter(pk__in=cut).delete()
    rows = [row for row in handover.rows.all() if any(item["passage"] in passages for item in row.evidence)]
    for row in rows:
        is_title = row.evidence[0]["passage"] in passages
        row.evidence = [item for item in row.evidence if item["passage"] not in passages]
        said = row.details.exclude(source=Detail.Source.FILES)
        if is_title and not said.exists():
            row.delete()
        elif is_title:
            _unname(row, [item["passage"] for detail in said for item in detail.evidence])
        else:
            row.save(update_fields=["evidence"])
    if cut or rows:
        map_changed(handover)


def _unname(row: Row, said: list[int]) -> None:
    words_retitle(Passage.objects.filter(pk__in=said, origin=Passage.Origin.MAP), UNNAMED)
    row.title, row.label, row.fingerprint, row.section, row.evidence = UNNAMED, Label.UNKNOWN, "", [], []
    row.save()
