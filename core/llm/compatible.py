"""OpenAI's chat protocol, as vLLM, Ollama and llama.cpp speak it. Imported only when it is used."""

import json
from functools import cache
from typing import Any

import httpx2
import openai
from django.conf import settings
from openai.types import CompletionUsage

from core.llm.errors import Cause, ModelError
from core.llm.material import count_tokens
from core.llm.rambling import is_looping
from core.llm.wire import STEP_HEADER, OnText, Request, Response, http_failure

KEY_NAME = "HANDOVER_MODEL_API_KEY"
FAILED_STOPS = {None: Cause.ENDED_EARLY, "length": Cause.TRUNCATED, "content_filter": Cause.REFUSED}


@cache
def _client(key: str, base_url: str) -> openai.OpenAI:
    # A company's own server often needs no key, but the SDK insists on one.
    return openai.OpenAI(api_key=key or "none", base_url=base_url, max_retries=0)


def send(request: Request, response: Response, on_text: OnText) -> None:
    # Without an address the SDK would send the files to OpenAI, which nobody asked for.
    if not settings.MODEL_BASE_URL:
        raise ModelError(Cause.NOT_CONFIGURED, "HANDOVER_MODEL_BASE_URL")
    try:
        _stream(request, response, on_text)
    except openai.APIStatusError as error:
        raise http_failure(error.status_code, error.body, error.response.headers, request.model, KEY_NAME) from None
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise ModelError(Cause.TIMED_OUT) from None
    except (openai.APIConnectionError, httpx2.HTTPError, ValueError):
        raise ModelError(Cause.ENDED_EARLY if response.text else Cause.UNREACHABLE) from None
    except openai.APIError as error:
        raise http_failure(200, error.body, {}, request.model, KEY_NAME) from None
    finally:
        # Not every server reports usage, and the budget must hold on those too.
        if response.text and not response.input_tokens:
            response.input_tokens = count_tokens(request.system + request.shared + request.own)
            response.output_tokens = count_tokens(response.text)


def _stream(request: Request, response: Response, on_text: OnText) -> None:
    finish_reason, refused = None, False
    client = _client(settings.MODEL_API_KEY, settings.MODEL_BASE_URL)
    with client.chat.completions.create(stream=True, **_parameters(request)) as chunks:
        for chunk in chunks:
            if chunk.usage:
                _note_usage(chunk.usage, response)
            for choice in chunk.choices or []:
                finish_reason = choice.finish_reason or finish_reason
                refused = refused or bool(choice.delta and choice.delta.refusal)
                if choice.delta and choice.delta.content:
                    response.text += choice.delta.content
                    on_text(response.text)
            if is_looping(response.text):
                break
    if is_looping(response.text, was_cut_off=finish_reason == "length") and finish_reason != "stop":
        response.overran = True
        raise ModelError(Cause.MALFORMED)
    if refused:
        raise ModelError(Cause.REFUSED)
    if finish_reason in FAILED_STOPS:
        raise ModelError(FAILED_STOPS[finish_reason])


def _note_usage(usage: CompletionUsage, response: Response) -> None:
    response.input_tokens = usage.prompt_tokens or 0
    response.output_tokens = usage.completion_tokens or 0
    response.cached_tokens = (usage.prompt_tokens_details and usage.prompt_tokens_details.cached_tokens) or 0


def _parameters(request: Request) -> dict[str, Any]:
    # These servers enforce a schema without showing it to the model, which then never sees what the fields mean.
    shape = json.dumps(request.schema, separators=(",", ":"), ensure_ascii=False)
    return {
        "model": request.model,
        "max_tokens": request.max_tokens,
        "messages": [
            {"role": "system", "content": f"{request.system}\nThe reply follows this JSON schema: {shape}"},
            {"role": "user", "content": f"{request.shared}\n\n{request.own}".strip()},
        ],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "reply", "strict": True, "schema": request.schema},
        },
        "stream_options": {"include_usage": True},
        "extra_headers": {STEP_HEADER: request.step},
    }
