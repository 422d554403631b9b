"""One zip archive that holds a whole site: `manifest.json`, `tables/` and `files/`."""

import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from config.operations import tables
from config.operations.schema import NEWER, pending_migrations, schema_lock, unknown_migrations
from core.durable import UNFINISHED
from core.errors import Problem
from core.jobs.sweeper import workers_alive

MANIFEST = "manifest.json"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValidationError, json.JSONDecodeError)


class Manifest(BaseModel):
    made_at: str
    migrations: list[tables.Migration]
    rows: dict[str, int] = {}
    files: int = 0
    missing_files: int = 0

    def __str__(self) -> str:
        counts = {
            "workspace": self.rows["core.workspace"],
            "account": self.rows["auth.user"],
            "stored file": self.files,
        }
        return ", ".join(f"{count:,} {name}{'' if count == 1 else 's'}" for name, count in counts.items())


def back_up(target: Path) -> Manifest:
    """The archive appears whole or not at all, and only its owner can read it."""
    if not tables.applied_migrations():
        raise Problem("There is no site here to back up. Set HANDOVER_HOME or DATABASE_URL as the site has them.")
    draft = target.with_name(f"{target.name}.{os.getpid()}{UNFINISHED}")
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                manifest = _write(archive)
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise Problem(f"The backup was not written to {target}: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)
    return manifest


def _write(archive: zipfile.ZipFile) -> Manifest:
    pending_migrations()  # Refuses a database whose tables this version does not know.
    with schema_lock(), tables.snapshot():
        manifest = Manifest(made_at=timezone.now().isoformat(), migrations=tables.applied_migrations())
        kept = {model._meta.label_lower: model for model in tables.current_models() if tables.is_kept(model)}
        for label, model in kept.items():
            with archive.open(f"tables/{label}.jsonl", "w", force_zip64=True) as member:
                manifest.rows[label] = sum(1 for line in tables.dump(model) if member.write(line))
        documents = kept["core.document"]._base_manager.exclude(state="withdrawn")
        originals = {f"{folder}/{name}" for folder, name in documents.values_list("workspace_id", "sha256")}
    # A file is stored before its row is committed, so whatever the snapshot names is there by now.
    for name in _stored_names(""):
        with (
            suppress(FileNotFoundError),
            default_storage.open(name) as stored,
            archive.open(f"files/{name}", "w", force_zip64=True) as member,
        ):
            shutil.copyfileobj(stored, member)
            originals.discard(name)
            manifest.files += 1
    manifest.missing_files = len(originals)
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _stored_names(folder: str) -> Iterator[str]:
    try:
        folders, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (f"{folder}{name}" for name in sorted(names) if not name.endswith(UNFINISHED))
    for inner in sorted(set(folders) - {"lost+found"}):
        yield from _stored_names(f"{folder}{inner}/")


def restore(source: Path) -> Manifest:
    """Rows go in last and in one transaction, so a restore that fails leaves a site that is still empty."""
    try:
        with zipfile.ZipFile(source) as archive, schema_lock():
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            _check_empty()
            _shape_tables(set(manifest.migrations), source)
            _restore_files(archive)
            _restore_rows(archive)
            call_command("migrate", verbosity=0)
    except DAMAGE:
        raise Problem(f"{source} is not a Handover backup, or is damaged. Nothing was restored.") from None
    except (DataError, IntegrityError) as error:
        raise Problem(f"The database refused the backup's rows: {str(error).splitlines()[0]}") from None
    return manifest


def _check_empty() -> None:
    present = connection.introspection.table_names()
    with connection.cursor() as cursor:
        for table in {"auth_user", "core_workspace"}.intersection(present):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise Problem("This site is not empty. Restore into a new HANDOVER_HOME, or into a new database.")
    if "core_workerbeat" in present and workers_alive():
        raise Problem("This site is running. Stop it, then restore.")


def _shape_tables(made_at: set[tables.Migration], source: Path) -> None:
    """Migrate, back and then forwards, to just where the backup was made."""
    executor = MigrationExecutor(connection)
    if unknown_migrations(executor.loader, made_at):
        raise Problem(f"{source} {NEWER}")
    applied = set(executor.loader.applied_migrations)
    undo, do = [], []
    for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True):
        key = (migration.app_label, migration.name)
        is_wanted = made_at.issuperset(migration.replaces or [key])
        if is_wanted and key not in applied:
            do.append((migration, False))
        elif key in applied and not is_wanted:
            undo.append((migration, True))
    for plan in filter(None, (undo[::-1], do)):
        MigrationExecutor(connection).migrate([], plan)


def _restore_files(archive: zipfile.ZipFile) -> None:
    for entry in archive.infolist():
        if entry.filename.startswith("files/") and not entry.is_dir():
            if ".." in entry.filename or "//" in entry.filename:
                raise zipfile.BadZipFile
            with archive.open(entry) as member:
                default_storage.save(entry.filename.removeprefix("files/"), File(member))


def _restore_rows(archive: zipfile.ZipFile) -> None:
    everything = tables.current_models()
    with transaction.atomic(), connection.cursor() as cursor:
        # Even an empty site has a few rows, such as its permissions.
        for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in everything]):
            cursor.execute(statement)
        for model in filter(tables.is_kept, everything):
            with archive.open(f"tables/{model._meta.label_lower}.jsonl") as lines:
                tables.load(model, lines)
        for statement in connection.ops.sequence_reset_sql(no_style(), everything):
            cursor.execute(statement)
