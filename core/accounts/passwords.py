"""The switch that turns passwords off, and signing in without one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest


def require_passwords() -> None:
    if not settings.PASSWORDS:
        raise PermissionDenied(f"This site does not use passwords. Sign in with {settings.OIDC_NAME}.")


def password_view(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Any:
        require_passwords()
        return view(request, **arguments)

    return guarded


class PasswordSwitch:
    """An authentication backend that stands before Django's, so that no form anywhere can accept a password."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> None:
        require_passwords()


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
