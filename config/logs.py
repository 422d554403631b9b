"""Log lines that carry ids and places in the code, never what a file or a person said."""

import copy
import logging
import traceback
from typing import Any

from django.conf import settings

# Other libraries' messages may quote what they were parsing or sending, so only their place is shown.
TRUSTED = ("config", "core", "qa", "offboarding", "debate", "django", "django-q", "daphne", "axes")


class ContentFreeFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        if not settings.DEBUG:
            record = copy.copy(record)
            record.msg, record.args = _message(record)
            record.exc_text = None  # Another handler may have left the whole text there.
        return super().format(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """An exception's message often quotes its input, so only its type and its frames are kept."""
        if settings.DEBUG or ei[0] is None:
            return super().formatException(ei)
        code = getattr(ei[1], "strerror", None) or getattr(ei[1].__cause__, "sqlite_errorname", None)
        code = code or getattr(ei[1].__cause__, "sqlstate", None)
        return "".join([*traceback.format_tb(ei[2]), ei[0].__name__, f" ({code})" if code else ""])


def _message(record: logging.LogRecord) -> tuple[Any, Any]:
    if record.name.partition(".")[0] not in TRUSTED or record.name == "daphne.http_protocol":
        return "at %s:%s", (record.pathname, record.lineno)
    if record.name == "django.request" and (match := getattr(getattr(record, "request", None), "resolver_match", None)):
        # An address may hold an invitation's token.
        return "A request to %s failed in workspace %s", (match.view_name, match.kwargs.get("workspace_id"))
    if isinstance(record.args, tuple):
        return record.msg, tuple(type(each).__name__ if isinstance(each, Exception) else each for each in record.args)
    return record.msg, record.args
