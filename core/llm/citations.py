"""How a model cites, and the check that it did not make the citation up."""

import re
from collections.abc import Iterable
from typing import TypeVar

from pydantic import BaseModel, Field

from core.language.quotes import squeeze
from core.llm.material import Citable, passage_id

Passage = TypeVar("Passage", bound=Citable)

TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")


class Cited(BaseModel):
    passage: str = Field(description="The id of the item quoted.")
    quote: str = Field(description="A sentence, row or line copied exactly from that item.")


def checked(citations: Iterable[Cited], passages: Iterable[Passage]) -> list[tuple[Passage, str]]:
    """Each citation that holds, once, with the passage's own words. If none does, the claim is unsupported."""
    by_id = {passage_id(passage): passage for passage in passages}
    found: dict[tuple[str, str], tuple[Passage, str]] = {}
    for citation in citations:
        name = "p" + citation.passage.strip().lower().removeprefix("p")
        if name in by_id and (quote := _as_written(citation.quote, by_id[name].text)):
            found.setdefault((name, quote), (by_id[name], quote))
    return list(found.values())


def quote_faults(citations: Iterable[Cited], passages: Iterable[Passage]) -> list[str]:
    """A sentence for the model about each citation that does not hold."""
    passages = list(passages)
    failed = (each for each in citations if not checked([each], passages))
    return [f"No item with the id {each.passage} holds these exact words: {each.quote}" for each in failed]


def _as_written(quote: str, text: str) -> str:
    """Models straighten quotation marks and change capitals. That is forgiven; different words are not."""
    quote, text = squeeze(quote), squeeze(text)
    if not any(character.isalnum() for character in quote):
        return ""
    match = re.search(re.escape(quote.translate(TYPOGRAPHY)), text.translate(TYPOGRAPHY), re.IGNORECASE)
    return text[match.start() : match.end()] if match else ""
