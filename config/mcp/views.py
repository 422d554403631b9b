"""The address. It is a Django view, so it has the site's checks on hosts and HTTPS, and its database connections."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from config.api.access import PersonalToken
from config.api.errors import refusal_for


@login_not_required
@csrf_exempt
@never_cache
def endpoint(request: HttpRequest) -> HttpResponse:
    try:
        if not settings.MCP_ENABLED:
            raise Http404("MCP is switched off on this site.")
        token = PersonalToken()(request)
        if (origin := request.headers.get("Origin", "")).startswith("http") and origin != settings.SITE_URL:
            raise PermissionDenied("A page on another site cannot use MCP here.")
        from config.mcp.server import exchange  # The SDK is large, and many sites never need it.

        return exchange(request, token)
    except Exception as error:
        return refusal_for(request, error)
