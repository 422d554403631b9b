"""What each protocol puts on the wire."""

import json

from tests.scripted_model.calls import Failure

PIECE = 12
THOUGHT = {"type": "thinking", "thinking": "Let me see.", "signature": "c2lnbmVk"}
CUT_SHORT = {Failure.ENDS_EARLY, Failure.CONNECTION_LOST}
OVERLOADED = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
HTTP_ERRORS = {
    Failure.WRONG_KEY: (401, "authentication_error", "invalid x-api-key"),
    Failure.WRONG_MODEL: (404, "not_found_error", "model: no such model"),
    Failure.NO_CREDIT: (400, "invalid_request_error", "Your credit balance is too low."),
    Failure.NO_EFFORT: (400, "invalid_request_error", "This model does not support the effort parameter."),
    Failure.NO_TOOLS: (400, "invalid_request_error", "This model does not support tools."),
    Failure.FORBIDDEN: (403, "permission_error", "Not available in your region."),
    Failure.TOO_LONG: (400, "invalid_request_error", "prompt is too long: 250000 tokens > 200000 maximum"),
    Failure.RATE_LIMITED: (429, "rate_limit_error", "Slow down."),
    Failure.OVERLOADED: (529, "overloaded_error", "Overloaded"),
}


def _pieces(text, failure):
    text = text[: len(text) // 2] if failure else text
    return [text[start : start + PIECE] for start in range(0, len(text), PIECE)]


def anthropic_events(call, text, failure, uses=()):
    def event(kind, **fields):
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"

    usage = {"input_tokens": len(call.text) // 4, "output_tokens": 1, "cache_read_input_tokens": 0}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": call.body["model"], "content": []}
    yield event("message_start", message={**message, "stop_reason": None, "usage": usage})
    yield event("content_block_start", index=0, content_block={"type": "thinking", "thinking": "", "signature": ""})
    yield event("content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": "Let me see."})
    yield event("content_block_delta", index=0, delta={"type": "signature_delta", "signature": THOUGHT["signature"]})
    yield event("content_block_stop", index=0)
    yield event("content_block_start", index=1, content_block={"type": "text", "text": ""})
    for piece in _pieces(text, failure):
        yield event("content_block_delta", index=1, delta={"type": "text_delta", "text": piece})
    if failure is Failure.OVERLOADED_IN_MID_STREAM:
        yield event("error", error=OVERLOADED["error"])
    elif failure not in CUT_SHORT:
        stop = {
            None: "tool_use" if uses else "end_turn",
            Failure.TRUNCATED: "max_tokens",
            Failure.REFUSED: "refusal",
            Failure.CONTEXT_FILLED: "model_context_window_exceeded",
            Failure.SCHEMA_NOT_ENFORCED: "schema_enforcement_failed",
        }[failure]
        yield event("content_block_stop", index=1)
        for index, use in enumerate(uses, 2):
            block = {"type": "tool_use", "id": f"use_{len(call.results)}_{index}", "name": use.name, "input": {}}
            yield event("content_block_start", index=index, content_block=block)
            for piece in _pieces(use.arguments, None):
                yield event(
                    "content_block_delta", index=index, delta={"type": "input_json_delta", "partial_json": piece}
                )
            yield event("content_block_stop", index=index)
        yield event("message_delta", delta={"stop_reason": stop}, usage={"output_tokens": len(text) // 4})
        yield event("message_stop")


def openai_events(call, text, failure, uses=()):
    def chunk(**fields):
        head = {"id": "chat-1", "object": "chat.completion.chunk", "created": 1, "model": call.body["model"]}
        return f"data: {json.dumps({**head, **fields})}\n\n"

    def delta(**fields):
        return chunk(choices=[{"index": 0, "delta": fields, "finish_reason": None}])

    yield delta(reasoning=THOUGHT["thinking"])
    if failure is Failure.ONLY_THINKS:
        text, failure = "", Failure.TRUNCATED
    for index, use in enumerate(uses):
        yield delta(tool_calls=[{"index": index, "id": f"use_{index}", "function": {"name": use.name}}])
        for piece in _pieces(use.arguments, None):
            yield delta(tool_calls=[{"index": index, "function": {"arguments": piece}}])
    for piece in _pieces(text, failure):
        yield chunk(choices=[{"index": 0, "delta": {"content": piece}, "finish_reason": None}])
    if failure is Failure.OVERLOADED_IN_MID_STREAM:
        yield f"data: {json.dumps(OVERLOADED)}\n\n"
    elif failure not in CUT_SHORT:
        finishes = {Failure.TRUNCATED: "length", Failure.CONTEXT_FILLED: "length", Failure.REFUSED: "content_filter"}
        yield chunk(
            choices=[
                {"index": 0, "delta": {}, "finish_reason": finishes.get(failure, "tool_calls" if uses else "stop")}
            ]
        )
        yield chunk(choices=[], usage={"prompt_tokens": len(call.text) // 4, "completion_tokens": len(text) // 4})
        yield "data: [DONE]\n\n"


EVENTS = {"anthropic": anthropic_events, "openai": openai_events}
