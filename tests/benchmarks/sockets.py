"""From an event's announcement in another process to its arrival at each of 200 sockets on the real server."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, suppress

from websockets.asyncio.client import connect

from tests.benchmarks import Figure, percentile
from tests.operations.deployment import temporary_deployment
from tests.operations.visitor import administrator

SOCKETS = 200
EVENTS = 200
PAUSE_SECONDS = 0.1


def run(arguments):
    with temporary_deployment() as deployment:
        visitor = administrator(deployment.serve())
        delays = asyncio.run(measure(deployment, visitor, visitor.start_handover()))
    work = f"An event to {SOCKETS} open sockets, 10 a second, on {deployment}"
    return [
        Figure(f"{work}: p50", 1000 * percentile(delays, 0.5), "ms"),
        Figure(f"{work}: p99", 1000 * percentile(delays, 0.99), "ms", at_most=150),
        Figure(f"{work}: lost", SOCKETS * EVENTS - len(delays), "events", at_most=0),
    ]


async def measure(deployment, visitor, workspace):
    async with AsyncExitStack() as stack:
        sockets = [
            await stack.enter_async_context(connect(visitor.socket_address(workspace), **visitor.socket_options))
            for _ in range(SOCKETS)
        ]
        sending = asyncio.to_thread(
            deployment.call, "errands.announce_numbers", workspace=workspace, count=EVENTS, pause=PAUSE_SECONDS
        )
        _, *heard = await asyncio.gather(sending, *map(listen, sockets))
    return [delay for delays in heard for delay in delays.values()]


async def listen(socket):
    delays = {}
    with suppress(TimeoutError):
        async with asyncio.timeout(EVENTS * PAUSE_SECONDS + 60):
            while len(delays) < EVENTS:
                for event in json.loads(await socket.recv())["events"]:
                    if event["kind"] == "counted":
                        delays[event["number"]] = time.time() - event["sent_at"]
    return delays
