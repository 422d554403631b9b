"""Exact quotes: what makes a statement checkable."""

import re

from pydantic import BaseModel, ConfigDict

Span = tuple[int, int]


class Quote(BaseModel):
    """Words found in a file, and where a person finds them. The locator may be narrower than the passage's."""

    model_config = ConfigDict(frozen=True)

    file: str
    locator: str
    quote: str


def squeeze(text: str) -> str:
    return " ".join(text.split())


def is_quoted(quote: str, text: str) -> bool:
    """Whether the quote stands word for word in the text. Only white space may differ."""
    words = squeeze(quote)
    return bool(words) and words in squeeze(text)


def unsqueezed(text: str, span: Span) -> Span:
    """Where a span of the text's squeezed form lies in the text itself."""
    offsets: list[int] = []
    for word in re.finditer(r"\S+", text):
        offsets += range(word.start(), word.end() + 1)
    start, end = span
    return (offsets[start], offsets[end - 1] + 1) if start < end <= len(offsets) else (0, 0)
