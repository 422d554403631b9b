"""Exact quotes: what makes a statement checkable."""

from pydantic import BaseModel, ConfigDict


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
