"""Read files in a child process with caps on memory and time, so that no file can bring down its caller.

Children are kept warm, one for each caller that is reading at the same moment. They are plain subprocesses, because
task workers are daemonic and may not use `multiprocessing`.
"""

import atexit
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from core.readers.reading import check_size, out_of_memory, refusal
from core.readers.storage import frame, load, read_frame
from core.readers.types import MEGABYTE, Limits, Reading, UnreadableError

OUT_OF_MEMORY_EXIT = 3
# A process seldom hands memory back, so one that has read this much is replaced.
_RETIRE_AFTER_BYTES = 20 * MEGABYTE
_START = "import sys; sys.path[:] = sys.argv[2:]; from core.readers.child import serve; serve(int(sys.argv[1]))"


class _Child:
    def __init__(self, memory_mb: int) -> None:
        self.memory_mb = memory_mb
        self.bytes_read = 0
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-c", _START, str(memory_mb), str(Path(__file__).resolve().parents[2]), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # The child is given none of the server's keys.
            env={"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"},
        )

    def read(self, name: str, data: bytes, limits: Limits) -> bytes:
        assert self.process.stdin and self.process.stdout
        late = threading.Event()

        def give_up() -> None:
            late.set()
            self.process.kill()

        timer = threading.Timer(limits.seconds, give_up)
        timer.daemon = True
        timer.start()
        try:
            self.process.stdin.write(frame(json.dumps([name, limits.model_dump()]).encode()) + frame(data))
            self.process.stdin.flush()
            reply = read_frame(self.process.stdout)
        except (EOFError, OSError):
            raise UnreadableError(self._cause(late.is_set(), limits)) from None
        finally:
            timer.cancel()
        self.bytes_read += len(data) + len(reply)
        return reply

    def _cause(self, late: bool, limits: Limits) -> str:
        if late:
            return f"Reading it took longer than the {limits.seconds:g} seconds allowed. Split it into smaller files."
        if self.process.wait() == OUT_OF_MEMORY_EXIT:
            return out_of_memory(limits)
        return f"The reader stopped on it. It is damaged, or needs more than the {limits.memory_mb:,} MB allowed."

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError, ValueError):
            self.process.communicate()


_idle: list[_Child] = []


def read_isolated(name: str, data: bytes, limits: Limits | None = None) -> Reading:
    """The same as `read`. A file that passes a cap, or crashes its reader, comes back refused."""
    limits = limits or Limits()
    child = None
    try:
        check_size(len(data), limits)
        child = _take_child(limits.memory_mb)
        reading = load(child.read(name, data, limits))
        if child.bytes_read < _RETIRE_AFTER_BYTES and reading.notes != [out_of_memory(limits)]:
            _idle.append(child)
            child = None
    except UnreadableError as error:
        return refusal(Reading(name=name), str(error))
    finally:
        if child:
            child.stop()
    return reading


def _take_child(memory_mb: int) -> _Child:
    # Taking from a list is atomic, so threads need no lock.
    with suppress(IndexError):
        while child := _idle.pop():
            if child.memory_mb == memory_mb and child.process.poll() is None:
                return child
            child.stop()
    return _Child(memory_mb)


@atexit.register
def stop_idle_readers() -> None:
    while _idle:
        _idle.pop().stop()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)
