"""Which language model the site uses. The environment decides, or else what an administrator saved.

The saved row is read afresh each time, which is how every process follows a change without a restart.
"""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction

from core.credentials.encryption import decrypt, encrypt
from core.credentials.models import Consent, SavedConnection

# What is saved as it stands, and the setting that holds the same.
SETTINGS = {
    "base_url": "MODEL_BASE_URL",
    "analysis_model": "ANALYSIS_MODEL",
    "quick_model": "QUICK_MODEL",
    "context_tokens": "CONTEXT_TOKENS",
    "concurrency": "MODEL_CONCURRENCY",
}


@dataclass(frozen=True, kw_only=True)
class Connection:
    engine: str
    key: str = field(repr=False)
    base_url: str
    analysis_model: str
    quick_model: str
    context_tokens: int
    concurrency: int
    saved_as: int = 0
    is_on_trial: bool = False  # Somebody is watching a page, so a failure is reported soon and not retried.


def site_connection() -> Connection:
    saved = None if settings.ENGINE_IS_FIXED else SavedConnection.objects.first()
    return _from_row(saved) if saved else connection_in_the_environment()


def agreed_connection(workspace_id: UUID) -> Connection | None:
    """The saved connection, if the workspace may be sent to it."""
    saved = SavedConnection.objects.filter(consents__workspace=workspace_id, consents__is_given=True).first()
    return _from_row(saved) if saved else None


def connection_in_the_environment() -> Connection:
    key = settings.ANTHROPIC_API_KEY if settings.ENGINE == "anthropic" else settings.MODEL_API_KEY
    return Connection(engine=settings.ENGINE, key=key, **{name: getattr(settings, SETTINGS[name]) for name in SETTINGS})


def overrides(engine: str) -> dict[str, Any]:
    """The parts that the environment sets, even where it leaves the choice of engine open."""
    names = SETTINGS | ({"key": "MODEL_API_KEY"} if engine == "openai" else {})
    return {name: getattr(settings, each) for name, each in names.items() if each in settings.GIVEN_FOR_MODELS}


@transaction.atomic
def connection_save(connection: Connection) -> None:
    """Managers agreed to one destination, so their consent goes with the row if that changes."""
    SavedConnection.objects.exclude(engine=connection.engine, base_url=connection.base_url).delete()
    fields = {name: getattr(connection, name) for name in ("engine", *SETTINGS)}
    fields["encrypted_key"] = "" if "key" in overrides(connection.engine) else encrypt(connection.key)
    SavedConnection.objects.update_or_create(is_the_only_one=True, defaults=fields)


def consent_record(*, workspace_id: UUID, connection: Connection, is_given: bool) -> None:
    answer = {"connection_id": connection.saved_as, "is_given": is_given}
    Consent.objects.update_or_create(workspace_id=workspace_id, defaults=answer)


def _from_row(saved: SavedConnection) -> Connection:
    fields = {name: getattr(saved, name) for name in ("engine", *SETTINGS)}
    fields["key"] = decrypt(saved.encrypted_key)
    return Connection(saved_as=saved.pk, **fields | overrides(saved.engine))
