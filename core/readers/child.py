"""The process that `read_isolated` reads in. It answers requests until its parent closes the pipe."""

import gc
import json
import os
import signal
import sys
from contextlib import suppress

from core.readers.isolation import OUT_OF_MEMORY_EXIT
from core.readers.reading import read
from core.readers.storage import dump, frame, read_frame
from core.readers.types import MEGABYTE, Limits


def serve(memory_mb: int) -> None:
    # Libraries may print, which must not end up among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    cap_memory(memory_mb)
    # A workbook is a great many small objects that all stay alive, and looking through them for cycles is wasted.
    gc.set_threshold(200_000)
    # Pages that never close their tags nest very deeply.
    sys.setrecursionlimit(6000)
    try:
        while True:
            name, settings = json.loads(read_frame(sys.stdin.buffer))
            limits = Limits(**settings)
            _end_after(int(limits.seconds) + 5)
            replies.write(frame(dump(read(name, read_frame(sys.stdin.buffer), limits))))
            replies.flush()
            _end_after(0)
    except EOFError:
        return
    except MemoryError:
        os._exit(OUT_OF_MEMORY_EXIT)


def cap_memory(memory_mb: int) -> None:
    # Windows has no such cap and macOS may refuse it. There, only the cap on time holds.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory_mb * MEGABYTE, memory_mb * MEGABYTE))


def _end_after(seconds: int) -> None:
    """The parent keeps the time. This is for when the parent has been killed."""
    if hasattr(signal, "alarm"):
        signal.alarm(seconds)
