"""SQLite's writers do not queue: one that finds it locked sleeps, and a busy worker overtakes it again and again.

So each waits for the lock inside a turnstile, which nobody else can pass meanwhile.
"""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from filelock import FileLock

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
PATIENCE_SECONDS, POLL_SECONDS = 5, 0.002


def install(connection: Any, **_: Any) -> None:
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.append(_in_turn)


def _in_turn(execute: Callable[..., Any], sql: str, parameters: Any, many: bool, context: dict[str, Any]) -> Any:
    database = context["connection"]
    if database.connection.in_transaction or not sql.startswith(WRITES):
        return execute(sql, parameters, many, context)
    with ExitStack() as turn:
        with suppress(OSError):  # A timeout too. It is only for fairness, and SQLite will report any real trouble.
            turnstile = FileLock(f"{database.settings_dict['NAME']}-turnstile")
            turn.enter_context(turnstile.acquire(PATIENCE_SECONDS, POLL_SECONDS))
        return execute(sql, parameters, many, context)
