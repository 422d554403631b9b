"""What the real server costs with nothing to do and one page open."""

import time

from tests.benchmarks import Figure
from tests.operations.deployment import temporary_deployment
from tests.operations.visitor import administrator

SETTLING_SECONDS, SECONDS = 15, 60
BETWEEN_STATUS_SECONDS = 5  # As a page asks.


def run(arguments):
    with temporary_deployment(HANDOVER_ENCODERS="on") as deployment:
        deployment.handover("models").check_returncode()
        visitor = administrator(deployment.serve())
        with visitor.listen(workspace := visitor.start_handover()):
            time.sleep(SETTLING_SECONDS)
            processes = deployment.processes()
            before, started = (sum(sum(each.cpu_times()[:4]) for each in processes)), time.monotonic()
            while time.monotonic() - started < SECONDS:
                visitor.get(f"{workspace}status/").raise_for_status()
                time.sleep(BETWEEN_STATUS_SECONDS)
            share = (sum(sum(each.cpu_times()[:4]) for each in processes) - before) / (time.monotonic() - started)
            megabytes = sum(each.memory_full_info().pss for each in processes) / 2**20
    work = f"Idle with one page open, on {deployment}"
    return [
        Figure(f"{work}: share of one core", 100 * share, "%", at_most=3),
        Figure(f"{work}: memory of {len(processes)} processes, models loaded", megabytes, "MB"),
    ]
