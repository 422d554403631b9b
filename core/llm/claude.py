"""Anthropic's Messages protocol. Imported only when it is used, because the SDK is slow to load."""

import json
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any

import anthropic
import httpx2

from core.llm.errors import Cause, ModelError
from core.llm.material import count_tokens
from core.llm.wire import STEP_HEADER, OnText, Request, Response, Round, ToolCall, http_failure

KEY_NAME = "ANTHROPIC_API_KEY"
CACHED = {"cache_control": {"type": "ephemeral"}}
FAILED_STOPS = {
    None: Cause.ENDED_EARLY,
    "max_tokens": Cause.TRUNCATED,
    "refusal": Cause.REFUSED,
    "model_context_window_exceeded": Cause.TOO_LONG,
    "schema_enforcement_failed": Cause.MALFORMED,
}
# A call that is dropped is never told its cost, and thinking may be hidden. The budget then goes by this guess.
THINKING_TOKENS_A_SECOND = 50

_models_without_effort: set[str] = set()


@lru_cache(maxsize=2)
def _client(key: str, base_url: str) -> anthropic.Anthropic:
    # The gateway does the retrying, because the SDK's own does not cover a failure in mid-stream.
    address = base_url.rstrip("/").removesuffix("/v1")  # The SDK adds that itself.
    return anthropic.Anthropic(api_key=key, base_url=address or None, max_retries=0)


def send(request: Request, response: Response, on_text: OnText) -> None:
    if not request.connection.key:
        raise ModelError(Cause.NOT_CONFIGURED, KEY_NAME)
    try:
        _stream(request, response, on_text)
    except anthropic.APIStatusError as error:
        if error.status_code == 400 and "effort" in str(error.body) and request.model not in _models_without_effort:
            _models_without_effort.add(request.model)
            return send(request, response, on_text)
        raise http_failure(error.status_code, error.body, error.response.headers, request, KEY_NAME) from None
    except (anthropic.APITimeoutError, httpx2.TimeoutException):
        raise ModelError(Cause.TIMED_OUT) from None
    except (anthropic.APIError, httpx2.HTTPError, ValueError):
        raise ModelError(Cause.ENDED_EARLY if response.input_tokens else Cause.UNREACHABLE) from None


def _stream(request: Request, response: Response, on_text: OnText) -> None:
    """Reads raw events: the SDK's helpers hide why a reply stopped, and the pings that come while Claude thinks."""
    message = _Message(response)
    client = _client(request.connection.key, request.connection.base_url)
    with client.messages.with_streaming_response.create(stream=True, **_parameters(request)) as stream:
        unread = b""
        for piece in stream.iter_bytes():
            *lines, unread = (unread + piece).split(b"\n")
            for event in (json.loads(line[5:]) for line in lines if line.startswith(b"data:")):
                if event.get("type") == "error":
                    raise http_failure(200, event, {}, request, KEY_NAME)
                message.take(event)
                on_text(response.text)
    if message.stop_reason in FAILED_STOPS:
        raise ModelError(FAILED_STOPS[message.stop_reason])
    message.finish()


class _Message:
    """Puts a reply together from its events."""

    def __init__(self, response: Response) -> None:
        self.response = response
        self.stop_reason: str | None = None
        self.blocks: dict[int, dict[str, Any]] = {}
        self.thinking_since: float | None = None

    def take(self, event: dict[str, Any]) -> None:
        response, kind = self.response, event.get("type")
        if self.thinking_since is not None:
            guess = int((time.monotonic() - self.thinking_since) * THINKING_TOKENS_A_SECOND)
            response.output_tokens = max(response.output_tokens, guess)
        if kind == "message_start":
            usage = event["message"].get("usage") or {}
            response.cached_tokens = usage.get("cache_read_input_tokens") or 0
            response.input_tokens = (usage.get("input_tokens") or 0) + (usage.get("cache_creation_input_tokens") or 0)
            response.input_tokens += response.cached_tokens
        elif kind == "content_block_start":
            block = self.blocks[event["index"]] = event["content_block"]
            self.thinking_since = time.monotonic() if "thinking" in block["type"] else None
        elif kind == "content_block_delta":
            self._extend(self.blocks.setdefault(event["index"], {"type": "text"}), event["delta"])
        elif kind == "message_delta":
            self.stop_reason, self.thinking_since = event["delta"].get("stop_reason"), None
            response.output_tokens = (event.get("usage") or {}).get("output_tokens") or response.output_tokens

    def _extend(self, block: dict[str, Any], delta: dict[str, Any]) -> None:
        for part in delta.keys() & {"text", "thinking", "signature", "partial_json"}:
            block[part] = (block.get(part) or "") + delta[part]
            self.response.output_tokens += 0 if part == "signature" else count_tokens(delta[part])
        self.response.text += delta.get("text", "")

    def finish(self) -> None:
        for block in self.blocks.values():
            if block["type"] == "tool_use":
                arguments = block.pop("partial_json", "") or json.dumps(block["input"])
                self.response.calls.append(ToolCall(block["id"], block["name"], arguments))
                with suppress(ValueError):  # The tool's result will say what is wrong with them.
                    block["input"] = parsed if isinstance(parsed := json.loads(arguments), dict) else {}
            if block["type"] != "text" or block.get("text", "").strip():  # An empty one may not be sent back.
                self.response.blocks.append(block)


def _turns(past: Round, *, is_last: bool) -> list[dict[str, Any]]:
    results: list[dict[str, Any]] = [
        {"type": "tool_result", "tool_use_id": result.call.id, "content": result.text, "is_error": result.failed}
        for result in past.results
    ]
    if is_last:
        results[-1] |= CACHED
    return [{"role": "assistant", "content": past.blocks}, {"role": "user", "content": results}]


def _parameters(request: Request) -> dict[str, Any]:
    output: dict[str, Any] = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}}
    if request.model not in _models_without_effort:
        output["effort"] = request.effort
    shared = [{"type": "text", "text": request.shared, **CACHED}] if request.shared else []
    later = [turn for past in request.rounds for turn in _turns(past, is_last=past is request.rounds[-1])]
    tools = [
        {"name": each.name, "description": each.description, "input_schema": each.schema} for each in request.tools
    ]
    return {
        "model": request.model,
        "max_tokens": request.max_tokens,
        "system": [{"type": "text", "text": request.system, **CACHED}],
        "messages": [{"role": "user", "content": [*shared, {"type": "text", "text": request.own}]}, *later],
        **({"tools": tools} if tools else {}),
        "output_config": output,
        "extra_headers": {STEP_HEADER: request.step},
        **request.limits,
    }
