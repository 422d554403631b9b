"""What every view needs to serve both a page and its fragments."""

from collections.abc import Hashable
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from core.errors import Problem


def is_fragment(request: HttpRequest) -> bool:
    return bool(request.headers.get("HX-Request")) and not request.headers.get("HX-History-Restore-Request")


def number_in(request: HttpRequest, name: str) -> int:
    if not (text := request.POST.get(name, "")).isdecimal() or len(text) > 15:
        raise Problem(f"“{name}” is missing from the form, or is not a number. Reload the page and try again.")
    return int(text)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Send the whole window to the address, whether a form or htmx asked."""
    return HttpResponseClientRedirect(url) if is_fragment(request) else redirect(url)


@lru_cache(maxsize=20_000)
def address(route: str, *arguments: Hashable) -> str:
    """`reverse`, remembered. A long page has hundreds of addresses, and working them out took a third of its time."""
    return reverse(route, args=arguments)
