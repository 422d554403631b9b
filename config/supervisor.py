"""Keeping daphne and the django-q2 clusters alive, and stopping them together."""

import logging
import os
import secrets
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from django.db import Error, connection

from core.documents.pieces import abandoned_uploads_delete
from core.errors import Problem
from core.jobs import sweeper
from core.middleware import storage_trouble
from core.models import WorkerBeat
from core.search import encoders
from core.search.model_cache import EncodersUnavailableError

log = logging.getLogger(__name__)

TICK_SECONDS = 1
STALLED_TICKS = 30
GRACE_SECONDS = 2
# A child's input is a pipe that only the supervisor holds. However the supervisor ends, even by kill -9, the pipe
# closes and this shell kills the child's whole group, so nothing is left holding the port.
LIFELINE = 'exec 3<&0; (read -r _ <&3; kill -s KILL 0) & exec "$@" </dev/null 3<&-'
BETWEEN_REMINDERS_SECONDS = 3600


@dataclass
class Child:
    title: str
    arguments: list[str]
    queue: str = ""
    name: str = ""
    process: subprocess.Popen[bytes] | None = None
    idle_ticks: int = 0

    def start(self) -> None:
        self.kill()
        self.name, self.idle_ticks = secrets.token_hex(8), 0
        command = [sys.executable, "-P", "-m", *self.arguments, *([self.name] if self.queue else [])]
        self.process = subprocess.Popen(
            ["/bin/sh", "-c", LIFELINE, "handover-lifeline", *command],
            env={**os.environ, "Q_CLUSTER_NAME": self.queue} if self.queue else None,
            stdin=subprocess.PIPE,
            start_new_session=True,
        )

    def kill(self) -> None:
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()
            self.process = None

    @property
    def is_alive(self) -> bool:
        return self.process is not None and self.process.poll() is None


def web_server(host: str, port: int) -> Child:
    return Child("web server", ["daphne", "-v0", "-b", host, "-p", str(port), "config.asgi:application"])


def workers() -> list[Child]:
    return [Child(f"{queue} worker", ["config.cluster"], queue) for queue in sweeper.QUEUES]


class Supervisor:
    def __init__(self, web: Child | None, clusters: list[Child]) -> None:
        self.web = web
        self.clusters = clusters
        self.stopping = threading.Event()
        self._sweeper = sweeper.Sweeper()
        self._next_reminders = time.monotonic() + 60
        self._trouble = ""
        self._awaits_encoders = not encoders.available()

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: self.stopping.set())
        for child in filter(None, [self.web, *self.clusters]):
            child.start()
        threading.Thread(target=_fetch_encoders, daemon=True).start()
        self._look_after_jobs()
        return self

    def __exit__(self, *_: object) -> None:
        """Requests get a moment to finish. Jobs tolerate repeats, so they are simply put back."""
        for cluster in self.clusters:
            cluster.kill()
        if self.web and self.web.process:
            self.web.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.web.process.wait(GRACE_SECONDS)
            self.web.kill()
        with suppress(Error):
            for cluster in self.clusters:
                sweeper.reclaim(cluster.name, crashed=False)
                WorkerBeat.objects.filter(queue=cluster.queue).delete()  # Any other machine puts it back at once.

    def wait_for_port(self, host: str, port: int) -> None:
        while self.web and not self.stopping.wait(0.05):
            with suppress(OSError), socket.create_connection((host, port), timeout=1):
                return
            if not self.web.is_alive:
                raise Problem("The web server stopped as it started, for the reason above.")

    def watch(self) -> None:
        while not self.stopping.wait(TICK_SECONDS):
            if self.web and not self.web.is_alive:
                log.warning("The web server stopped, and will be started again")
                self.web.start()
            self._look_after_jobs()

    def _look_after_jobs(self) -> None:
        if not self.clusters:
            return
        try:
            for cluster in self.clusters:
                self._look_after(cluster)
            sweeper.beat([cluster.queue for cluster in self.clusters])
            self._sweeper.sweep()
            if time.monotonic() > self._next_reminders:
                from offboarding.transfer.services import remind  # Which loads the package's code.

                self._next_reminders = time.monotonic() + BETWEEN_REMINDERS_SECONDS
                remind()
                abandoned_uploads_delete()
            if self._awaits_encoders and encoders.available():  # However they came: here, or by `handover models`.
                from offboarding.analysis.jobs import catch_up_with_encoders  # Which loads the analysers.

                catch_up_with_encoders()
                self._awaits_encoders = False
            self._report("")
        except Exception as error:  # Nothing that goes wrong with a job may take the site down.
            self._report(storage_trouble(error) or type(error).__name__)
            connection.close()

    def _look_after(self, cluster: Child) -> None:
        cluster.idle_ticks = cluster.idle_ticks + 1 if sweeper.is_idle_with_work(cluster.queue) else 0
        if cluster.is_alive and cluster.idle_ticks < STALLED_TICKS:
            return
        log.warning("The %s %s, and will be started again", cluster.title, "stalled" if cluster.is_alive else "stopped")
        cluster.kill()
        sweeper.reclaim(cluster.name, crashed=True)
        cluster.start()

    def _report(self, trouble: str) -> None:
        """Once for each change, not once a second."""
        if trouble and trouble != self._trouble:
            log.exception("Jobs are waiting. %s", trouble)
        elif self._trouble and not trouble:
            log.warning("Jobs are running again")
        self._trouble = trouble


def _fetch_encoders() -> None:
    if encoders.status().state in ("ready", "off"):
        return
    try:
        encoders.download()
    except EncodersUnavailableError as error:
        log.warning("Going on with word matching alone. %s", str(error))
