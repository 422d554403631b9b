"""Runs one of this room's slow functions in a process of its own, which ends with it and hands its memory back."""

import json
import os
import pkgutil
import signal
import subprocess
import sys
from typing import Any

from core.isolation import reply_from_child
from core.readers.child import cap_memory
from core.readers.types import UnreadableError

ADDRESS_SPACE_MB = 8192  # The models' runtimes reserve far more than they use.
GIVING_WAY = 19


def apart(
    function: str, *, seconds: float, is_awaited: bool = False, memory_mb: int = ADDRESS_SPACE_MB, **arguments: Any
) -> Any:
    """Arguments and result are JSON. Unless a person is waiting, it gets only the processor time that is left over."""
    request = {
        "function": function,
        "arguments": arguments,
        "seconds": seconds,
        "is_awaited": is_awaited,
        "memory_mb": memory_mb,
    }
    try:
        reply = reply_from_child(__name__, request, seconds)
    except subprocess.TimeoutExpired:
        raise UnreadableError(f"It took longer than the {seconds:,.0f} seconds allowed.") from None
    except subprocess.CalledProcessError:
        raise UnreadableError("The reader stopped on it. It is damaged, or the server ran out of memory.") from None
    if "refused" in reply:
        raise UnreadableError(reply["refused"])
    return reply["result"]


def serve() -> None:
    request = json.load(sys.stdin)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")  # Libraries may print.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    cap_memory(request["memory_mb"])
    signal.alarm(int(request["seconds"]) + 5)  # For when the parent, which keeps the time, has been killed.
    os.nice(0 if request["is_awaited"] else GIVING_WAY)
    function = pkgutil.resolve_name(f"{__package__}.{request['function']}")
    try:
        reply = {"result": function(**request["arguments"])}
    except UnreadableError as error:
        reply = {"refused": str(error)}
    with replies:
        json.dump(reply, replies)


def threads() -> int:
    """More than a few gain little, and would crowd out the site."""
    return min(os.cpu_count() or 1, 4)
