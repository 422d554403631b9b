"""Encrypting a secret that must be read back, under the site's secret key, which is not in the database."""

from base64 import urlsafe_b64encode
from typing import Any

from django.utils.crypto import salted_hmac


def encrypt(secret: str) -> str:
    return str(_cipher().encrypt(secret.encode()).decode()) if secret else ""


def decrypt(stored: str) -> str:
    """Empty if the site's secret key has changed since."""
    if not stored:
        return ""
    from cryptography.fernet import InvalidToken

    try:
        return str(_cipher().decrypt(stored).decode())
    except InvalidToken:
        return ""


def _cipher() -> Any:
    from cryptography.fernet import Fernet

    return Fernet(urlsafe_b64encode(salted_hmac("handover.stored-secrets", "", algorithm="sha256").digest()))
