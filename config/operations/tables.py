"""A database's rows as lines of JSON, in a form that SQLite and PostgreSQL can both take back.

The models here come from the migrations that were applied, not from today's code. So a site can be backed up before
its upgrade has run, and an old backup is loaded into the tables that it came from and then migrated like any site.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

BATCH = 500
# These mean nothing to another site. Jobs are kept, so that unfinished work goes on.
LEFT_OUT = ("sessions.", "django_q.", "axes.", "core.event", "core.workerbeat", "core.requestcount", "core.submission")
# A backup travels, so it holds no key to a model service, and the site that it fills sends nothing until told to.
LEFT_OUT_FOR_SAFETY = ("credentials.savedconnection", "credentials.consent")

Migration = tuple[str, str]


def applied_migrations() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def current_models() -> list[type[models.Model]]:
    loader = MigrationLoader(connection)
    state = loader.project_state([key for key in loader.applied_migrations if key in loader.graph.nodes])
    return [
        model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]


def is_kept(model: type[models.Model]) -> bool:
    return not model._meta.label_lower.startswith(LEFT_OUT + LEFT_OUT_FOR_SAFETY)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees one moment, and no writer waits. `atomic` would take SQLite's write lock."""
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def dump(model: type[models.Model]) -> Iterator[bytes]:
    names = [field.attname for field in _fields(model)]
    for row in model._base_manager.order_by("pk").values(*names).iterator(BATCH):
        yield json.dumps(row, default=_as_text).encode() + b"\n"


def load(model: type[models.Model], lines: Iterable[bytes]) -> None:
    """In plain SQL, since saving a model would stamp it with today's date."""
    fields, quote = _fields(model), connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = ([_as_stored(field, row[field.attname]) for field in fields] for row in map(json.loads, lines))
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _fields(model: type[models.Model]) -> list[Any]:
    return [field for field in model._meta.local_fields if field.concrete and not getattr(field, "generated", False)]


def _as_text(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _as_stored(field: Any, value: Any) -> Any:
    if value is None and not field.null and isinstance(field, models.JSONField):
        return field.get_db_prep_value(None, connection)  # JSON's null, not SQL's.
    return None if value is None else field.get_db_prep_save(field.to_python(value), connection)
