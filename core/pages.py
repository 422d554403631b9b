"""What every view needs to serve both a page and its fragments."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect


def is_fragment(request: HttpRequest) -> bool:
    return bool(request.headers.get("HX-Request")) and not request.headers.get("HX-History-Restore-Request")


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Send the whole window to the address, whether a form or htmx asked."""
    return HttpResponseClientRedirect(url) if is_fragment(request) else redirect(url)
