"""One poller in each web process reads new events and hands them to that process's sockets."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol
from uuid import UUID

from django.db import Error, connection

from core.live import bell
from core.models import Event, Stream

log = logging.getLogger(__name__)

POLL_SECONDS = 0.03
GATHER_SECONDS = 0.01
BATCH = 500


class Listener(Protocol):
    workspace_id: UUID
    position: int

    async def deliver(self, events: list[Event] | None) -> None:
        """Take the events, in order. None means that the workspace is gone."""

    async def start_again(self) -> None:
        """Close in a way that makes the page reconnect."""


class Poller:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self._task: asyncio.Task[None] | None = None
        self._due = asyncio.Event()
        self._bell: bell.Bell | None = None
        self._thread = ThreadPoolExecutor(1)  # Its own thread and connection, so that pages never hold it up.

    def add(self, listener: Listener) -> None:
        self.listeners.add(listener)
        if self._task is None or self._task.done() or self._task.get_loop() is not asyncio.get_running_loop():
            self._due = asyncio.Event()
            self._task = asyncio.create_task(self._poll())
        self._due.set()

    def _hear_the_bell(self) -> None:
        if self._task and not self._task.done():
            with suppress(RuntimeError):  # Its loop has closed.
                self._task.get_loop().call_soon_threadsafe(self._due.set)

    async def _poll(self) -> None:
        self._bell = self._bell or bell.Bell(bell.EVENTS, self._hear_the_bell)
        while self.listeners:
            self._due.clear()
            await self._pass_on_news()
            await asyncio.sleep(GATHER_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(bell.POLL_SECONDS if self._bell.works else POLL_SECONDS - GATHER_SECONDS):
                    await self._due.wait()
        # Not awaited: a socket that arrived meanwhile would find this task neither polling nor done.
        self._thread.submit(lambda: connection.close())

    async def _pass_on_news(self) -> None:
        listeners = list(self.listeners)
        positions: dict[UUID, int] = {}
        for listener in listeners:
            positions[listener.workspace_id] = min(listener.position, positions.get(listener.workspace_id, 2**63))
        news = await asyncio.get_running_loop().run_in_executor(self._thread, _read_news, positions)
        for listener in listeners:
            if listener.workspace_id in news and listener in self.listeners:
                await self._deliver(listener, news[listener.workspace_id])
        if any(len(events or []) == BATCH for events in news.values()):
            self._due.set()

    async def _deliver(self, listener: Listener, events: list[Event] | None) -> None:
        try:
            await listener.deliver(events)
        except Exception:  # One broken socket must not stop the others.
            log.exception("A socket of workspace %s failed", listener.workspace_id)
            self.listeners.discard(listener)
            with suppress(Exception):
                await listener.start_again()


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
