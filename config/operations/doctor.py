"""The checks behind `handover doctor`. Each says what it found and, if that is wrong, what to do."""

import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.mail import get_connection
from django.db import Error, connection
from django.db.models import Count

from config.operations.schema import pending_migrations
from core.accounts import provider
from core.credentials.connection import site_connection
from core.documents.storage import open_original
from core.durable import UNFINISHED
from core.errors import Problem
from core.jobs.sweeper import workers_alive
from core.live import bell
from core.llm import ModelError, check_context, check_engine
from core.models import Document, Job, State
from core.search import encoders
from core.search.model_cache import EncodersUnavailableError

OK, WARNING, FAULT = "ok", "warning", "FAULT"
GIGABYTE = 1024**3
LOW_DISK, FULL_DISK = 2 * GIGABYTE, GIGABYTE // 10
FILES_SAMPLED = 50
GET_MODELS = "Run `handover models`. With no internet, `handover models --help` says how to install from a folder."


@dataclass(frozen=True)
class Verdict:
    level: str
    finding: str
    remedy: str = ""


def examine() -> Iterator[tuple[str, Verdict]]:
    database = check_database()
    yield "Database", database
    checks: list[tuple[str, Callable[[], Verdict], object]] = [
        ("Workers", check_workers, database.level != FAULT),
        ("Files", check_files, database.level != FAULT),
        ("Disk", check_disk, True),
        ("Models", check_models, True),
        ("Engine", check_the_engine, settings.ENGINE_IS_FIXED or database.level != FAULT),
        ("Redis", check_redis, settings.REDIS_URL),
        ("Mail", check_mail, settings.MAIL_ENABLED),
        ("Sign-on", check_sign_on, settings.OIDC_ISSUER),
        ("Key", check_key, connection.vendor != "sqlite"),
    ]
    yield from ((name, check()) for name, check, applies in checks if applies)


def check_database() -> Verdict:
    is_sqlite = connection.vendor == "sqlite"
    described = f"{connection.display_name}, {connection.settings_dict['NAME']}"
    try:
        if pending := pending_migrations():
            remedy = "Start Handover, which applies them. If it is running, give this command the same settings."
            return Verdict(FAULT, f"{described}: {pending} migrations have not been applied.", remedy)
        return _check_sqlite(described) if is_sqlite else _check_postgresql(described)
    except Problem as problem:
        return Verdict(FAULT, str(problem))
    except Error as error:
        remedy = "Check that PostgreSQL is running, and that DATABASE_URL has its address, user and password."
        if is_sqlite:
            remedy = "Check that this user may write to that file and its folder. If it is damaged, restore a backup."
        return Verdict(FAULT, f"{described}: {_first_line(error)}", remedy)


def _check_sqlite(described: str) -> Verdict:
    if _ask("PRAGMA quick_check(1)") != "ok":
        return Verdict(FAULT, f"{described}: it is damaged.", "Restore a backup into a new HANDOVER_HOME.")
    return Verdict(OK, described)


def _check_postgresql(described: str) -> Verdict:
    used = int(_ask("SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL"))
    allowed = int(_ask("SHOW max_connections"))
    finding = f"{described}: {used} of {allowed} connections are in use."
    if used > 0.8 * allowed:
        return Verdict(WARNING, finding, "Raise max_connections, or lower HANDOVER_WEB_CONNECTIONS.")
    return Verdict(OK, finding)


def check_workers() -> Verdict:
    counts = dict(Job.objects.values_list("status").annotate(Count("pk")))
    jobs = ", ".join(f"{counts.get(status, 0):,} {status}" for status in Job.Status.values)
    if not workers_alive():
        remedy = (
            "Start them with `handover serve`, or `handover serve --only workers`. Their log says why they stopped."
        )
        return Verdict(FAULT, f"None is running. Jobs: {jobs}.", remedy)
    if counts.get(Job.Status.FAILED):
        return Verdict(WARNING, f"Running. Jobs: {jobs}.", "A failed job shows its cause, with Retry, on its own page.")
    return Verdict(OK, f"Running. Jobs: {jobs}.")


def check_files() -> Verdict:
    try:
        default_storage.delete(default_storage.save(f"{secrets.token_hex(8)}{UNFINISHED}", ContentFile(b"doctor")))
        latest = list(Document.objects.exclude(state=State.WITHDRAWN).order_by("-pk")[:FILES_SAMPLED])
        missing = sum(not _is_stored(document) for document in latest)
    except OSError as error:
        remedy = "Let this user write there, or set HANDOVER_FILES to a folder where it can."
        return Verdict(FAULT, f"{settings.MEDIA_ROOT}: {error.strerror}.", remedy)
    if missing:
        remedy = "Every machine needs the same shared folder in HANDOVER_FILES. If they are lost, restore a backup."
        return Verdict(FAULT, f"{settings.MEDIA_ROOT} lacks {missing} of the latest {len(latest)} uploads.", remedy)
    return Verdict(OK, str(settings.MEDIA_ROOT))


