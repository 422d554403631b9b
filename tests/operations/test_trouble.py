"""A full disk, a reader that crashes, and what reaches the log."""

import errno
import logging
import os

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from config.logs import ContentFreeFormatter
from core.documents.intake import document_add, document_retry
from core.jobs import drain, runner
from core.middleware import DISK_FULL, NO_DATABASE
from core.models import Document, Job
from core.readers import isolation
from tests.fixtures import client_for

CONTENT = "the salaries of the board"


def fill_the_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


def upload(cast, name="notes.txt"):
    file = SimpleUploadedFile("file", b"Ring the depot first.")
    return client_for(cast.leaver, htmx=True).post(cast.url("documents:upload"), {"file": file, "path": name})


def test_an_upload_to_a_full_disk_says_so_leaves_nothing_and_works_later(cast, monkeypatch, settings):
    with monkeypatch.context() as disk:
        fill_the_disk(disk)
        refused = upload(cast)
    assert (refused.status_code, refused.text) == (503, DISK_FULL)
    assert not Document.objects.exists()
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]
    assert upload(cast).status_code == 200


def test_a_failed_write_leaves_the_stored_file_as_it_was(monkeypatch):
    default_storage.save("kept", ContentFile(b"before"))
    fill_the_disk(monkeypatch)
    with pytest.raises(OSError, match="No space"):
        default_storage.save("kept", ContentFile(b"after"))
    with default_storage.open("kept") as stored:
        assert stored.read() == b"before"


@pytest.mark.django_db(transaction=True)
def test_a_full_database_says_so(cast):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be told that its disk is full.")
    client = client_for(cast.leaver, htmx=True)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # It stays at its present size.
    try:
        for number in range(20):
            file = SimpleUploadedFile("file", b"%d" % number)
            response = client.post(cast.url("documents:upload"), {"file": file, "path": f"{number:0500}.txt"})
            if response.status_code != 200:
                break
    finally:
        connection.close()
    assert (response.status_code, response.text) == (503, DISK_FULL)
    assert Document.objects.count() == number


def test_a_database_that_is_lost_before_the_view_is_named_too(cast, monkeypatch):
    def lose(_):
        raise OperationalError("connection refused")

    client = client_for(cast.leaver)
    client.raise_request_exception = False
    monkeypatch.setattr("django.contrib.sessions.backends.db.SessionStore.load", lose)
    response = client.get(cast.url("workspaces:people"))
    assert response.status_code == 503
    assert NO_DATABASE in response.text


def test_a_job_on_a_full_disk_fails_with_that_cause_and_can_be_retried(cast, monkeypatch):
    document = document_add(member=cast.leaver, path="notes.txt", data=b"Ring the depot first.")
    monkeypatch.setattr(runner, "STORAGE_PAUSE_SECONDS", 0)
    with monkeypatch.context() as disk:
        fill_the_disk(disk)
        drain()
    document.refresh_from_db()
    assert (document.stage, document.notes) == ("failed", [DISK_FULL])
    document_retry(document)
    drain(strict=True)
    assert document.passages.exists()
    assert not Job.objects.exists()


CRASH = """
import os
from core.readers import child
sound = child.read
child.read = lambda name, *rest: os.abort() if "cursed" in name else sound(name, *rest)
"""


def test_a_file_that_crashes_its_reader_each_time_fails_alone(cast, monkeypatch):
    preparing, _, serving = isolation._START.rpartition("; ")
    monkeypatch.setattr(isolation, "_START", preparing + CRASH + serving)
    isolation.stop_idle_readers()
    try:
        before, cursed, after = cast.add({"a.txt": "Ring the depot.", "cursed.txt": "Boom.", "z.txt": "Then the bank."})
        document_retry(cursed)
        drain(strict=True)
    finally:
        isolation.stop_idle_readers()
    cursed.refresh_from_db()
    assert (before.stage, cursed.stage, after.stage) == ("read", "failed", "read")
    assert "The reader stopped on it" in cursed.notes[0]
    assert not Job.objects.exists()


def logged(caplog):
    return "\n".join(map(ContentFreeFormatter().format, caplog.records))


def test_a_crashed_job_is_logged_by_its_ids_and_place_without_its_content(cast, monkeypatch, caplog):
    monkeypatch.setattr("core.readers.passages_of", lambda reading, **_: int(CONTENT))
    document_add(member=cast.leaver, path=f"{CONTENT}.txt", data=CONTENT.encode())
    drain()
    assert f"of workspace {cast.workspace.pk} failed" in logged(caplog)
    assert "reading.py" in logged(caplog)
    assert "ValueError" in logged(caplog)
    assert "salaries" not in logged(caplog)


def test_a_crashed_request_is_logged_by_its_route_without_its_token(db, client, monkeypatch, caplog):
    monkeypatch.setattr("core.workspaces.invitations.invitation_find", int)
    client.raise_request_exception = False
    token = "salaries"
    assert client.get(f"/join/{token}/").status_code == 500
    assert "A request to join failed" in logged(caplog)
    assert token not in logged(caplog)


def test_what_a_library_or_an_exception_says_stays_out_of_the_log(caplog):
    logging.getLogger("some.parser").error("Cannot parse %s", CONTENT)
    logging.getLogger("django.db").error("It failed: %s", ValueError(CONTENT))
    assert "some.parser" in logged(caplog)
    assert "It failed: ValueError" in logged(caplog)
    assert "salaries" not in logged(caplog)
