"""The ORM broker of django-q2, which here sleeps until a bell says that there is work."""

import threading
from functools import cached_property
from typing import Any

from django_q.brokers.orm import ORM

from core.jobs.queue import channel_of
from core.live import bell


class Broker(ORM):  # type: ignore[misc]
    def dequeue(self) -> Any:
        own_bell, rung = self._listening
        rung.clear()
        tasks = super().dequeue()  # Finding none, it sleeps for the cluster's `poll`.
        if tasks is None and own_bell.works:
            rung.wait(bell.POLL_SECONDS)
        return tasks

    @cached_property
    def _listening(self) -> tuple[bell.Bell, threading.Event]:
        """Begun in the process that pulls tasks, since a thread does not survive a fork."""
        rung = threading.Event()
        return bell.Bell(channel_of(self.list_key), rung.set), rung
