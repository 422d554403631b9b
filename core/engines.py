"""Which engine does a workspace's judging. `config/engines.py` holds each one's steps."""

from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.utils.module_loading import import_string

from core.credentials.connection import site_connection
from core.models import Workspace


class Engine(NamedTuple):
    label: str
    calls_a_model: bool


# By the name that rows store.
ENGINES = {
    "local": Engine("the local engine", calls_a_model=False),
    "anthropic": Engine("Claude", calls_a_model=True),
    "openai": Engine("this site's model server", calls_a_model=True),
}


def calls_a_model(name: str) -> bool:
    return name in ENGINES and ENGINES[name].calls_a_model


def steps_of(workspace: Workspace) -> Any:
    """A `config.engines.Steps`, which cannot be named from below. The caller gives the step that it takes a type."""
    return import_string(settings.ENGINE_STEPS)(workspace.engine)


def job_threads() -> int:
    """Jobs mostly wait on a model, so with one there are as many threads as calls."""
    connection = site_connection()
    is_open = connection.saved_as and "JOB_THREADS" not in settings.GIVEN_FOR_MODELS
    return max(connection.concurrency, settings.JOB_THREADS) if is_open else int(settings.JOB_THREADS)


class OffersModelChoices(forms.BaseForm):
    """Leaves out the choices about a language model on a site that has none."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for name in () if calls_a_model(site_connection().engine) else ("local_only", "token_limit"):
            self.fields.pop(name, None)
