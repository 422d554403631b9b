"""Finding work that a dead or wedged worker left behind."""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from core.jobs.queue import BULK, LIVE, wake
from core.jobs.runner import release
from core.models import Event, Job, WorkerBeat

QUEUES = (LIVE, BULK)
SILENT_SWEEPS = 15
BEAT_LASTS = timedelta(seconds=45)  # A worker on a crowded machine can be late by more than a few beats.
EVENTS_KEPT = timedelta(days=1)
KEPT_STOPPING = "The worker stopped each time it tried this. It may need more memory than the server has."


class Sweeper:
    """Counts silence in its own sweeps, one a second, and not by the clock.

    A database outage, a long write lock, a laptop's sleep or another machine's wrong clock would otherwise all look
    like a dead worker, and a job would run twice at once.
    """

    def __init__(self) -> None:
        self._unchanged: Counter[tuple[int, datetime]] = Counter()

    def sweep(self) -> None:
        running = {(row.pk, row.touched_at): row for row in Job.objects.filter(status=Job.Status.RUNNING)}
        self._unchanged = Counter({heartbeat: self._unchanged[heartbeat] + 1 for heartbeat in running})
        for heartbeat, row in running.items():
            if self._unchanged[heartbeat] > SILENT_SWEEPS:
                release(row, KEPT_STOPPING)
        # A busy cluster takes a few of these calls and sits on them, so they are repeated until an idle one hears.
        for queue in Job.objects.filter(status=Job.Status.QUEUED).values_list("queue", flat=True).distinct():
            wake(queue)
        _forget_old_events()


def reclaim(worker: str, *, crashed: bool) -> None:
    """Take back at once the jobs of a cluster that is known to be gone."""
    for row in Job.objects.filter(status=Job.Status.RUNNING, worker=worker):
        release(row, KEPT_STOPPING if crashed else None)


def _forget_old_events() -> None:
    # A stream's last event stays, so that a page which has been away can still catch up with its number.
    old = Event.objects.filter(
        created_at__lt=timezone.now() - EVENTS_KEPT, sequence__lt=F("workspace__stream__sequence")
    )
    if old.exists():
        old.delete()


def is_idle_with_work(queue: str) -> bool:
    statuses = set(Job.objects.filter(queue=queue).values_list("status", flat=True).distinct())
    return Job.Status.QUEUED in statuses and Job.Status.RUNNING not in statuses


def beat(queues: list[str]) -> None:
    beats = [WorkerBeat(queue=queue, seen_at=timezone.now()) for queue in queues]
    WorkerBeat.objects.bulk_create(beats, update_conflicts=True, unique_fields=["queue"], update_fields=["seen_at"])


def workers_alive() -> bool:
    return WorkerBeat.objects.filter(seen_at__gt=timezone.now() - BEAT_LASTS).count() == len(QUEUES)
