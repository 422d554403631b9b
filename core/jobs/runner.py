"""Claiming and running jobs, on several threads so that one process can wait on several model calls."""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext

from django.conf import settings
from django.db import Error, IntegrityError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from core import hooks
from core.engines import job_threads
from core.errors import Problem, StartAgain
from core.jobs.places import occupying, standing_aside
from core.jobs.queue import BULK, LIVE, SLOW, handler_of, wake
from core.live.events import INTERRUPTED, announce
from core.middleware import storage_trouble
from core.models import Document, Job, State, Workspace

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 5
# After this many interruptions a job runs by itself, so that one which kills its worker takes no other down with it.
SUSPECT_AFTER = 3
HEARTBEAT_SECONDS = 2
SHIFT_SECONDS = 3600  # Well inside django-q2's timeout.
POLL_SECONDS = 0.05
STORAGE_PAUSE_SECONDS = 2
LIVE_THREADS = 8
UNEXPECTED = "Something went wrong inside Handover ({}). Try again; if it repeats, the server's log has the place."

worker_name = ""  # Set as a cluster starts, so that its supervisor can tell which jobs it held.


def work(queue: str) -> None:
    """The django-q2 task: run the queue's jobs until there are none."""
    try:
        _run_in_threads([queue], max(LIVE_THREADS, job_threads()) if queue == LIVE else job_threads())
        if Job.objects.filter(queue=queue, status=Job.Status.QUEUED).exists():
            wake(queue)
    except Exception:  # django-q2 would log and store its message, which may quote a file.
        log.exception("The %s worker failed", queue)


def drain(*, threads: int = 1, strict: bool = False, queues: tuple[str, ...] = (LIVE, BULK)) -> None:
    """Run every waiting job here and now, for commands and tests. `strict` lets unexpected errors through."""
    if threads > 1:
        _run_in_threads(list(queues), threads)
    while row := claim(list(queues)):
        run(row, strict=strict)


def _run_in_threads(queues: list[str], threads: int) -> None:
    running: dict[Future[None], Job] = {}
    places = threading.Semaphore(LIVE_THREADS if queues == [LIVE] else settings.JOBS_AT_WORK)
    started = beaten = time.monotonic()

    def next_job() -> Job | None:
        slow = sum(row.rank >= SLOW for row in running.values())
        is_on_shift = time.monotonic() - started < SHIFT_SECONDS
        if any(row.attempts > SUSPECT_AFTER for row in running.values()) or not (is_on_shift or slow):
            return None
        has_room = len(running) - slow < threads
        return _claim_with_a_place(queues, places, suspects=not running, slow=not slow) if has_room else None

    with ThreadPoolExecutor(threads + 1) as pool:
        while True:
            try:
                while row := next_job():
                    running[pool.submit(_run_on_own_connection, row, places)] = row
                if time.monotonic() - beaten > HEARTBEAT_SECONDS:
                    held = Job.objects.filter(pk__in=[row.pk for row in running.values()], status=Job.Status.RUNNING)
                    held.update(touched_at=timezone.now())
                    beaten = time.monotonic()
            except Error as error:
                log.warning("A worker cannot use the database (%s)", type(error).__name__)
                connection.close()
                time.sleep(1)
            if not running:
                return
            for finished in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                del running[finished]


def _claim_with_a_place(queues: list[str], places: threading.Semaphore, *, suspects: bool, slow: bool) -> Job | None:
    """A job that could not start yet stays queued, where it keeps its rank and another machine can take it."""
    if not places.acquire(blocking=False):
        return None
    row = None
    try:
        row = claim(queues, suspects=suspects, slow=slow)
    finally:
        if row is None:
            places.release()
    return row


def _run_on_own_connection(row: Job, places: threading.Semaphore) -> None:
    try:
        with occupying(places), standing_aside() if row.rank >= SLOW else nullcontext():
            run(row)
    except Exception:  # Its heartbeat stops, so the sweeper queues it again.
        log.exception("Job %s could not be closed", row.pk)
    finally:
        connection.close()


