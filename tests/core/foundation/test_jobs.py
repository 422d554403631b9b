import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.db import transaction
from django.utils import timezone

from core.errors import Problem
from core.jobs import BULK, drain, enqueue, job, retry, runner, sweeper
from core.jobs.queue import handler_of
from core.models import Job

pytestmark = pytest.mark.django_db
seen = []


@pytest.fixture(autouse=True)
def _forget():
    seen.clear()


@job("note", "Noting")
def note(number):
    seen.append(number)


@job("refuse", "Refusing", on_failure=lambda message, number: seen.append(message))
def refuse(number):
    raise Problem("No, because.")


@job("crash", "Crashing")
def crash(number):
    raise KeyError("the contents of a cell")


def go_silent():
    watching = sweeper.Sweeper()
    for _ in range(sweeper.SILENT_SWEEPS + 1):
        watching.sweep()


def test_a_job_queued_twice_runs_once():
    enqueue(note, None, number=1)
    enqueue(note, None, number=1)
    enqueue(note, None, number=2)
    drain()
    assert seen == [1, 2]
    assert not Job.objects.exists()


def test_a_job_queued_while_it_runs_waits_and_runs_again():
    enqueue(note, None, number=1)
    first = runner.claim([BULK])
    enqueue(note, None, number=1)
    assert runner.claim([BULK]) is None
    runner.run(first)
    drain()
    assert seen == [1, 1]


def test_a_job_is_rolled_back_with_its_transaction():
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        enqueue(note, None, number=1)
        raise ZeroDivisionError
    assert not Job.objects.exists()


def test_a_failure_keeps_its_cause_stops_nothing_else_and_can_be_retried():
    enqueue(refuse, None, number=1)
    enqueue(note, None, number=2)
    drain()
    assert seen == ["No, because.", 2]
    retry(Job.objects.get(status="failed", error="No, because."))
    assert Job.objects.get().status == "queued"


def test_an_unexpected_error_shows_its_type_but_not_its_content():
    enqueue(crash, None, number=1)
    drain()
    assert "KeyError" in Job.objects.get().error
    assert "cell" not in Job.objects.get().error


def test_the_job_of_a_dead_worker_is_run_again_but_a_live_one_is_left_alone():
    enqueue(note, None, number=1)
    runner.claim([BULK])
    watching = sweeper.Sweeper()
    for second in range(3 * sweeper.SILENT_SWEEPS):
        Job.objects.update(touched_at=timezone.now() - timedelta(hours=1, seconds=second))  # Its clock is wrong.
        watching.sweep()
    assert Job.objects.get().status == "running"
    go_silent()
    drain()
    assert seen == [1]


def test_a_job_that_keeps_killing_its_worker_fails_after_bounded_attempts():
    enqueue(refuse, None, number=1)
    attempts = 0
    while runner.claim([BULK]):
        attempts += 1
        go_silent()
    assert attempts == runner.MAX_ATTEMPTS
    assert seen == [sweeper.KEPT_STOPPING]


def test_a_worker_that_was_given_up_on_cannot_close_the_job_under_its_successor():
    enqueue(refuse, None, number=1)
    first = runner.claim([BULK])
    go_silent()
    runner.claim([BULK])
    runner.run(first)
    assert Job.objects.get().status == "running"
    assert seen == []


def test_a_job_whose_code_is_gone_after_an_upgrade_fails_and_stops_nothing_else():
    enqueue(note, None, number=1)
    Job.objects.update(handler="an.older.version")
    enqueue(note, None, number=2)
    drain()
    assert Job.objects.get().status == "failed"
    assert seen == [2]


def test_a_job_stays_queued_when_no_worker_can_be_woken(monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr("core.jobs.queue.wake", lambda queue: 1 / 0)
    with django_capture_on_commit_callbacks(execute=True):
        enqueue(note, None, number=1)
    assert Job.objects.get().status == "queued"


def test_every_name_that_a_release_stored_is_still_a_job():
    stored = import_module("core.migrations.0003_job_names").NAMES.values()
    assert [handler_of(Job(handler=name)).name for name in stored] == list(stored)


def test_every_module_that_declares_a_job_is_listed(settings):
    root = settings.ASSETS
    sources = (path for app in ("core", "qa", "offboarding", "debate") for path in (root / app).rglob("*.py"))
    declaring = (path.relative_to(root) for path in sources if re.search(r"^@job\(", path.read_text(), re.MULTILINE))
    modules = {".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in declaring}
    assert modules - {"core.jobs"} == set(settings.JOB_MODULES)
