"""Replies that run on: telling when a small model repeats itself, and asking again in a way that makes it stop."""

import zlib
from dataclasses import replace
from typing import Any

from core.llm.wire import Request

SHORTEST = 1_000
TAIL, REPEATS = 300, 4
RUNAWAY_RATIO = 0.2
CAPS = ((3, 300), (1, 160))  # Items in a list and characters in a text, after one overrun and after more.
BE_BRIEF = "Your last reply to this task ran on too long to be used. Give only what matters most, in few words."


def is_looping(text: str, *, was_cut_off: bool = False) -> bool:
    """While it is being written, only an exact repeat counts. Once it was cut off, near repeats do too."""
    if len(text) < SHORTEST:
        return False
    if was_cut_off:
        return len(zlib.compress(text.encode())) < RUNAWAY_RATIO * len(text.encode())
    earlier = text.rfind(text[-TAIL:], 0, -1)
    return earlier >= 0 and text.endswith(text[earlier + TAIL :] * REPEATS)


def shortened(request: Request, overruns: int) -> Request:
    """The request, after so many replies to it ran on. Claude's schemas take no caps, so it is only told."""
    if not overruns:
        return request
    caps = CAPS[min(overruns, len(CAPS)) - 1]
    schema = _capped(request.schema, *caps) if request.engine == "openai" else request.schema
    return replace(request, own=f"{request.own}\n{BE_BRIEF}", schema=schema)


def _capped(schema: Any, items: int, characters: int) -> Any:
    if isinstance(schema, list):
        return [_capped(part, items, characters) for part in schema]
    if not isinstance(schema, dict):
        return schema
    capped = {name: _capped(part, items, characters) for name, part in schema.items()}
    if schema.get("type") == "array":
        capped["maxItems"] = items
    elif schema.get("type") == "string" and "enum" not in schema:
        capped["maxLength"] = characters
    return capped
