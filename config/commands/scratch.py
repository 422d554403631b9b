"""A site that lasts for one command: a temporary database and file store, sharing only the model cache.

Django cannot be imported before `scratch_site` has set it up, so a command imports services inside it:

    with scratch_site():
        from core.workspaces.services import workspace_create
        ...
        add_paths(member, options.paths)
        finish_jobs(member)
"""

import hashlib
import os
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from config.commands.paths import files_under
from core.errors import Problem
from core.language.composing import listed

if TYPE_CHECKING:
    from core.access import Member
    from core.models import Document

SITE_SETTINGS = ("DATABASE_URL", "REDIS_URL", "HANDOVER_FILES", "HANDOVER_S3_BUCKET", "HANDOVER_MAIL_URL")
MOST_RETRIES = 4
LIKELY_COPY = re.compile(r"\b(copy|old|backup|archive)\b|\(\d+\)", re.IGNORECASE)


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def scratch_site() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="handover-") as home:
        os.environ["HANDOVER_HOME"] = home
        for name in SITE_SETTINGS:
            os.environ.pop(name, None)
        import django

        django.setup()
        _create_database()
        _fetch_encoders()
        yield


def _create_database() -> None:
    """Migrating takes longer than many commands do, so an empty database is kept for each set of migrations."""
    import django
    from django.apps import apps
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection

    migrations = sorted(path for app in apps.get_app_configs() for path in Path(app.path).glob("migrations/*.py"))
    digest = hashlib.sha256(b"".join([django.__version__.encode(), *(path.read_bytes() for path in migrations)]))
    empty = settings.MODEL_CACHE / "databases" / f"{digest.hexdigest()[:16]}.sqlite3"
    database = connection.settings_dict["NAME"]
    connection.settings_dict["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    if empty.exists():
        shutil.copyfile(empty, database)
        return
    call_command("migrate", verbosity=0)
    connection.close()
    with suppress(OSError):  # The cache may be read-only.
        empty.parent.mkdir(parents=True, exist_ok=True)
        Path(shutil.copyfile(database, empty.with_suffix(f".{os.getpid()}"))).replace(empty)


def _fetch_encoders() -> None:
    from core.search import encoders
    from core.search.model_cache import EncodersUnavailableError

    if encoders.status().state in ("ready", "off"):
        return
    progress("Downloading the local models, once only.")
    try:
        encoders.download(lambda percent: print(f"\r{percent:.0f}%", end="\r", file=sys.stderr, flush=True))
    except EncodersUnavailableError as error:
        progress(f"Going on with word matching alone. {error}")


def add_paths(member: "Member", paths: Iterable[str | Path]) -> "list[Document]":
    """Queue every file under the paths for reading. One that is refused is reported and does not stop the rest."""
    from core.documents.intake import check_size, document_add

    documents = []
    # Of identical files the first to arrive is the one cited, so likely copies go last.
    for name, path in sorted(files_under(paths), key=lambda file: bool(LIKELY_COPY.search(file[0]))):
        try:
            check_size(name, path.stat().st_size)
            documents.append(document_add(member=member, path=name, data=path))
        except Problem as problem:
            progress(str(problem))
        except OSError as error:
            progress(f"{name}: {error.strerror}")
    if not any(documents):
        raise Problem("There is no file to read there.")
    return [document for document in documents if document]


def finish_jobs(member: "Member", wants_retry: Callable[[str], bool] | None = None) -> None:
    """Do all the queued work. A failed step stops the command; a file that cannot be read is only reported."""
    from django.conf import settings

    from core.documents.intake import read_document
    from core.jobs import drain, retry
    from core.models import Job

    unread = list(member.workspace.documents.filter(stage="waiting").values_list("pk", flat=True))
    failures = member.workspace.jobs.filter(status=Job.Status.FAILED).exclude(handler=read_document.name)
    for retries in count():
        drain(threads=settings.JOB_THREADS, strict=settings.DEBUG)
        failed = list(failures.order_by("pk"))
        if not failed or not (wants_retry(failed[0].error) if wants_retry else _may_shorten(failed[0].error, retries)):
            break
        for row in failed:
            retry(row)
    noted = defaultdict(list)
    for path, notes in member.workspace.documents.filter(pk__in=unread).exclude(notes=[]).values_list("path", "notes"):
        noted[" ".join(notes)].append(path)
    for note, paths in noted.items():
        progress(f"{listed(paths)}: {note}")
    if failed:
        raise Problem(failed[0].error)


def _may_shorten(error: str, retries: int) -> bool:
    """With nobody to ask, only a cut-off reply is tried again: running the command afresh would not shorten it."""
    from core.llm import Cause

    if error != Cause.TRUNCATED.value or retries >= MOST_RETRIES:
        return False
    progress("The model’s reply was cut off. Asking for a shorter one.")
    return True
