"""How a request that cannot be served is answered, for pages and for htmx fragments alike."""

import errno
import logging
import sys
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import PermissionDenied
from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from core.errors import Problem

log = logging.getLogger(__name__)

DISK_FULL = "The server's disk is full, so this was not saved. Tell whoever runs Handover, then try again."
NO_DATABASE = "The database cannot be reached, so this was not saved. Try again in a moment."
DATABASE_BUSY = "The database is too busy, so this was not saved. Try again in a moment."
DISK_FAILED = (
    "The server cannot write to its disk, which may be full, so this was not saved. Tell whoever runs Handover."
)
TOO_LONG = "That is over the limit of {:g} MB for what is typed. Shorten it, or add it as a file."
# SQLite's and PostgreSQL's words for each.
CAUSES = {
    "is full": DISK_FULL,
    "No space left": DISK_FULL,
    "disk I/O error": DISK_FAILED,
    "readonly database": DISK_FAILED,
    "is locked": DATABASE_BUSY,
    "deadlock": DATABASE_BUSY,
}


def storage_trouble(error: BaseException) -> str | None:
    """The cause in plain words, where the error comes from the disk or the database and may pass."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if isinstance(error, OSError) and error.errno in (errno.EROFS, errno.EIO, errno.EFBIG):
        return DISK_FAILED
    if isinstance(error, OperationalError | InterfaceError):
        return next((cause for words, cause in CAUSES.items() if words in str(error)), NO_DATABASE)
    return None


def refusal(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request, whose context would need the database.
    return HttpResponse(render_to_string("problem.html", {"message": message}), status=status)


@receiver(got_request_exception)
def _note_storage_trouble(request: Any = None, **_: Any) -> None:
    if request and (error := sys.exception()):
        request.storage_trouble = storage_trouble(error)


class StorageTroubleMiddleware(MiddlewareMixin):
    """Names a full disk, a lost database or an over-long form, whether a view met it or any middleware inside this."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
        is_bare = response.status_code == 400 and response.get("Content-Type", "").startswith("text/html")
        if is_bare and int(request.META.get("CONTENT_LENGTH") or 0) > limit:
            return refusal(request, TOO_LONG.format(limit / 1024 / 1024), 413)
        if not (cause := getattr(request, "storage_trouble", None)):
            return response
        response = refusal(request, cause, 503)
        response._has_been_logged = True  # type: ignore[attr-defined]
        return response


class SignInMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: Any, view_func: Any) -> Any:
        if request.htmx:  # The sign-in page must replace the whole page, not land in a fragment.
            back = urlencode({"next": request.htmx.current_url_abs_path or "/"})
            return HttpResponseClientRedirect(f"{reverse('login')}?{back}", status=401)
        return super().handle_no_permission(request, view_func)


class ProblemMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Problem):
            return refusal(request, str(error), 422)
        if isinstance(error, PermissionDenied):
            return refusal(request, str(error) or "Your role here does not allow that.", 403)
        if cause := storage_trouble(error):
            log.error("Storage failed during a request", exc_info=error)
            return refusal(request, cause, 503)
        return None
