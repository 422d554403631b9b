"""A fixture that is slow to build is built once in each process. Later tests get a copy of its rows and files."""

import copy
import shutil
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.utils import timezone

from config.operations import tables

_taken = {}


class Snapshot(NamedTuple):
    made: object
    rows: dict
    files: Path


def built_once(name, build, tmp_path_factory):
    """Call it on an empty database. Each test changes only its own copy, and is rolled back as usual."""
    key = (name, timezone.localdate())
    if settings.ENCODERS or settings.ENGINE != "local":  # What is built would depend on the test.
        return build()
    if snapshot := _taken.get(key):
        for model, lines in snapshot.rows.items():
            tables.load(model, lines)
        shutil.copytree(snapshot.files, settings.MEDIA_ROOT, dirs_exist_ok=True)
        return copy.deepcopy(snapshot.made)
    made = build()
    ours = (
        m for m in apps.get_models(include_auto_created=True) if m._meta.app_label not in ("contenttypes", "django_q")
    )
    rows = {model: list(tables.dump(model)) for model in ours if model._meta.label != "auth.Permission"}
    files = shutil.copytree(settings.MEDIA_ROOT, tmp_path_factory.mktemp(name), dirs_exist_ok=True)
    _taken[key] = Snapshot(copy.deepcopy(made), rows, files)
    return made
