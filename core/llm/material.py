"""Text from files and people, delimited so that a model reads it as material and it cannot break out."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol

from core.models import Passage

# Only what could pass for one of our tags is escaped, so that `A1<B1` can still be quoted word for word.
TAG_START = re.compile(r"<(?=\s*/?\s*(?:material|item|task)\b)", re.IGNORECASE)
ESCAPED_TAG_START = re.compile(r"&lt;(?=\s*/?\s*(?:material|item|task)\b)", re.IGNORECASE)
TOKEN = re.compile(r"[A-Za-z]{1,6}|\S|\n")


class Citable(Protocol):
    """A stored passage, as far as prompts need to know it."""

    @property
    def pk(self) -> Any: ...
    @property
    def text(self) -> str: ...
    @property
    def file(self) -> str: ...
    @property
    def locator(self) -> str: ...
    @property
    def heading(self) -> str: ...


def count_tokens(text: str) -> int:
    """A cautious estimate for any tokenizer. Digits and signs count singly, because workbooks are full of them."""
    return len(TOKEN.findall(text))


def passage_id(passage: Citable) -> str:
    return f"p{passage.pk}"


def unescape(text: str) -> str:
    return ESCAPED_TAG_START.sub("<", text)


def _attributes(values: Mapping[str, object]) -> str:
    def plain(value: object) -> str:
        return " ".join(str(value).split()).translate(str.maketrans('"<>', "”‹›"))

    return "".join(f' {name}="{plain(value)}"' for name, value in values.items() if value not in ("", None))


@dataclass(frozen=True)
class Item:
    """A passage, a question, a finding or a turn. A reply refers to it by `id`; `about` says what it is."""

    text: str
    id: str = ""
    about: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of_passage(cls, passage: Citable, **about: object) -> "Item":
        origin: dict[str, object] = {"source": passage.file, "at": passage.locator}
        if isinstance(passage, Passage) and passage.is_spoken:
            origin |= {"said_by": passage.author, "answering": passage.heading}
        elif passage.heading not in passage.locator:
            origin["under"] = passage.heading
        if isinstance(passage, Passage) and passage.dated:
            origin["dated"] = passage.dated.date()
        return cls(passage.text, passage_id(passage), origin | about)

    def render(self) -> str:
        return f"<item{_attributes({'id': self.id, **self.about})}>\n{TAG_START.sub('&lt;', self.text)}\n</item>"

    @cached_property
    def tokens(self) -> int:
        return count_tokens(self.render()) + 1

    def pieces(self, tokens: int) -> Iterator["Item"]:
        """Itself, or where it is too long, consecutive pieces that all keep its id."""
        if self.tokens <= tokens or len(self.text) < 2:
            yield self
            return
        middle = len(self.text) // 2
        breaks = (self.text.rfind(mark, middle // 2, middle) for mark in ("\n", ". ", " "))
        cut = next((position + 1 for position in breaks if position > 0), middle)
        yield from replace(self, text=self.text[:cut]).pieces(tokens)
        yield from replace(self, text=self.text[cut:]).pieces(tokens)


@dataclass(frozen=True)
class Material:
    title: str
    items: Sequence[Item]

    @classmethod
    def of_text(cls, title: str, text: str) -> "Material":
        return cls(title, [Item(text)] if text else [])

    @classmethod
    def of_texts(cls, title: str, texts: Mapping[str, str]) -> "Material":
        """Things that the reply will name, by their ids: {"q1": "Why…?"}."""
        return cls(title, [Item(text, name) for name, text in texts.items()])

    @classmethod
    def of_passages(cls, title: str, passages: Iterable[Citable]) -> "Material":
        return cls(title, [Item.of_passage(passage) for passage in passages])

    def render(self) -> str:
        body = "\n".join(item.render() for item in self.items) or "(none)"
        return f"<material{_attributes({'title': self.title})}>\n{body}\n</material>"

    @cached_property
    def tokens(self) -> int:
        return count_tokens(self.render())

    def split(self, tokens: int) -> list["Material"]:
        """All of it, in order, in parts of at most so many tokens, each of which says that it is a part."""
        if self.tokens <= tokens:
            return [self]
        room = max(tokens - Material(f"{self.title} (part 999 of 999)", []).tokens, 100)
        groups: list[list[Item]] = [[]]
        used = 0
        for piece in (piece for item in self.items for piece in item.pieces(room)):
            size = piece.tokens
            if groups[-1] and used + size > room:
                groups.append([])
                used = 0
            groups[-1].append(piece)
            used += size
        return [Material(f"{self.title} (part {n} of {len(groups)})", items) for n, items in enumerate(groups, 1)]


def within(materials: Iterable[Material], tokens: int) -> list[Material]:
    """As much as fits, from the start. One that is cut short says so in its title."""
    kept: list[Material] = []
    for material in materials:
        if material.tokens > tokens:
            first = material.split(tokens - 20)[0]
            items = first.items if first.tokens <= tokens else []
            return [*kept, Material(f"{material.title} (cut short: there is no room for the rest)", items)]
        kept.append(material)
        tokens -= material.tokens
    return kept
