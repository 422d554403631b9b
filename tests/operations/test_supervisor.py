import signal
import time
from contextlib import suppress

import psutil
import pytest

from core.jobs.runner import MAX_ATTEMPTS
from core.jobs.sweeper import KEPT_STOPPING
from tests.operations.deployment import eventually, is_gone
from tests.operations.visitor import Visitor

pytestmark = pytest.mark.services


def test_ctrl_c_stops_every_process_and_puts_running_work_back(deploy, tmp_path):
    deployment = deploy()
    site = deployment.serve()
    deployment.call("errands.queue_work", diary=str(tmp_path / "diary"), seconds=3600)
    eventually(lambda: deployment.count("core_job WHERE status = 'running'"))
    processes = deployment.processes()
    site.process.send_signal(signal.SIGINT)
    assert site.process.wait(30) == 0
    eventually(lambda: all(map(is_gone, processes)))
    assert deployment.rows("SELECT status, attempts FROM core_job") == [("queued", 0)]


def test_killing_the_supervisor_leaves_nothing_behind_and_the_next_start_finishes_its_work(deploy, tmp_path):
    deployment = deploy()
    site = deployment.serve()
    deployment.call("errands.queue_work", diary=str(diary := tmp_path / "diary"), seconds=3)
    eventually(lambda: deployment.count("core_job WHERE status = 'running'"))
    processes = deployment.processes()
    site.process.kill()
    eventually(lambda: all(map(is_gone, processes)))
    site.stop()

    site.start()  # On the same port.
    assert Visitor(site.url).get("/health").json()["status"] == "ok"
    deployment.settle()
    assert len(diary.read_text().splitlines()) == 1


def test_killing_idle_workers_does_not_wedge_the_queue(deploy, tmp_path):
    deployment = deploy()
    deployment.serve()
    forked = eventually(lambda: len(found := deployment.processes("config.cluster")) == 8 and found)
    time.sleep(1)
    for process in [process for process in forked if process.parent() in forked]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    deployment.call("errands.queue_work", diary=str(diary := tmp_path / "diary"), seconds=0)
    deployment.settle()
    assert diary.exists()


def test_a_job_that_kills_its_worker_each_time_fails_alone(deploy, tmp_path):
    deployment = deploy()
    deployment.serve()
    deployment.call("errands.queue_work", diary=str(diary := tmp_path / "diary"), seconds=1, count=2, poisoned=True)
    deployment.settle()
    assert deployment.rows("SELECT attempts, error FROM core_job") == [(MAX_ATTEMPTS, KEPT_STOPPING)]
    assert sorted(line.split()[0] for line in diary.read_text().splitlines()) == ["0", "1"]


def test_a_port_that_is_taken_is_named(deploy):
    deployment = deploy()
    site = deployment.serve("--only", "web")
    assert Visitor(site.url).get("/health").json() == {"status": "degraded", "database": True, "workers": False}
    second = deployment.handover("serve", "--port", site.port)
    assert second.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{site.port}" in second.stderr
