"""A small model may repeat itself until its reply is cut off. It gets one more try, in a shape that makes it stop."""

import zlib
from typing import Any

SHORTEST = 1_000
TAIL, REPEATS = 300, 4
RUNAWAY_RATIO = 0.2
MOST_ITEMS, MOST_CHARACTERS = 3, 300


def is_looping(text: str, *, was_cut_off: bool = False) -> bool:
    """While it is being written, only an exact repeat counts. Once it was cut off, near repeats do too."""
    if len(text) < SHORTEST:
        return False
    if was_cut_off:
        return len(zlib.compress(text.encode())) < RUNAWAY_RATIO * len(text.encode())
    earlier = text.rfind(text[-TAIL:], 0, -1)
    return earlier >= 0 and text.endswith(text[earlier + TAIL :] * REPEATS)


def bounded(schema: Any) -> Any:
    """The schema with a cap on every list and text."""
    if isinstance(schema, list):
        return [bounded(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    capped = {name: bounded(part) for name, part in schema.items()}
    if schema.get("type") == "array":
        capped["maxItems"] = MOST_ITEMS
    elif schema.get("type") == "string" and "enum" not in schema:
        capped["maxLength"] = MOST_CHARACTERS
    return capped
