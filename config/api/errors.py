"""Every failure as {"error": a sentence that names the cause}."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja.errors import HttpError, ValidationError

from core.credentials.tokens import BadToken
from core.errors import Problem
from core.middleware import storage_trouble

log = logging.getLogger(__name__)

# The first that fits.
STATUSES: dict[type[Exception], int] = {
    BadToken: 401,
    PermissionDenied: 403,
    Http404: 404,
    Problem: 422,
    SuspiciousOperation: 400,
    MultiPartParserError: 400,
}


def refusal(message: str, status: int) -> JsonResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse({"error": message}, status=status, headers=headers)


def refusal_for(request: HttpRequest, error: Any) -> JsonResponse:
    return refusal(*explained(error))


def explained(error: Exception) -> tuple[str, int]:
    if isinstance(error, ValidationError):  # Each place begins with the part of the request, and a body's own name.
        return faults(each | {"loc": each["loc"][-1:]} for each in error.errors), 422
    if isinstance(error, HttpError):
        return f"{error}: {error.__cause__}" if error.__cause__ else str(error), error.status_code
    if isinstance(error, RequestDataTooBig):
        return "The request is too large. Send a file as a multipart upload.", 413
    if status := next((status for kind, status in STATUSES.items() if isinstance(error, kind)), None):
        return str(error) or "Your role here does not allow that.", status
    log.error("A request with a token failed", exc_info=error)
    if cause := storage_trouble(error):
        return cause, 503
    return "Something went wrong on the server. Its log says where.", 500


def faults(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's findings, as one line."""
    return " ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in errors)
