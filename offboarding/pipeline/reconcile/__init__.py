"""Reconciling: each question is kept with a priority, merged, answered by the files, or set aside."""

from django.conf import settings

from offboarding.pipeline.reconcile.interface import Backlog, Reconciler, Verdict
from offboarding.pipeline.reconcile.local import local_verdicts
from offboarding.pipeline.reconcile.prompted import prompted_verdicts
from offboarding.pipeline.reconcile.rules import capped, with_sound_merges


def reconcile(backlog: Backlog, engine: str) -> dict[str, Verdict]:
    """A verdict for every draft, by fingerprint."""
    reconciler: Reconciler = local_verdicts if engine == "local" else prompted_verdicts
    verdicts = with_sound_merges(backlog, reconciler(backlog) if backlog.drafts else {})
    return capped(backlog.drafts, verdicts, settings.MAX_OPEN_QUESTIONS)
