"""500 files uploaded to the real server: the most memory that all its processes hold, and how long a save waits."""

import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks import Figure
from tests.benchmarks.pipeline import folder
from tests.operations.deployment import temporary_deployment
from tests.operations.leaver import Leaver
from tests.operations.visitor import administrator


def run(arguments):
    files, most = folder(int(arguments[0]) if arguments else 500), 0
    longest_wait = 0
    with temporary_deployment(HANDOVER_ENCODERS="on") as deployment, ThreadPoolExecutor() as pool:
        deployment.handover("models").check_returncode()
        visitor = administrator(deployment.serve())
        started = time.perf_counter()
        uploading = pool.submit(Leaver(visitor, visitor.start_handover()).upload, files)
        while not uploading.done() or deployment.count("core_job WHERE status != 'failed'"):
            most = max(most, deployment.gigabytes())
            longest_wait = max(longest_wait, wait_to_write(deployment))
            time.sleep(0.5)
        seconds = time.perf_counter() - started
        uploading.result()
        assert deployment.rows("SELECT handler, error FROM core_job") == []
    work = f"{len(files)} files on the real server, on {deployment}"
    return [
        Figure(f"{work}: uploaded, analysed and indexed", seconds, "s"),
        Figure(f"{work}: all processes together", most, "GB", at_most=3),
        Figure(f"{work}: the longest wait for a save", longest_wait, "s"),
    ]


def wait_to_write(deployment):
    started = time.perf_counter()
    deployment.rows("UPDATE core_workerbeat SET queue = queue WHERE queue = '' RETURNING queue")
    return time.perf_counter() - started
