"""Strict readers for environment variables: a typo stops the start, and says which variable holds it."""

import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, *, least: int = 1) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def choice(name: str, default: str, allowed: tuple[str, ...]) -> str:
    value = text(name, default).lower()
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")
    return value


def choices(name: str, default: str, allowed: tuple[str, ...]) -> list[str]:
    """A list with commas between, or the word "none"."""
    values = [value.strip() for value in text(name, default).lower().split(",") if value.strip() != "none"]
    if strays := [value for value in values if value not in allowed]:
        raise ImproperlyConfigured(f"{name} may list {', '.join(allowed)}, or be none. {strays[0]!r} is not known.")
    return values


def switch(name: str, default: bool) -> bool:
    yes, no = ("on", "true", "1"), ("off", "false", "0")
    return choice(name, "on" if default else "off", yes + no) in yes


def folder(name: str, default: Path) -> Path:
    return Path(text(name, str(default))).expanduser().resolve()


def private_folder(name: str, default: Path) -> Path:
    """A folder that is made, for its owner alone, if it is not there."""
    path = folder(name, default)
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path} for data: {error.strerror}. Set {name}.") from None
    return path


def address(name: str, schemes: tuple[str, ...], example: str) -> str:
    """Empty if it is not set. An error never repeats the value, which may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        is_sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        is_sound = False
    if value and not is_sound:
        raise ImproperlyConfigured(f"{name} must look like {example}, with any special characters percent-encoded.")
    return value


def secure_address(name: str, example: str) -> str:
    """One that secrets are sent to, so it must be https unless it is on this machine."""
    value = address(name, ("http", "https"), example)
    parts = urlsplit(value)
    if value and parts.scheme != "https" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        raise ImproperlyConfigured(f"{name} must be an https address, such as {example}.")
    return value


def time_zone(name: str, default: str) -> str:
    value = text(name, default)
    try:
        if value != default:
            ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(f"{name} must be a zone such as Europe/London, not {value!r}.") from None
    return value


def stored_secret(path: Path) -> str:
    """A key made on first use and kept, since it signs sessions and queued tasks."""
    try:
        if not path.exists():
            draft = path.with_suffix(f".{os.getpid()}")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(48))
            try:
                path.hardlink_to(draft)  # Of two processes that start together, the first one's key stands.
            except FileExistsError:
                pass
            finally:
                draft.unlink()
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path.parent} for data: {error.strerror}. Set HANDOVER_HOME.") from None
