"""Finding work that a dead or wedged worker left behind."""

from datetime import timedelta

from django.utils import timezone

from core.jobs.queue import BULK, LIVE, wake
from core.jobs.runner import release
from core.models import Event, Job, WorkerBeat

SILENCE = timedelta(seconds=15)
EVENTS_KEPT = timedelta(days=1)
KEPT_STOPPING = "The worker stopped each time it tried this. It may need more memory than the server has."


def sweep() -> None:
    now = timezone.now()
    for row in Job.objects.filter(status=Job.Status.RUNNING, touched_at__lt=now - SILENCE):
        release(row, KEPT_STOPPING)
    for queue in (LIVE, BULK):
        if is_idle_with_work(queue):
            wake(queue)
    if (old := Event.objects.filter(created_at__lt=now - EVENTS_KEPT)).exists():
        old.delete()


def is_idle_with_work(queue: str) -> bool:
    jobs = Job.objects.filter(queue=queue)
    return jobs.filter(status=Job.Status.QUEUED).exists() and not jobs.filter(status=Job.Status.RUNNING).exists()


def beat(queue: str) -> None:
    WorkerBeat.objects.update_or_create(queue=queue, defaults={"seen_at": timezone.now()})


def workers_alive() -> bool:
    return WorkerBeat.objects.filter(seen_at__gt=timezone.now() - SILENCE).count() == len((LIVE, BULK))
