"""Two web processes and two pairs of workers on one database."""

import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
import redis

from core.live.bell import EVENTS
from core.middleware import NO_DATABASE
from tests.folders import lab
from tests.operations.deployment import REDIS, administer, eventually
from tests.operations.visitor import Visitor, administrator, events

pytestmark = pytest.mark.services


def counted(listening, count):
    return [event["number"] for event in islice((e for e in events(listening) if e["kind"] == "counted"), count)]


def test_two_that_start_at_once_share_people_files_events_and_work(deploy, database, tmp_path):
    deployment = deploy(database)
    first, second = deployment.serve_twice()
    here = administrator(first, second)
    there = here.at(second.url)
    workspace = here.start_handover()

    with here.listen(workspace) as one, there.listen(workspace) as other:
        deployment.call("errands.announce_numbers", workspace=workspace, count=200, threads=8)
        heard = counted(one, 200)
        assert sorted(heard) == list(range(200))
        assert counted(other, 200) == heard
    with there.listen(workspace, after=0) as late:
        assert counted(late, 200) == heard

    files = lab.files()
    with ThreadPoolExecutor(4) as pool:  # Each file goes to both at once.
        sent = [pool.submit(who.upload, workspace, *file) for file in files.items() for who in (here, there)]
    assert {upload.result().status_code for upload in sent} == {200}
    deployment.settle()
    assert deployment.rows("SELECT handler, error FROM core_job") == []
    assert deployment.count("core_document WHERE container_id IS NULL") == len(files)
    assert deployment.count("qa_question") > 5
    document, path = deployment.rows("SELECT id, path FROM core_document ORDER BY id")[0]
    assert there.get(f"{workspace}documents/{document}/download/").content == files[path]

    deployment.call("errands.queue_work", diary=str(diary := tmp_path / "diary"), seconds=1, count=24)
    deployment.settle()
    numbers, workers = zip(*(line.split() for line in diary.read_text().splitlines()), strict=True)
    assert sorted(map(int, numbers)) == list(range(24))
    assert len(set(workers)) == 2


@pytest.mark.parametrize("database", ["postgresql"])
def test_a_crowd_of_requests_shares_a_few_connections(deploy, database):
    deployment = deploy(database, HANDOVER_WEB_CONNECTIONS="4")
    visitor = administrator(deployment.serve("--only", "web"))
    connections = "pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    with ThreadPoolExecutor(40) as pool:
        pages = [pool.submit(visitor.get, "/") for _ in range(120)]
        most = max(deployment.count(connections) for _ in range(20))
    assert {page.result().status_code for page in pages} == {200}
    assert most <= 4 + 1  # And the supervisor's.


@pytest.mark.parametrize("database", ["postgresql"])
def test_events_ring_through_redis_and_still_arrive_when_it_drops_its_clients(deploy, database):
    deployment = deploy(database)
    visitor = administrator(deployment.serve("--only", "web"))
    workspace = visitor.start_handover()
    with redis.Redis.from_url(REDIS) as server, visitor.listen(workspace) as listening:
        eventually(lambda: server.pubsub_numsub(EVENTS)[0][1])
        with server.pubsub(ignore_subscribe_messages=True) as subscription:
            subscription.subscribe(EVENTS)
            deployment.call("errands.announce_numbers", workspace=workspace, count=3)
            eventually(subscription.get_message)
        server.client_kill_filter(_type="pubsub")
        deployment.call("errands.announce_numbers", workspace=workspace, count=3)
        assert counted(listening, 6) == [0, 1, 2, 0, 1, 2]


def test_pages_stay_live_when_redis_is_down(deploy):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        deployment = deploy(REDIS_URL=f"redis://127.0.0.1:{deaf.getsockname()[1]}")
        visitor = administrator(deployment.serve("--only", "web"))
        workspace = visitor.start_handover()
        with visitor.listen(workspace) as listening:
            deployment.call("errands.announce_numbers", workspace=workspace, count=3)
            assert counted(listening, 3) == [0, 1, 2]
        assert "warning  Redis" in deployment.handover("doctor").stdout
        deployment.stop()


@pytest.mark.parametrize("database", ["postgresql"])
def test_a_lost_database_is_named_and_everything_goes_on_when_it_returns(deploy, database, tmp_path):
    deployment = deploy(database)
    visitor = administrator(deployment.serve())
    workspace = visitor.start_handover()
    deployment.call("errands.queue_work", diary=str(tmp_path / "diary"), seconds=2)
    name = deployment.database_name
    with visitor.listen(workspace) as listening:
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        administer(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
        with ThreadPoolExecutor() as pool:
            page, health = pool.submit(visitor.get, workspace), pool.submit(Visitor(visitor.url).get, "/health")
            doctor = pool.submit(deployment.handover, "doctor")
            upload = visitor.upload(workspace, "notes.txt", b"Ring the depot first.")
        assert (upload.status_code, upload.text) == (503, NO_DATABASE)
        assert NO_DATABASE in page.result().text
        assert (health.result().status_code, health.result().json()["database"]) == (503, False)
        assert "Check that PostgreSQL is running" in doctor.result().stdout

        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        eventually(lambda: visitor.upload(workspace, "notes.txt", b"Ring the depot first.").is_success)
        assert any(event["kind"] == "files" for event in events(listening))
    deployment.settle()
    assert deployment.rows("SELECT stage FROM core_document") == [("read",)]
    assert deployment.count("core_job") == 0
