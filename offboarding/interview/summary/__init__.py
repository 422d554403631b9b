"""The interview by topic, not by time."""

from django.db import transaction

from core.engines import steps_of
from core.jobs import job
from core.search.hints import hints_replace
from offboarding import hooks
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.interview import record
from offboarding.interview.models import Summary, Theme, Turn
from offboarding.interview.summary.types import Writer


@job("summarise-interview", "Summarising the interview", rank=-20)
def summarise(handover_id: str) -> None:
    handover = Handover.objects.select_related("workspace").filter(workspace__pk=handover_id).first()
    # An answer still to be learnt from queues this job again.
    if handover is None or not handover.turns.exists() or handover.turns.filter(state=Turn.State.STORED).exists():
        return
    engine, items = handover.workspace.engine, list(handover.items.standing())
    write: Writer = steps_of(handover.workspace).summarise
    points = write(handover.workspace, items)
    themes = {theme: [claim.model_dump() for filed, claim in points if filed == theme] for theme in Theme}
    with transaction.atomic():
        hold(handover)
        if handover.items.filter(pk__in=[item.pk for item in items], withdrawn=True).exists():
            return
        Summary.objects.update_or_create(handover=handover, defaults={"themes": themes, "engine": engine})
        hints = [
            (f"{claim.topic} {claim.text}", [found.passage for found in claim.evidence])
            for _, claim in points
            if claim.evidence
        ]
        hints_replace(handover.workspace, "summary", hints)
        hooks.interview_summarised.send(Summary, handover=handover)
        record.tell_pages(handover)
