"""The links by which an administrator lets somebody back in."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode


class _SignInTokens(PasswordResetTokenGenerator):
    key_salt = "handover.sign-in-link"

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        """Signing in is all that spends one, so its time counts to the microsecond."""
        return f"{super()._make_hash_value(user, timestamp)}{user.last_login and user.last_login.microsecond}"


def reset_link(user: User) -> str:
    """The path at which the user sets a new password or, on a site that has none, signs in once."""
    if not settings.PASSWORDS:
        return reverse("sign-in-link", args=[user.pk, _SignInTokens().make_token(user)])
    identity = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[identity, default_token_generator.make_token(user)])


def user_of_link(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if _SignInTokens().check_token(user, token) else None
