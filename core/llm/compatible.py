"""OpenAI's chat protocol, as vLLM, Ollama and llama.cpp speak it. Imported only when it is used."""

import json
import re
from functools import lru_cache
from typing import Any

import httpx2
import openai
from openai.types import CompletionUsage
from openai.types.chat.chat_completion_chunk import ChoiceDelta

from core.llm.errors import Cause, ModelError
from core.llm.material import count_tokens
from core.llm.rambling import is_looping
from core.llm.wire import STEP_HEADER, OnText, Request, Response, Round, ToolCall, http_failure

KEY_NAME = "HANDOVER_MODEL_API_KEY"
FAILED_STOPS = {None: Cause.ENDED_EARLY, "length": Cause.TRUNCATED, "content_filter": Cause.REFUSED}
ROOM_TO_THINK = 8_000  # Thinking is paid for out of the reply's tokens, so with fewer it is turned off.
ABOUT_EFFORT = re.compile(r"reasoning|effort|think", re.IGNORECASE)
ONLY_THINKING = re.compile(r"\s*<think>(?:(?!</think>).)*(?:</think>\s*)?", re.DOTALL)

_efforts_rejected: set[tuple[str, str, str]] = set()


@lru_cache(maxsize=2)
def _client(key: str, base_url: str) -> openai.OpenAI:
    # A company's own server often needs no key, but the SDK insists on one.
    return openai.OpenAI(api_key=key or "none", base_url=base_url, max_retries=0)


def send(request: Request, response: Response, on_text: OnText) -> None:
    # Without an address the SDK would send the files to OpenAI, which nobody asked for.
    if not request.connection.base_url:
        raise ModelError(Cause.NOT_CONFIGURED, "HANDOVER_MODEL_BASE_URL")
    effort = _effort(request)
    try:
        _stream(request, effort, response, on_text)
    except openai.APIStatusError as error:
        if effort and error.status_code in (400, 422) and ABOUT_EFFORT.search(str(error.body)):
            _efforts_rejected.add((request.connection.base_url, request.model, effort))
            return send(request, response, on_text)
        raise http_failure(error.status_code, error.body, error.response.headers, request, KEY_NAME) from None
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise ModelError(Cause.TIMED_OUT) from None
    except (openai.APIConnectionError, httpx2.HTTPError, ValueError):
        raise ModelError(Cause.ENDED_EARLY if response.output_tokens else Cause.UNREACHABLE) from None
    except openai.APIError as error:
        raise http_failure(200, error.body, {}, request, KEY_NAME) from None


def _effort(request: Request) -> str:
    wanted = [request.effort] if request.max_tokens >= ROOM_TO_THINK else ["none", "low"]
    server = (request.connection.base_url, request.model)
    return next((effort for effort in wanted if (*server, effort) not in _efforts_rejected), "")


def _stream(request: Request, effort: str, response: Response, on_text: OnText) -> None:
    finish_reason, refused, thought = None, False, False
    calls: dict[int, ToolCall] = {}
    client, parameters = _client(request.connection.key, request.connection.base_url), _parameters(request, effort)
    with client.chat.completions.create(stream=True, **parameters) as chunks:
        # Not every server reports usage, and none does for a call that is dropped. The budget must hold even so.
        response.input_tokens = sum(count_tokens(message["content"] or "") for message in parameters["messages"])
        for chunk in chunks:
            for choice in chunk.choices or []:
                finish_reason = choice.finish_reason or finish_reason
                if choice.delta:
                    refused = refused or bool(choice.delta.refusal)
                    thought = thought or bool(_thinking_in(choice.delta))
                    _take(choice.delta, response, calls)
            if chunk.usage:
                _note_usage(chunk.usage, response)
            on_text(response.text)
            if is_looping(response.text):
                break
    response.calls = list(calls.values())
    if finish_reason == "length" and (
        ONLY_THINKING.fullmatch(response.text) or (thought and not response.text.strip())
    ):
        raise ModelError(Cause.ONLY_THOUGHT)
    if is_looping(response.text, was_cut_off=finish_reason == "length") and finish_reason != "stop":
        response.overran = True
        raise ModelError(Cause.MALFORMED)
    if refused:
        raise ModelError(Cause.REFUSED)
    if finish_reason in FAILED_STOPS:
        raise ModelError(FAILED_STOPS[finish_reason])


def _thinking_in(delta: ChoiceDelta) -> str:
    return str(getattr(delta, "reasoning", None) or getattr(delta, "reasoning_content", None) or "")


def _take(delta: ChoiceDelta, response: Response, calls: dict[int, ToolCall]) -> None:
    response.text += delta.content or ""
    response.output_tokens += count_tokens((delta.content or "") + _thinking_in(delta))
    for piece in delta.tool_calls or []:
        call = calls.get(piece.index)
        if call and piece.id and piece.id != call.id:  # Some servers give every call the same index.
            calls[-len(calls)], call = call, None
        call = calls[piece.index] = call or ToolCall(piece.id or f"call_{len(calls)}")
        if piece.function:
            call.name = piece.function.name or call.name
            call.arguments += piece.function.arguments or ""
            response.output_tokens += count_tokens(piece.function.arguments or "")


def _note_usage(usage: CompletionUsage, response: Response) -> None:
    response.input_tokens = usage.prompt_tokens or response.input_tokens
    response.output_tokens = usage.completion_tokens or response.output_tokens
    response.cached_tokens = (usage.prompt_tokens_details and usage.prompt_tokens_details.cached_tokens) or 0


def _turns(past: Round) -> list[dict[str, Any]]:
    calls = [
        {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments or "{}"}}
        for call in (result.call for result in past.results)
    ]
    results = [{"role": "tool", "tool_call_id": result.call.id, "content": result.text} for result in past.results]
    return [{"role": "assistant", "content": past.text, "tool_calls": calls}, *results]


def _parameters(request: Request, effort: str) -> dict[str, Any]:
    # These servers enforce a schema without showing it to the model, which then never sees what the fields mean.
    shape = json.dumps(request.schema, separators=(",", ":"), ensure_ascii=False)
    enforced = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": request.schema}}
    tools = [
        {
            "type": "function",
            "function": {"name": each.name, "description": each.description, "parameters": each.schema},
        }
        for each in request.tools
    ]
    return {
        "model": request.model,
        "max_tokens": request.max_tokens,
        "messages": [
            {"role": "system", "content": f"{request.system}\nThe reply follows this JSON schema: {shape}"},
            {"role": "user", "content": f"{request.shared}\n\n{request.own}".strip()},
            *(turn for past in request.rounds for turn in _turns(past)),
        ],
        # A server that enforces the schema leaves the model no way to write a tool call.
        **({"tools": tools} if tools else {"response_format": enforced}),
        **({"reasoning_effort": effort} if effort else {}),
        "stream_options": {"include_usage": True},
        "extra_headers": {STEP_HEADER: request.step},
        **request.limits,
    }
