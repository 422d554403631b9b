"""Holds each request to its SDK's own types, and to the limits that the services document."""

import collections.abc
import types
import typing
from functools import cache

import typing_extensions as te

from tests.scripted_model.protocols import THOUGHT

MOST_OPTIONAL_FIELDS = 24
MOST_UNIONS = 16
MOST_CACHE_BREAKPOINTS = 4
NOT_FOR_CLAUDE = {"temperature", "top_p", "top_k", "thinking", "tool_choice"}


def faults_in(call):
    if call.protocol == "anthropic":
        from anthropic.types.message_create_params import MessageCreateParamsStreaming as Parameters
    else:
        from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming as Parameters
    faults = list(_type_faults(call.body, Parameters, "request"))
    if call.protocol == "anthropic":
        faults += _claude_faults(call)
    return faults + list(_schema_faults(call.schema))


def _claude_faults(call):
    blocks = list(_dicts([call.body.get("system"), call.body["messages"]]))
    yield from (f"{name} is not accepted" for name in NOT_FOR_CLAUDE & call.body.keys())
    if call.body["messages"][-1]["role"] != "user":
        yield "the reply is prefilled"
    if sum("cache_control" in block for block in blocks) > MOST_CACHE_BREAKPOINTS:
        yield "there are too many cache breakpoints"
    if any(block.get("type") == "text" and not block["text"].strip() for block in blocks):
        yield "a text block is empty"
    asked = [block["id"] for block in blocks if block.get("type") == "tool_use"]
    if asked != [block["tool_use_id"] for block in blocks if block.get("type") == "tool_result"]:
        yield "a tool call has no result"
    if any(block.get("type") == "thinking" and block != THOUGHT for block in blocks):
        yield "a thinking block was changed"
    if any("citations" in block for block in blocks):
        yield "citations cannot be combined with structured output"


def _schema_faults(schema):
    if any("$ref" in node and len(node) > 1 for node in _dicts(schema)):
        yield "something stands beside a $ref"
    objects = [node for node in _dicts(schema) if node.get("type") == "object"]
    if sum(len(node["properties"]) - len(node.get("required", [])) for node in objects) > MOST_OPTIONAL_FIELDS:
        yield "there are too many optional fields"
    if sum("anyOf" in node for node in _dicts(schema)) > MOST_UNIONS:
        yield "there are too many unions"
    if any(not node["properties"] or node.get("additionalProperties") is not False for node in objects):
        yield "an object is empty or open"


def _dicts(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _dicts(child)


@cache
def _fields(typed_dict):
    return te.get_type_hints(typed_dict, include_extras=True)


def _type_faults(value, expected, path):
    """Pydantic would pass unknown keys and leave the SDKs' `Iterable` fields unread, so the types are walked here."""
    origin, arguments = te.get_origin(expected), te.get_args(expected)
    if origin in (te.Required, te.NotRequired, te.Annotated):
        yield from _type_faults(value, arguments[0], path)
    elif origin in (typing.Union, types.UnionType):
        yield from min((list(_type_faults(value, each, path)) for each in arguments), key=len)
    elif te.is_typeddict(expected) and isinstance(value, dict):
        yield from _field_faults(value, _fields(expected), path)
    elif origin in (list, collections.abc.Iterable) and isinstance(value, list):
        for item in value:
            yield from _type_faults(item, arguments[0], f"{path}[]")
    elif origin in (typing.Literal, te.Literal):
        if value not in arguments:
            yield f"{path} is not one of {arguments}"
    elif te.is_typeddict(expected) or origin is collections.abc.Iterable or not isinstance(value, origin or expected):
        yield f"{path} is not a {expected}"


def _field_faults(value, fields, path):
    for name, expected in fields.items():
        if name in value:
            yield from _type_faults(value[name], expected, f"{path}.{name}")
        elif te.get_origin(expected) is te.Required:
            yield f"{path}.{name} is missing"
    yield from (f"{path}.{name} is unknown" for name in value.keys() - fields.keys())
