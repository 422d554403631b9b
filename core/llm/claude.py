"""Anthropic's Messages protocol. Imported only when it is used, because the SDK is slow to load."""

from functools import cache
from typing import Any

import anthropic
import httpx2
from django.conf import settings

from core.llm.errors import Cause, ModelError
from core.llm.wire import STEP_HEADER, OnText, Request, Response, http_failure

KEY_NAME = "ANTHROPIC_API_KEY"
CACHED = {"cache_control": {"type": "ephemeral"}}
FAILED_STOPS = {
    None: Cause.ENDED_EARLY,
    "max_tokens": Cause.TRUNCATED,
    "refusal": Cause.REFUSED,
    "model_context_window_exceeded": Cause.TOO_LONG,
    "schema_enforcement_failed": Cause.MALFORMED,
}

_models_without_effort: set[str] = set()


@cache
def _client(key: str, base_url: str) -> anthropic.Anthropic:
    # The gateway does the retrying, because the SDK's own does not cover a failure in mid-stream.
    return anthropic.Anthropic(api_key=key, base_url=base_url or None, max_retries=0)


def send(request: Request, response: Response, on_text: OnText) -> None:
    if not settings.ANTHROPIC_API_KEY:
        raise ModelError(Cause.NOT_CONFIGURED, KEY_NAME)
    try:
        _stream(request, response, on_text)
    except anthropic.APIStatusError as error:
        if error.status_code == 400 and "effort" in str(error.body) and request.model not in _models_without_effort:
            _models_without_effort.add(request.model)
            return send(request, response, on_text)
        raise http_failure(error.status_code, error.body, error.response.headers, request.model, KEY_NAME) from None
    except (anthropic.APITimeoutError, httpx2.TimeoutException):
        raise ModelError(Cause.TIMED_OUT) from None
    except (anthropic.APIError, httpx2.HTTPError, ValueError):
        raise ModelError(Cause.ENDED_EARLY if response.input_tokens else Cause.UNREACHABLE) from None


def _stream(request: Request, response: Response, on_text: OnText) -> None:
    """Reads raw events: the SDK's parsing helpers hide why a reply stopped."""
    stop_reason = None
    client = _client(settings.ANTHROPIC_API_KEY, settings.MODEL_BASE_URL)
    with client.messages.create(stream=True, **_parameters(request)) as events:
        for event in events:
            if event.type == "message_start":
                usage = event.message.usage
                response.cached_tokens = usage.cache_read_input_tokens or 0
                response.input_tokens = usage.input_tokens + (usage.cache_creation_input_tokens or 0)
                response.input_tokens += response.cached_tokens
            elif event.type == "content_block_delta" and event.delta.type == "text_delta":
                response.text += event.delta.text
                on_text(response.text)
            elif event.type == "message_delta":
                stop_reason = event.delta.stop_reason
                response.output_tokens = event.usage.output_tokens
    if stop_reason in FAILED_STOPS:
        raise ModelError(FAILED_STOPS[stop_reason])


def _parameters(request: Request) -> dict[str, Any]:
    output: dict[str, Any] = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}}
    if request.model not in _models_without_effort:
        output["effort"] = request.effort
    shared = [{"type": "text", "text": request.shared, **CACHED}] if request.shared else []
    return {
        "model": request.model,
        "max_tokens": request.max_tokens,
        "system": [{"type": "text", "text": request.system, **CACHED}],
        "messages": [{"role": "user", "content": [*shared, {"type": "text", "text": request.own}]}],
        "output_config": output,
        "extra_headers": {STEP_HEADER: request.step},
    }
