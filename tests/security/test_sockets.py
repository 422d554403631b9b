"""The websocket, through the real ASGI application."""

import asyncio
import json
import uuid

import pytest
from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator

from config.asgi import application, sockets
from core.live import announce
from core.live.consumer import REMOVED
from core.live.poller import poller
from core.workspaces.services import member_remove, workspace_delete
from tests.fixtures import client_for

pytestmark = pytest.mark.django_db(transaction=True)
HOST = "127.0.0.1:8000"
PATIENCE = 20


def socket(workspace_id, who=None, origin=f"http://{HOST}"):
    headers = {"host": HOST, "origin": origin, "cookie": who and f"sessionid={client_for(who).session.session_key}"}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    return lambda: WebsocketCommunicator(application, f"/ws/w/{workspace_id}/", encoded)


@async_to_sync
async def heard(make_sockets, action=lambda: None):
    """For each socket: "refused", the code that it was closed with, or the kinds of event up to one called "last"."""
    opened = [make() for make in make_sockets]
    accepted = [(await each.connect(PATIENCE))[0] for each in opened]
    await database_sync_to_async(action)()
    results = [await _listen(each) if is_in else "refused" for each, is_in in zip(opened, accepted, strict=True)]
    for each in opened:
        await each.disconnect(timeout=PATIENCE)
    await asyncio.gather(*filter(None, [any(accepted) and poller._task]))
    return results


async def _listen(communicator):
    kinds = []
    while "last" not in kinds:
        message = await communicator.receive_output(PATIENCE)
        if message["type"] == "websocket.close":
            return message["code"], kinds
        kinds += [event["kind"] for event in json.loads(message["text"])["events"]]
    return kinds


def test_there_is_no_other_socket_than_the_one_tried_here():
    assert [str(route.pattern) for route in sockets] == ["ws/w/<uuid:workspace_id>/"]


def test_each_role_hears_only_what_is_meant_for_it_and_nobody_else_connects(cast):
    def tell():
        announce(cast.workspace, "team", team_only=True)
        announce(cast.workspace, "private", only_for=cast.leaver.user.pk)
        announce(cast.workspace, "last")

    people = [cast.manager, cast.leaver, cast.reviewer, cast.successor, cast.outsider, None]
    tried = [*(socket(cast.workspace.pk, who) for who in people), socket(uuid.uuid4(), cast.manager)]

    assert heard(tried, tell) == [
        ["team", "last"],
        ["team", "private", "last"],
        ["team", "last"],
        ["last"],
        *["refused"] * 3,
    ]


def test_a_page_of_another_origin_is_refused_even_with_a_members_cookie(cast):
    origins = ["http://elsewhere.example", "http://127.0.0.1:8001", f"http://{HOST}.elsewhere.example", "null", None]

    assert set(heard([socket(cast.workspace.pk, cast.manager, origin) for origin in origins])) == {"refused"}


def test_removing_a_member_closes_all_their_sockets_before_they_hear_any_more(cast):
    def remove():
        member_remove(member=cast.manager, membership=cast.workspace.memberships.get(role="reviewer"))
        announce(cast.workspace, "last")

    tried = [socket(cast.workspace.pk, who) for who in (cast.reviewer, cast.reviewer, cast.leaver)]

    assert heard(tried, remove) == [(REMOVED, []), (REMOVED, []), ["members", "last"]]
    assert heard(tried[:1]) == ["refused"]


def test_deleting_a_workspace_closes_its_sockets(cast):
    tried = [socket(cast.workspace.pk, cast.leaver)]

    assert heard(tried, lambda: workspace_delete(member=cast.manager)) == [(REMOVED, [])]
