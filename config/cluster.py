"""One django-q2 cluster, as the supervisor starts it. Q_CLUSTER_NAME names its queue; its argument names it."""

import os
import signal
import sys
import threading
import uuid
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.dispatch import receiver
from django.urls import get_resolver
from django_q.cluster import Sentinel  # Importing this sets Django up.
from django_q.signals import post_spawn

from core.jobs import BULK, runner
from core.search import encoders
from core.search.model_cache import EncodersUnavailableError

NICENESS = 5  # About a third of the usual share: enough to give way, without starving while it holds a lock.


class AllOrNothing(Sentinel):  # type: ignore[misc]
    def reincarnate(self, process: Any) -> None:
        """A process that was killed may hold a lock that its replacement would wait on for ever.

        So the whole cluster ends, and the supervisor takes back its jobs and starts another.
        """
        if process.exitcode == 0:
            super().reincarnate(process)
        else:
            os.killpg(0, signal.SIGKILL)


@receiver(post_spawn)
def _load_encoders_early(**_: Any) -> None:
    def load() -> None:
        with suppress(EncodersUnavailableError):  # The first job that needs them will say why.
            encoders.warm_up(to_answer=os.environ["Q_CLUSTER_NAME"] != BULK)

    threading.Thread(target=load, daemon=True).start()


def _give_way() -> None:
    """On a small machine, pages and interviews get the processor first."""
    os.nice(NICENESS)
    with suppress(OSError):  # Linux may share the processor between sessions, and weigh this one as a whole.
        Path("/proc/self/autogroup").write_text(str(NICENESS))


def main(name: str) -> None:
    runner.worker_name = name
    if os.environ["Q_CLUSTER_NAME"] == BULK:
        _give_way()
    for module in ("config.engines", *settings.JOB_MODULES):  # Before anyone is waiting.
        import_module(module)
    get_resolver().check()
    AllOrNothing(threading.Event(), threading.Event(), uuid.uuid4())


if __name__ == "__main__":
    main(sys.argv[1])