def _is_stored(document: Document) -> bool:
    try:
        open_original(document).close()
    except Problem:
        return False
    return True


def check_disk() -> Verdict:
    """Uploads pass through the temporary folder."""
    folders = [settings.HOME, Path(settings.MEDIA_ROOT), Path(tempfile.gettempdir())]
    fullest = min(filter(Path.exists, folders), key=lambda folder: shutil.disk_usage(folder).free)
    free = shutil.disk_usage(fullest).free
    finding = f"{free / GIGABYTE:,.1f} GB free in {fullest}."
    if free < LOW_DISK:
        remedy = "Free some space there, or delete old handovers. While it is full, nothing new can be saved."
        return Verdict(FAULT if free < FULL_DISK else WARNING, finding, remedy)
    return Verdict(OK, finding)


def check_models() -> Verdict:
    status = encoders.status()
    if status.state == "off":
        return Verdict(WARNING, "Switched off, so Handover matches by words alone.", "Unset HANDOVER_ENCODERS.")
    if status.state == "downloading":
        return Verdict(WARNING, f"Downloading: {status.percent}%.", "Wait. Until then Handover matches by words.")
    if status.state != "ready":
        return Verdict(WARNING, f"Not installed, so Handover matches by words alone. {status.cause}", GET_MODELS)
    try:
        encoders.warm_up()
    except EncodersUnavailableError as error:
        return Verdict(FAULT, str(error), GET_MODELS)
    return Verdict(OK, f"All three load from {settings.MODEL_CACHE}")


def check_the_engine() -> Verdict:
    model = site_connection()
    try:
        answered, cut = check_engine(model), check_context(model)
    except ModelError as error:
        if model.saved_as:
            return Verdict(FAULT, str(error), f"Correct it at {settings.SITE_URL}/model/, or disconnect it there.")
        key = "ANTHROPIC_API_KEY" if settings.ENGINE == "anthropic" else "HANDOVER_MODEL_API_KEY"
        names = f"{key}, HANDOVER_MODEL_BASE_URL, HANDOVER_ANALYSIS_MODEL and HANDOVER_QUICK_MODEL"
        return Verdict(FAULT, str(error), f"Check {names}, or set HANDOVER_ENGINE=local.")
    if cut:
        setting = "the context on the Language model page" if model.saved_as else "HANDOVER_CONTEXT_TOKENS"
        remedy = (
            f"Raise the server's context to {model.context_tokens:,} tokens (on Ollama, with "
            f"OLLAMA_CONTEXT_LENGTH), or lower {setting} to what it holds."
        )
        return Verdict(FAULT, cut, remedy)
    return Verdict(OK, answered)


def check_redis() -> Verdict:
    from redis import RedisError

    try:
        bell.client(settings.REDIS_URL).ping()
    except (RedisError, ValueError) as error:
        remedy = "Start Redis or correct REDIS_URL. Meanwhile pages stay live by polling the database."
        return Verdict(WARNING, _first_line(error), remedy)
    return Verdict(OK, "It answers.")


def check_mail() -> Verdict:
    try:
        with get_connection():
            return Verdict(OK, f"{settings.EMAIL_HOST} answers.")
    except OSError as error:
        return Verdict(FAULT, f"{settings.EMAIL_HOST}: {_first_line(error)}", "Correct HANDOVER_MAIL_URL, or unset it.")


def check_sign_on() -> Verdict:
    try:
        provider.discover()
    except Problem as problem:
        return Verdict(FAULT, str(problem), "Check HANDOVER_OIDC_ISSUER. It must be the provider's own issuer.")
    return Verdict(OK, f"{settings.OIDC_ISSUER} answers. It must allow the redirect to {provider.return_address()}")


def check_key() -> Verdict:
    stored = settings.HOME / "secret-key"
    if stored.exists() and stored.read_text().strip() == settings.SECRET_KEY:
        remedy = "That suits one machine. Give several the same HANDOVER_SECRET_KEY."
        return Verdict(WARNING, "This machine made its own secret key.", remedy)
    return Verdict(OK, "Set by HANDOVER_SECRET_KEY.")


def _ask(query: str) -> str:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return str(cursor.fetchone()[0])


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
