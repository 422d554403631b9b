"""Claiming and running jobs, on several threads so that one process can wait on several model calls."""

import logging
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from core.errors import Problem
from core.jobs.queue import BULK, LIVE, handler_of, wake
from core.live import announce
from core.middleware import storage_trouble
from core.models import Job, Workspace

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 5
HEARTBEAT_SECONDS = 2
SHIFT_SECONDS = 3600  # Well inside django-q2's timeout.
POLL_SECONDS = 0.05
LIVE_THREADS = 8
UNEXPECTED = "Something went wrong inside Handover ({}). Try again; if it repeats, the server's log has the place."


def work(queue: str) -> None:
    """The django-q2 task: run the queue's jobs until there are none."""
    _run_in_threads([queue], max(LIVE_THREADS, settings.JOB_THREADS) if queue == LIVE else settings.JOB_THREADS)
    if Job.objects.filter(queue=queue, status=Job.Status.QUEUED).exists():
        wake(queue)


def drain(*, threads: int = 1, strict: bool = False, queues: tuple[str, ...] = (LIVE, BULK)) -> None:
    """Run every waiting job here and now, for commands and tests. `strict` lets unexpected errors through."""
    if threads > 1:
        _run_in_threads(list(queues), threads)
    while row := claim(list(queues)):
        run(row, strict=strict)


def _run_in_threads(queues: list[str], threads: int) -> None:
    running: dict[Future[None], int] = {}
    started = beaten = time.monotonic()
    with ThreadPoolExecutor(threads) as pool:
        while True:
            try:
                while len(running) < threads and time.monotonic() - started < SHIFT_SECONDS and (row := claim(queues)):
                    running[pool.submit(_run_on_own_connection, row)] = row.pk
                if time.monotonic() - beaten > HEARTBEAT_SECONDS:
                    Job.objects.filter(pk__in=running.values(), status=Job.Status.RUNNING).update(
                        touched_at=timezone.now()
                    )
                    beaten = time.monotonic()
            except DatabaseError:
                log.exception("A worker lost the database")
                connection.close()
                time.sleep(1)
            if not running:
                return
            for finished in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                del running[finished]


def _run_on_own_connection(row: Job) -> None:
    try:
        run(row)
    except Exception:  # Its heartbeat stops, so the sweeper queues it again.
        log.exception("Job %s could not be closed", row.pk)
    finally:
        connection.close()


def claim(queues: list[str]) -> Job | None:
    busy = Job.objects.filter(status=Job.Status.RUNNING).values("key")
    waiting = Job.objects.filter(queue__in=queues, status=Job.Status.QUEUED).exclude(key__in=busy)
    for row in waiting.order_by("rank", "id")[:5]:
        try:
            with transaction.atomic():
                won = Job.objects.filter(pk=row.pk, status=Job.Status.QUEUED).update(
                    status=Job.Status.RUNNING, attempts=F("attempts") + 1, touched_at=timezone.now()
                )
        except IntegrityError:
            continue  # Its twin started elsewhere.
        if won:
            row.status, row.attempts = Job.Status.RUNNING, row.attempts + 1
            return row
    return None


def run(row: Job, *, strict: bool = False) -> None:
    try:
        handler_of(row).run(**row.arguments)
    except Problem as problem:
        fail(row, str(problem))
    except Exception as error:
        if row.workspace_id and not Workspace.objects.filter(pk=row.workspace_id).exists():
            return  # It was deleted under the job.
        if strict:
            raise
        log.exception("Job %s (%s) failed", row.pk, row.handler)
        if cause := storage_trouble(error):
            release(row, cause)
        else:
            fail(row, UNEXPECTED.format(type(error).__name__))
    else:
        with transaction.atomic():
            _held(row).delete()
            Job.objects.filter(key=row.key, status=Job.Status.FAILED).delete()
            _announce(row)


def release(row: Job, cause: str) -> None:
    """Give an interrupted job another attempt, unless it has had them all."""
    if row.attempts >= MAX_ATTEMPTS:
        fail(row, cause)
        return
    try:
        with transaction.atomic():
            _held(row).update(status=Job.Status.QUEUED, touched_at=timezone.now())
    except IntegrityError:
        _held(row).delete()  # Its twin is waiting and will do the work.


@transaction.atomic
def fail(row: Job, message: str) -> None:
    Job.objects.filter(key=row.key, status=Job.Status.FAILED).delete()
    if _held(row).update(status=Job.Status.FAILED, error=message):
        if on_failure := handler_of(row).on_failure:
            on_failure(message, **row.arguments)
        _announce(row)


def _held(row: Job) -> QuerySet[Job]:
    """The row, unless the sweeper has meanwhile given the job to another worker."""
    return Job.objects.filter(pk=row.pk, status=Job.Status.RUNNING, attempts=row.attempts)


def _announce(row: Job) -> None:
    if row.workspace_id:
        announce(row.workspace_id, "jobs")
