"""Keeping daphne and the django-q2 clusters alive, and stopping them together."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from django.db import Error, connection

from core import hooks
from core.errors import Problem
from core.jobs import BULK, LIVE, sweeper
from core.search import encoders
from core.search.model_cache import EncodersUnavailableError

log = logging.getLogger(__name__)

TICK_SECONDS = 1
STALL_SECONDS = 20
GRACE_SECONDS = 4


@dataclass
class Child:
    name: str
    arguments: list[str]
    queue: str = ""
    process: subprocess.Popen[bytes] | None = None
    moving_at: float = field(default_factory=time.monotonic)

    def start(self) -> None:
        self.signal(signal.SIGKILL)  # Whatever is left of the last one.
        environment = {**os.environ, "Q_CLUSTER_NAME": self.queue} if self.queue else None
        command = [sys.executable, "-P", "-m", *self.arguments]
        self.process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, start_new_session=True)
        self.moving_at = time.monotonic()

    def signal(self, number: int) -> None:
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, number)

    @property
    def is_alive(self) -> bool:
        return self.process is not None and self.process.poll() is None


def web_server(host: str, port: int) -> Child:
    return Child("web server", ["daphne", "-v0", "-b", host, "-p", str(port), "config.asgi:application"])


def workers() -> list[Child]:
    return [Child(f"{queue} workers", ["django", "qcluster"], queue) for queue in (BULK, LIVE)]


class Supervisor:
    def __init__(self, children: list[Child]) -> None:
        self.children = children
        self.stopping = threading.Event()

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: self.stopping.set())
        for child in self.children:
            child.start()
        if any(child.queue for child in self.children):
            threading.Thread(target=_fetch_encoders, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for child in self.children:
            if child.process:
                child.process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < deadline and any(child.is_alive for child in self.children):
            time.sleep(0.05)
        for child in self.children:
            child.signal(signal.SIGKILL)

    def wait_for_port(self, host: str, port: int) -> None:
        while not self.stopping.wait(0.05):
            with suppress(OSError), socket.create_connection((host, port), timeout=1):
                self._look_after_jobs()
                return
            if not self.children[0].is_alive:
                raise Problem("The web server stopped as it started, for the reason above.")

    def watch(self) -> None:
        while not self.stopping.wait(TICK_SECONDS):
            for child in self.children:
                if not child.is_alive:
                    log.warning("The %s stopped, and will be started again", child.name)
                    child.start()
            self._look_after_jobs()

    def _look_after_jobs(self) -> None:
        try:
            for child in (child for child in self.children if child.queue):
                sweeper.sweep()
                sweeper.beat(child.queue)
                if not sweeper.is_idle_with_work(child.queue):
                    child.moving_at = time.monotonic()
                elif time.monotonic() - child.moving_at > STALL_SECONDS:
                    # django-q2 replaces a worker that was killed while idle, but the new one never takes a task.
                    log.warning("The %s are taking no work, and will be started again", child.name)
                    child.start()
        except Error:
            log.warning("The database cannot be reached")
            connection.close()


def _fetch_encoders() -> None:
    if encoders.status().state in ("ready", "off"):
        return
    try:
        encoders.download()
        hooks.encoders_arrived.send(Supervisor)
    except EncodersUnavailableError as error:
        log.warning("Going on with word matching alone. %s", error)
    finally:
        connection.close()
