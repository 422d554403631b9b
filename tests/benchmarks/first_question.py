"""The example on the real server, with the local models: from its first upload to the first question on the page."""

import time
from statistics import median

from tests.benchmarks import Figure
from tests.operations.deployment import temporary_deployment
from tests.operations.leaver import EXAMPLE, Leaver
from tests.operations.visitor import administrator


def run(arguments):
    seconds = [once() for _ in range(3)]
    work = "The example on a new server: upload to first question from its files"
    return [Figure(f"{work}, median of 3", median(seconds), "s", at_most=15)]


def once():
    with temporary_deployment(HANDOVER_ENCODERS="on") as deployment:
        deployment.handover("models").check_returncode()
        visitor = administrator(deployment.serve())
        leaver = Leaver(visitor, visitor.start_handover())
        started = time.perf_counter()
        leaver.upload(EXAMPLE)
        # The interview can open sooner, with a question about the job. That would not time the analysis.
        deployment.await_analysis(leaver.workspace)
        leaver.start()
        assert leaver.next_prompt()
        return time.perf_counter() - started