def claim(queues: list[str], *, suspects: bool = True, slow: bool = True) -> Job | None:
    busy = Job.objects.filter(status=Job.Status.RUNNING).values("key")
    waiting = Job.objects.filter(queue__in=queues, status=Job.Status.QUEUED).exclude(key__in=busy)
    if not suspects:
        waiting = waiting.filter(attempts__lt=SUSPECT_AFTER)
    if not slow:
        waiting = waiting.filter(rank__lt=SLOW)
    for row in waiting.order_by("rank", "id")[:5]:
        try:
            with transaction.atomic():
                won = Job.objects.filter(pk=row.pk, status=Job.Status.QUEUED, attempts=row.attempts).update(
                    status=Job.Status.RUNNING, attempts=F("attempts") + 1, worker=worker_name, touched_at=timezone.now()
                )
        except IntegrityError:
            continue  # Its twin started elsewhere.
        if won:
            row.status, row.attempts, row.worker = Job.Status.RUNNING, row.attempts + 1, worker_name
            return row
    return None


def run(row: Job, *, strict: bool = False) -> None:
    try:
        with _watching_for_removals(row):
            handler_of(row).run(**row.arguments)
    except StartAgain:
        release(row, None)
    except Problem as problem:
        fail(row, str(problem))
    except Exception as error:
        if row.workspace_id and not Workspace.objects.filter(pk=row.workspace_id).exists():
            return  # It was deleted under the job.
        if strict:
            raise
        log.exception("Job %s (%s) of workspace %s failed", row.pk, row.handler, row.workspace_id)
        if cause := storage_trouble(error):
            time.sleep(STORAGE_PAUSE_SECONDS)  # Or a passing fault would use up every attempt at once.
            release(row, cause)
        else:
            fail(row, UNEXPECTED.format(type(error).__name__))
    else:
        with transaction.atomic():
            _held(row).delete()
            Job.objects.filter(key=row.key, status=Job.Status.FAILED).delete()
            _announce(row)


@contextmanager
def _watching_for_removals(row: Job) -> Iterator[None]:
    """A job may write what it read from a file that was removed while it ran, or fail for want of that file."""
    removed = Document.objects.filter(workspace=row.workspace_id, state=State.WITHDRAWN)
    before = removed.count()
    try:
        yield
    except Problem as problem:
        if removed.count() > before:
            raise StartAgain(str(problem)) from problem
        raise
    finally:
        if removed.count() > before:
            hooks.removal_overtaken.send(Job, workspace=row.workspace)


def release(row: Job, cause: str | None) -> None:
    """Give an interrupted job another attempt, unless it has had them all. With no cause, this one is not counted."""
    if cause and row.attempts >= MAX_ATTEMPTS:
        fail(row, cause)
        return
    attempts = row.attempts if cause else row.attempts - 1
    try:
        with transaction.atomic():
            _held(row).update(status=Job.Status.QUEUED, attempts=attempts, touched_at=timezone.now())
    except IntegrityError:
        _held(row).delete()  # Its twin is waiting and will do the work.
    _announce(row, INTERRUPTED)


@transaction.atomic
def fail(row: Job, message: str) -> None:
    if _held(row).select_for_update().first() is None:
        return
    Job.objects.filter(key=row.key, status=Job.Status.FAILED).delete()
    _held(row).update(status=Job.Status.FAILED, error=message)
    _announce(row)
    try:
        with transaction.atomic():
            if on_failure := handler_of(row).on_failure:
                on_failure(message, **row.arguments)
    except Exception as error:  # The job must still end, or it would be swept up for ever.
        if storage_trouble(error):
            raise
        log.exception("The failure of job %s (%s) could not be recorded", row.pk, row.handler)


def _held(row: Job) -> QuerySet[Job]:
    """The row, unless the sweeper has meanwhile given the job to another worker."""
    return Job.objects.filter(pk=row.pk, status=Job.Status.RUNNING, attempts=row.attempts, worker=row.worker)


def _announce(row: Job, kind: str = "jobs") -> None:
    if row.workspace_id:
        announce(row.workspace_id, kind)
