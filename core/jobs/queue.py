"""Declaring and queueing jobs. The job table is the truth; a django-q2 task only wakes a worker."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.live import bell
from core.models import Job, Workspace

BULK = "bulk"
LIVE = "live"  # For work that a person is waiting on.
SLOW = 200  # Jobs of this rank and above run one at a time, beside the others and in none of their places.


@dataclass(frozen=True)
class Handler:
    run: Callable[..., None]
    name: str
    label: str
    queue: str
    rank: int
    on_failure: Callable[..., None] | None


_handlers: dict[str, Handler] = {}


def job(
    name: str, label: str, *, queue: str = BULK, rank: int = 0, on_failure: Callable[..., None] | None = None
) -> Callable[[Callable[..., None]], Handler]:
    """Declare a job, in one of `settings.JOB_MODULES`. Rows store its name and arguments, so those never change.

    Lower ranks go first. `on_failure(message, **ids)` runs when the job has failed for good.
    """
    return lambda function: _handlers.setdefault(name, Handler(function, name, label, queue, rank, on_failure))


def handler_of(row: Job) -> Handler:
    """Modules are imported only as far as needed, since a command seldom runs every kind of job."""
    for module in settings.JOB_MODULES:
        if row.handler not in _handlers:
            import_module(module)
    return _handlers[row.handler]


def enqueue(handler: Handler, workspace: Workspace | None, **ids: Any) -> None:
    """Queue a job as part of the caller's transaction.

    The same job is never queued twice, and never runs twice at once. If it is running, it runs again afterwards.
    """
    arguments = json.loads(json.dumps(ids, default=str, sort_keys=True))
    key = hashlib.sha256(f"{handler.name} {arguments}".encode()).hexdigest()
    with transaction.atomic():
        Job.objects.filter(key=key, status=Job.Status.FAILED).delete()
        # The update locks a waiting twin until we commit, so it cannot run without seeing our changes.
        while not Job.objects.filter(key=key, status=Job.Status.QUEUED).update(attempts=0):
            try:
                with transaction.atomic():
                    Job.objects.create(
                        workspace=workspace,
                        handler=handler.name,
                        arguments=arguments,
                        key=key,
                        queue=handler.queue,
                        rank=handler.rank,
                        touched_at=timezone.now(),
                    )
                break
            except IntegrityError:
                continue  # Somebody else queued it just now.
    transaction.on_commit(lambda: wake(handler.queue), robust=True)  # Should this fail, the sweeper wakes one.


def retry(row: Job) -> None:
    enqueue(handler_of(row), row.workspace, **row.arguments)


def jobs_of(workspace: Workspace, *handlers: Handler) -> QuerySet[Job]:
    """The workspace's unfinished and failed jobs of these kinds."""
    return Job.objects.filter(workspace=workspace, handler__in=[handler.name for handler in handlers])


def wake(queue: str) -> None:
    from django_q.models import OrmQ
    from django_q.tasks import async_task

    if not OrmQ.objects.filter(key=queue, lock__lte=timezone.now()).exists():
        async_task("core.jobs.runner.work", queue, cluster=queue)
    bell.ring(channel_of(queue))


def channel_of(queue: str) -> str:
    return f"handover.jobs.{queue}"
