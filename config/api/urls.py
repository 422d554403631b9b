from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser
from pydantic_core import from_json

from config.api import answers, handovers, knowledge
from config.api.access import PersonalToken
from config.api.errors import refusal, refusal_for
from config.api.shapes import Error
from core.credentials.tokens import BadToken


class _StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """Python's own parser lets half a character through, which no database can store."""
        return from_json(request.body)


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        refused = {"description": "Refused", "content": {"application/json": {"schema": Error.model_json_schema()}}}
        for operation in (each for path in schema["paths"].values() for each in path.values()):
            operation["responses"]["default"] = refused
        return schema


api = _Api(
    title="Handover",
    version="1",
    description="A token, from the account page, acts as its owner, with their roles in each handover.",
    urls_namespace="api",
    docs_url=None,
    auth=PersonalToken(),
    parser=_StrictParser(),
)
for _room in (handovers, knowledge, answers):
    api.add_router("", _room.router)
for _kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(_kind, refusal_for)


def _nowhere(request: HttpRequest) -> HttpResponse:
    try:
        PersonalToken()(request)
    except BadToken as error:
        return refusal_for(request, error)
    return refusal("The API has nothing at that address. /api/v1/openapi.json lists what it has.", 404)


def _for_programs(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """With no session, and with JSON for a wrong method too."""

    def answered(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code != 405:
            return response
        refused = refusal(f"This address takes {response['Allow']}, not {request.method}.", 405)
        refused["Allow"] = response["Allow"]
        return refused

    return login_not_required(csrf_exempt(never_cache(answered)))


app_name = "api"
_patterns = [each for each in api.urls[0] if isinstance(each, URLPattern) and each.name != "api-root"]
_patterns.append(re_path("", _nowhere, name="api-root"))
urlpatterns = [URLPattern(each.pattern, _for_programs(each.callback), name=each.name) for each in _patterns]
