"""Personal tokens, for the API and for MCP."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from core.credentials.models import Token
from core.errors import Problem

PREFIX = "handover_"  # So that a secret scanner, or a person, can tell what a stray one opens.
LIFETIMES = [(30, "30 days"), (90, "90 days"), (365, "A year")]


class BadToken(Problem):
    pass


def token_create(*, user: User, name: str, days: int, read_only: bool = False) -> str:
    """Gives the secret, which cannot be had again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    fields = {"secret_hash": _digest(secret), "read_only": read_only, "expires_at": timezone.now() + timedelta(days)}
    _, is_new = Token.objects.get_or_create(user=user, name=name, defaults=fields)
    if not is_new:
        raise Problem(f"You have a token called “{name}” already. Revoke it, or choose another name.")
    return secret


def token_presented(authorization: str) -> Token:
    """The working token in an Authorization header."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer" or not secret:
        raise BadToken("Send the header “Authorization: Bearer TOKEN”. Make a token on your account page.")
    tokens = Token.objects.filter(user__is_active=True).select_related("user")
    if (token := tokens.filter(secret_hash=_digest(secret.strip())).first()) is None:
        raise BadToken("That token is not known. It may have been revoked, or its account switched off.")
    if token.has_expired:
        raise BadToken("That token has expired. Make a new one on your account page.")
    if token.last_used_on != (today := timezone.localdate()):  # By the day, so that reading seldom waits on a writer.
        Token.objects.filter(pk=token.pk).update(last_used_on=today)
    return token


def _digest(secret: str) -> str:
    """A secret of 256 random bits needs no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
