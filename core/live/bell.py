"""A bell only tells pollers to look now, so losing it loses nothing.

It rings through Redis where there is one. Otherwise, on SQLite, every process shares the home folder, and each
listener has a named pipe there.
"""

import logging
import os
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from errno import ENXIO
from functools import cache
from typing import Any

from django.conf import settings
from django.db import connection

log = logging.getLogger(__name__)

EVENTS = "handover.events"
TIMEOUT_SECONDS = 1
RETRY_SECONDS = 5
POLL_SECONDS = 2  # For a poller whose bell works.
_quiet_until = 0.0


@cache
def client(url: str) -> Any:
    import redis

    return redis.Redis.from_url(url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS)


def ring(channel: str = EVENTS) -> None:
    if settings.REDIS_URL:
        _publish(channel)
        return
    for pipe in (settings.HOME / "bells").glob(f"{channel}-*"):
        try:
            with os.fdopen(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb", buffering=0) as end:
                end.write(b".")
        except OSError as error:
            if error.errno == ENXIO:  # Its listener has ended.
                pipe.unlink(missing_ok=True)


def _publish(channel: str) -> None:
    global _quiet_until
    from redis import RedisError

    try:
        if time.monotonic() >= _quiet_until:
            client(settings.REDIS_URL).publish(channel, "")
    except RedisError:
        _quiet_until = time.monotonic() + RETRY_SECONDS  # So that every write does not wait for it in turn.


class Bell:
    """Calls `on_ring` from a thread of its own, when any process rings and when the bell starts or stops working."""

    def __init__(self, channel: str, on_ring: Callable[[], None]) -> None:
        self.works, self._on_ring = False, on_ring
        if settings.REDIS_URL or connection.vendor == "sqlite":
            rings = _rings_in_redis if settings.REDIS_URL else _rings_in_a_pipe
            threading.Thread(target=self._listen, args=[rings(channel)], daemon=True).start()

    def _listen(self, rings: Iterator[bool]) -> None:
        for works in rings:
            if self.works and not works:
                log.warning("Redis cannot be reached. Pages stay live by polling the database")
            self.works = works
            self._on_ring()


def _rings_in_redis(channel: str) -> Iterator[bool]:
    from redis import RedisError

    while True:
        with suppress(RedisError, OSError), client(settings.REDIS_URL).pubsub() as subscription:
            subscription.subscribe(channel)
            while True:
                if subscription.get_message(timeout=RETRY_SECONDS):
                    yield True
        yield False
        time.sleep(RETRY_SECONDS)


def _rings_in_a_pipe(channel: str) -> Iterator[bool]:
    with suppress(OSError):  # Some file systems have no pipes.
        (folder := settings.HOME / "bells").mkdir(exist_ok=True)
        os.mkfifo(pipe := folder / secrets.token_hex(8))
        end = os.open(pipe, os.O_RDWR)  # Holding both ends, a read waits for the next ring.
        pipe.rename(folder / f"{channel}-{pipe.name}")
        yield True
        while os.read(end, 65536):
            yield True
