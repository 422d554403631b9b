"""The one websocket: a workspace's events, for one of its members."""

import asyncio
import random
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http import HttpRequest

from core.access import Member, find_member
from core.live.events import INTERRUPTED
from core.live.poller import poller
from core.models import Event

REMOVED = 4403
START_AGAIN = 4012
RECHECK_SECONDS = 30


class WorkspaceConsumer(AsyncJsonWebsocketConsumer):
    workspace_id: UUID
    position: int
    member: Member | None = None
    _checking: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self.workspace_id = self.scope["url_route"]["kwargs"]["workspace_id"]
        if self._is_from_our_page():
            await self._check_access()
        if self.member is None:
            await self.close()
            return
        latest = self.member.workspace.stream.sequence
        after = parse_qs(self.scope["query_string"].decode()).get("after", [""])[0][:20]
        self.position = min(int(after), latest) if after.isdecimal() else latest
        await self.accept()
        poller.add(self)
        self._checking = asyncio.create_task(self._keep_checking_access())

    async def disconnect(self, code: int) -> None:
        poller.listeners.discard(self)
        if self._checking:
            self._checking.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any) -> None:
        """Pages send by HTTP, where a reply says that their text is safe."""

    async def deliver(self, events: list[Event] | None) -> None:
        fresh = [event for event in events or [] if event.sequence > self.position]
        kinds = {event.kind for event in fresh}
        if events is None or "members" in kinds:
            await self._check_access()
        if self.member is None:
            await self._leave(REMOVED)
        elif fresh:
            self.position = fresh[-1].sequence
            shown = [{"kind": event.kind, **event.payload} for event in fresh if _may_see(self.member, event)]
            await self.send_json({"position": self.position, "events": _without_stale_text(shown)})
            if INTERRUPTED in kinds:
                await self.start_again()

    async def start_again(self) -> None:
        """A page that reconnects fetches all its regions afresh."""
        await self._leave(START_AGAIN)

    async def _leave(self, code: int) -> None:
        poller.listeners.discard(self)
        await self.close(code)

    async def _keep_checking_access(self) -> None:
        """Catches what no event announces, such as signing out. Sockets take turns, and no delivery waits for this."""
        while self.member:
            await asyncio.sleep(RECHECK_SECONDS * random.uniform(0.5, 1))
            with suppress(Error):
                await self._check_access()
        await self._leave(REMOVED)

    async def _check_access(self) -> None:
        self.member = await database_sync_to_async(self._find_member)()

    def _find_member(self) -> Member | None:
        """From the session as it now stands, since it may have ended or its password may have changed."""
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        return find_member(get_user(request), self.workspace_id, request.session)

    def _is_from_our_page(self) -> bool:
        """The port counts too: another site on the same machine is another site."""
        headers = dict(self.scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1")
        return origin == settings.SITE_URL or (
            bool(origin) and urlsplit(origin).netloc.encode() == headers.get(b"host")
        )


def _may_see(member: Member, event: Event) -> bool:
    return event.only_for_id in (None, member.user and member.user.pk) and (member.is_team or not event.team_only)


def _without_stale_text(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each text event holds all the text so far. Sending only the last keeps a replay under the message limit."""
    last = {event["target"]: event for event in events if event["kind"] == "text"}
    return [event for event in events if event["kind"] != "text" or last[event["target"]] is event]
