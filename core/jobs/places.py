"""Only a few jobs do work at once, however many are waiting on a model: SQLite takes one writer at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_this_thread = threading.local()


@contextmanager
def occupying(places: threading.Semaphore) -> Iterator[None]:
    """For a job's thread, once one of the places has been taken for it."""
    _this_thread.places = places
    try:
        yield
    finally:
        _this_thread.places = None
        places.release()


@contextmanager
def standing_aside() -> Iterator[None]:
    """Let another job work during a long wait. Never in a transaction. Outside a job it does nothing."""
    places, _this_thread.places = getattr(_this_thread, "places", None), None
    if places:
        places.release()
    try:
        yield
    finally:
        if places:
            places.acquire()
        _this_thread.places = places
