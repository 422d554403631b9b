"""Small pieces of English that the product writes."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import PureWindowsPath

from core.language.quotes import Quote, squeeze
from core.language.terms import terms, words

LIST_MARK = re.compile(r"^(?:[-+*•]|\d{1,2}[.)])\s+(?:\[[ xX]\]\s+)?")


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def file_name(path: str) -> str:
    return PureWindowsPath(path).name or path


def place(quote: Quote) -> str:
    return f"{file_name(quote.file)} ({quote.locator})"


def in_words(identifier: str) -> str:
    """LATE_FEE and lateFee both read "late fee"."""
    return " ".join(words(identifier))


def listed(items: Sequence[str], most: int | None = 4, word: str = "and") -> str:
    shown = [*items[: most - 1], f"{len(items) - most + 1} others"] if most and len(items) > most else list(items)
    return f" {word} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def clipped(text: str, around: str = "", most: int = 170) -> str:
    """The text without its list mark or full stop, cut at spaces to the part around some words if it is long."""
    text = LIST_MARK.sub("", squeeze(text)).rstrip(".:;, ")
    if len(text) <= most:
        return text
    middle = max(text.lower().find(around.lower()), 0) + len(around) // 2
    start = max(0, min(middle - most // 2, len(text) - most))
    part = text[start : start + most]
    if start:
        part = "…" + part.partition(" ")[2]
    return _broken_off(part) if start + most < len(text) else part


def shortened(text: str, limit: int) -> str:
    return text if len(text := text.strip()) <= limit else _broken_off(text[: max(limit - 1, 0)])


def _broken_off(part: str) -> str:
    """At the last space, unless that would lose a long path or address."""
    return (part.rpartition(" ")[0] if " " in part[-30:] else part).rstrip(".:;, ") + "…"


def quoted(text: str, around: str = "", most: int = 170) -> str:
    return f"“{clipped(text, around, most)}”"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def punctuated(text: str, *, is_speech: bool = False) -> str:
    """With a capital and a full stop. An identifier keeps its case, and in a file a hyphenated word may be one."""
    if (first := re.match(r"[a-z'’-]+[,.:;]?(?: |$)", text)) and (is_speech or "-" not in first[0]):
        text = capitalised(text)
    return text if not text or text.rstrip("\"'”’)").endswith((".", "?", "!", "…")) else f"{text}."


def opened(sentence: str) -> str:
    """With a capital wherever "the" opens a sentence. A file's name keeps its own case."""
    return re.sub(r"(^|\? )the ", r"\1The ", sentence)


def shared_phrase(text: str, other: str) -> str:
    """The longest run of the text's own words that the other has too, as a name for what both are about."""
    held = set(terms(other))
    runs: list[list[str]] = [[]]
    for word in text.split():
        bare = word.strip(',.;:()“”"')
        is_shared = bool(terms(bare)) and set(terms(bare)) <= held and not any(map(str.isdigit, bare))
        if is_shared:
            runs[-1].append(bare)
        if not is_shared or bare != word.lstrip('(“"'):  # Punctuation after a word ends a run too.
            runs.append([])
    phrase = max(map(" ".join, runs), key=lambda run: len(terms(run)))
    is_capital_by_place = text.startswith(phrase) and phrase.split(" ")[0] not in other.partition(" ")[2]
    return phrase[:1].lower() + phrase[1:] if is_capital_by_place and phrase[1:2].islower() else phrase
