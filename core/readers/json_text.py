"""JSON as a person would read it."""

import json
import re
from itertools import accumulate
from typing import Any

from core.readers.decoding import clean
from core.readers.types import too_deep
from core.secrets import mask

MAX_DEPTH = 300
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')


def load_json(text: str) -> Any:
    brackets = re.sub(r"[^\[\]{}]+", "", _STRING.sub("", text))
    if max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0) > MAX_DEPTH:
        raise too_deep("JSON", MAX_DEPTH)
    return json.loads(text, strict=False)


def unescaped(text: str) -> str:
    """Each string with its real characters. A line break in one becomes a space, so that lines keep their numbers."""

    def plain(string: re.Match[str]) -> str:
        try:
            words = json.loads(string[0], strict=False) if "\\" in string[0] else string[0][1:-1]
        except ValueError:
            return string[0]
        return '"' + re.sub(r"[\n\x0c]", " ", clean(words)) + '"'

    if "\\" not in text:
        return text
    # Masked first, while only the quote that ends a secret looks like one.
    text = re.sub(r"\\.", lambda escape: r"\u0022" if escape[0] == r"\"" else escape[0], text)
    return _STRING.sub(plain, mask(text, program=True))
