"""A form that is sent twice creates one thing."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponseRedirect
from django.utils import timezone

from core.models import Submission

REMEMBERED = timedelta(minutes=1)


def once(view: Callable[..., Any]) -> Callable[..., Any]:
    """For a view that creates something and redirects to it. A repeat goes where the first went.

    Each drawing of a form has a CSRF token of its own, so filling it in afresh with the same values is no repeat.
    """

    @wraps(view)
    def guarded(request: HttpRequest, *arguments: Any, **named: Any) -> Any:
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, *arguments, **named)
        digest = sha256(repr((request.user.pk, request.path, sorted(request.POST.lists()))).encode()).hexdigest()
        with transaction.atomic():
            Submission.objects.filter(created_at__lt=timezone.now() - REMEMBERED).delete()
            submission, is_first = Submission.objects.get_or_create(digest=digest)  # A twin waits here for its turn.
            if not is_first:
                return HttpResponseRedirect(submission.location)
            response = view(request, *arguments, **named)
            if isinstance(response, HttpResponseRedirect):
                submission.location = response.url
                submission.save()
            else:
                submission.delete()
            return response

    return guarded
