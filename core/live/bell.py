"""Redis, where there is one. It only tells pollers to look now, so losing it loses nothing."""

import asyncio
import logging
import time
from functools import cache
from typing import Any, Self

from django.conf import settings

log = logging.getLogger(__name__)

CHANNEL = "handover.events"
TIMEOUT_SECONDS = 1
RETRY_SECONDS = 5
_quiet_until = 0.0


@cache
def client(url: str) -> Any:
    import redis

    return redis.Redis.from_url(url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS)


def ring() -> None:
    global _quiet_until
    if not settings.REDIS_URL or time.monotonic() < _quiet_until:
        return
    from redis import RedisError

    try:
        client(settings.REDIS_URL).publish(CHANNEL, "")
    except RedisError:
        _quiet_until = time.monotonic() + RETRY_SECONDS  # So that every write does not wait for it in turn.


class Bell:
    """Sets `rung` whenever any process rings."""

    def __init__(self, rung: asyncio.Event) -> None:
        self.rung = rung
        self.works = False
        self._task: asyncio.Task[None] | None = None

    def __enter__(self) -> Self:
        if settings.REDIS_URL:
            self._task = asyncio.create_task(self._listen())
        return self

    def __exit__(self, *_: object) -> None:
        if self._task:
            self._task.cancel()

    async def _listen(self) -> None:
        from redis import RedisError
        from redis.asyncio import Redis

        while True:
            try:
                async with Redis.from_url(settings.REDIS_URL) as redis, redis.pubsub() as subscription:
                    await subscription.subscribe(CHANNEL)
                    while True:
                        if await subscription.get_message(timeout=RETRY_SECONDS):
                            self.works = True
                            self.rung.set()
            except (RedisError, OSError):
                if self.works:
                    log.warning("Redis cannot be reached. Pages stay live by polling the database")
                self.works = False
                self.rung.set()
                await asyncio.sleep(RETRY_SECONDS)
