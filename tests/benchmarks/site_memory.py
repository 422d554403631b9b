"""500 files uploaded to the real server: the most memory that all its processes hold, and how long a save waits."""

import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks import Figure, percentile
from tests.benchmarks.pipeline import folder
from tests.operations.deployment import temporary_deployment
from tests.operations.leaver import Leaver
from tests.operations.visitor import administrator


def run(arguments):
    files, most = folder(int(arguments[0]) if arguments else 500), 0
    saves = []
    with temporary_deployment(HANDOVER_ENCODERS="on") as deployment, ThreadPoolExecutor() as pool:
        deployment.handover("models").check_returncode()
        visitor = administrator(deployment.serve())
        workspace, started = visitor.start_handover(), time.perf_counter()
        uploading = pool.submit(Leaver(visitor, workspace).upload, files)
        while not uploading.done() or deployment.count("core_job WHERE status != 'failed'"):
            most = max(most, deployment.gigabytes())
            saves.append(time_to_save(visitor, workspace, len(saves)))
            time.sleep(0.5)
        seconds = time.perf_counter() - started
        uploading.result()
        assert deployment.rows("SELECT handler, error FROM core_job") == []
    work = f"{len(files)} files on the real server, on {deployment}"
    return [
        Figure(f"{work}: uploaded, analysed and indexed", seconds, "s"),
        Figure(f"{work}: all processes together", most, "GB", at_most=3),
        Figure(f"{work}: the longest of {len(saves)} saves", max(saves), "s", at_most=1),
        Figure(f"{work}: a save, at the median", percentile(saves, 0.5), "s"),
    ]


def time_to_save(visitor, workspace, number):
    """A change to the handover's details, from the request to its reply."""
    details = {"leaver_name": "Maya Okafor", "role_title": f"Analyst {number}", "last_day": "2099-01-01"}
    started = time.perf_counter()
    assert visitor.post(f"{workspace}settings/details/", details, htmx=False).is_redirect
    return time.perf_counter() - started
