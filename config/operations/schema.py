"""Migrating, safely when several processes or machines start at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from core.errors import Problem

ADVISORY_LOCK = 0x68616E64
NEWER = "comes from a newer version of Handover than this one. Upgrade Handover first."


@contextmanager
def schema_lock() -> Iterator[None]:
    """Either kind of lock ends with the process that holds it."""
    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / "migrating.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


def unknown_migrations(loader: MigrationLoader, applied: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    replaced = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    return set(applied) - set(loader.disk_migrations) - replaced


def pending_migrations() -> int:
    executor = MigrationExecutor(connection)
    if unknown_migrations(executor.loader, executor.loader.applied_migrations):
        raise Problem(f"This database {NEWER}")
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    with schema_lock():
        if pending_migrations():
            call_command("migrate", verbosity=0)
