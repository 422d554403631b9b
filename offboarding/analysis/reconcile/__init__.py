"""Reconciling: each question is kept with a priority, merged, answered by the files, or set aside."""

from django.conf import settings

from core.engines import steps_of
from offboarding.analysis.reconcile.interface import Backlog, Reconciler, Verdict
from offboarding.analysis.reconcile.rules import capped, with_sound_merges


def reconcile(backlog: Backlog, holes: int = 0) -> dict[str, Verdict]:
    """A verdict for every draft, by fingerprint. So many `holes` of the job map would like a place on the list."""
    reconciler: Reconciler = steps_of(backlog.workspace).reconcile
    verdicts = with_sound_merges(backlog, reconciler(backlog) if backlog.drafts else {})
    return capped(backlog.drafts, verdicts, settings.MAX_OPEN_QUESTIONS, holes)
