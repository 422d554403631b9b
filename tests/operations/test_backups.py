import json
import shutil
import stat
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.operations.deployment import Deployment
from tests.operations.leaver import Leaver
from tests.operations.visitor import Visitor

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """A backup of the finished example."""
    folder = tmp_path_factory.mktemp("backup")
    with Deployment(folder / "home") as deployment:
        deployment.handover("manage", "migrate")
        deployment.call("story.finished_example")
        assert "1 workspace, 1 account" in deployment.handover("backup", folder).stdout
    [archive] = folder.glob("handover-*.zip")
    return archive


def contents(archive):
    """Databases order the keys of stored JSON differently, so rows are compared as values."""
    with zipfile.ZipFile(archive) as opened:
        stored = {name: opened.read(name) for name in opened.namelist() if name != "manifest.json"}
    tables = {name: [*map(json.loads, data.splitlines())] for name, data in stored.items() if name.endswith(".jsonl")}
    return stored | tables


def altered(archive, target, changes):
    with zipfile.ZipFile(archive) as original, zipfile.ZipFile(target, "w") as copy:
        for name in original.namelist():
            copy.writestr(name, changes.get(name, bytes)(original.read(name)))
    return target


def test_every_row_and_file_comes_back_exactly_on_either_database(deploy, database, backup, tmp_path):
    deployment = deploy(database)
    restored = deployment.handover("restore", backup)
    assert restored.returncode == 0, restored.stderr
    deployment.handover("backup", again := tmp_path / "again.zip")
    assert contents(again) == contents(backup)
    assert stat.S_IMODE(again.stat().st_mode) == 0o600
    deployment.call("inspection.of_restored_example")

    twice = deployment.handover("restore", backup)
    assert (twice.returncode, "not empty" in twice.stderr) == (1, True)


def test_a_backup_of_a_busy_site_is_whole_and_its_unfinished_work_goes_on(deploy, database, backup, tmp_path):
    busy = deploy(database)
    busy.handover("restore", backup)
    visitor = Visitor(busy.serve().url).sign_in()
    leaver, finished = Leaver(visitor, visitor.start_handover()), threading.Event()

    def keep_uploading():
        for number in range(60):
            leaver.upload({f"note {number}.txt": b"Order %d crates on Mondays." % number})
            if finished.wait(0.1):
                return

    with ThreadPoolExecutor() as pool:
        uploading = pool.submit(keep_uploading)
        backed_up = busy.handover("backup", archive := tmp_path / "busy.zip")
        finished.set()
    uploading.result()
    assert backed_up.returncode == 0, backed_up.stderr
    busy.stop()

    restored = deploy("sqlite")
    restored.handover("manage", "migrate")  # As if it had been started once.
    assert restored.handover("restore", archive).returncode == 0
    Visitor(restored.serve().url).sign_in()
    restored.settle()
    assert restored.rows("SELECT DISTINCT stage FROM core_document WHERE path LIKE 'note %'") == [("read",)]
    assert restored.handover("doctor").returncode == 0
    restored.stop()  # Or its workers may take the jobs that the inspection means to run itself.
    restored.call("inspection.of_restored_example")


def test_a_bad_archive_is_refused_and_leaves_the_site_empty(deploy, backup, tmp_path):
    (cut := tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:5000])
    torn = {"tables/qa.question.jsonl": lambda rows: rows[:-20]}
    newer = {"manifest.json": lambda text: text.replace(b"0001_initial", b"9999_future", 1)}
    deployment = deploy()
    for archive, cause in (
        (tmp_path / "absent.zip", "No such file"),
        (cut, "damaged"),
        (altered(backup, tmp_path / "torn.zip", torn), "damaged"),
        (altered(backup, tmp_path / "newer.zip", newer), "newer version"),
    ):
        refused = deployment.handover("restore", archive)
        assert (refused.returncode, cause in refused.stderr, "Traceback" in refused.stderr) == (1, True, False)
    assert deployment.handover("restore", backup).returncode == 0


def test_a_backup_that_cannot_be_whole_says_so(deploy, backup, tmp_path):
    deployment = deploy()
    assert "no site here" in deployment.handover("backup", tmp_path).stderr
    deployment.handover("restore", backup)
    assert "was not written" in deployment.handover("backup", tmp_path / "absent" / "backup.zip").stderr
    shutil.rmtree(deployment.home / "files")
    partial = deployment.handover("backup", tmp_path)
    assert (partial.returncode, "HANDOVER_FILES" in partial.stderr) == (1, True)


def test_a_backup_from_before_an_upgrade_restores_into_a_site_that_has_had_it(deploy, database, backup, tmp_path):
    older = deploy()
    older.handover("restore", backup)
    older.handover("manage", "migrate", "django_q", "0017").check_returncode()
    older.handover("backup", archive := tmp_path / "older.zip").check_returncode()

    upgraded = deploy(database)
    upgraded.handover("manage", "migrate")
    restored = upgraded.handover("restore", archive)
    assert restored.returncode == 0, restored.stderr
    assert upgraded.handover("manage", "migrate", "--check").returncode == 0
    assert upgraded.count("qa_question") == older.count("qa_question") > 0
