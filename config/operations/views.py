"""What a load balancer or a monitor asks."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.jobs.sweeper import workers_alive


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Without workers, pages still work and nothing is lost, so only the database decides the status code."""
    try:
        workers = workers_alive()
    except Error:
        return JsonResponse({"status": "down", "database": False, "workers": False}, status=503)
    return JsonResponse({"status": "ok" if workers else "degraded", "database": True, "workers": workers})
