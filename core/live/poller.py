"""One poller in each web process reads new events and hands them to that process's sockets."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol
from uuid import UUID

from django.db import Error, connection

from core.models import Event, Stream

log = logging.getLogger(__name__)

POLL_SECONDS = 0.04
BATCH = 500


class Listener(Protocol):
    workspace_id: UUID
    position: int

    async def deliver(self, events: list[Event] | None) -> None:
        """Take the events, in order. None means that the workspace is gone."""


class Poller:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self._task: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)  # Its own thread and connection, so that pages never hold it up.

    def add(self, listener: Listener) -> None:
        self.listeners.add(listener)
        if self._task is None or self._task.done() or self._task.get_loop() is not asyncio.get_running_loop():
            self._task = asyncio.create_task(self._poll())

    async def _poll(self) -> None:
        loop = asyncio.get_running_loop()
        while self.listeners:
            listeners = list(self.listeners)
            positions: dict[UUID, int] = {}
            for listener in listeners:
                positions[listener.workspace_id] = min(listener.position, positions.get(listener.workspace_id, 2**63))
            news = await loop.run_in_executor(self._thread, _read_news, positions)
            for listener in listeners:
                if listener.workspace_id in news:
                    await self._deliver(listener, news[listener.workspace_id])
            await asyncio.sleep(POLL_SECONDS)
        await loop.run_in_executor(self._thread, lambda: connection.close())

    async def _deliver(self, listener: Listener, events: list[Event] | None) -> None:
        try:
            await listener.deliver(events)
        except Exception:  # One broken socket must not stop the others; its page will reconnect.
            log.exception("A socket of workspace %s failed", listener.workspace_id)
            self.listeners.discard(listener)


def _read_news(positions: dict[UUID, int]) -> dict[UUID, list[Event] | None]:
    try:
        latest = dict(Stream.objects.filter(pk__in=positions).values_list("pk", "sequence"))
        news: dict[UUID, list[Event] | None] = {gone: None for gone in positions if gone not in latest}
        for workspace_id, sequence in latest.items():
            if sequence > positions[workspace_id]:
                events = Event.objects.filter(workspace_id=workspace_id, sequence__gt=positions[workspace_id])
                news[workspace_id] = list(events.order_by("sequence")[:BATCH])
        return news
    except Error:
        connection.close()  # Nothing is lost: the next poll reads on from the same positions.
        return {}


poller = Poller()
