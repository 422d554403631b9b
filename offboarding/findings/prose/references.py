"""The files that prose names, and which of them it says feed which."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from core.language.composing import file_name
from offboarding.findings.file_names import FILE_NAME, SCRIPTS, extension
from offboarding.findings.types import Mention, Sentence

MOVES = re.compile(
    r"\b(?:paste|cop(?:y|ie)|import|load|feed|enter|transfer|go(?:es)?|put|key|add|record|update)\w*", re.I
)
INTO = re.compile(r"\b(?:into|to|in|feeds?|updates?)\b(?:\s+\S+){0,5}\s*$", re.IGNORECASE)
FROM = re.compile(r"\b(?:from|out of)\s+(?:\S+\s+){0,2}$", re.IGNORECASE)
TITLE = re.compile(
    r"\b(?:[Ss]ee|[Rr]efer to|[Cc]onsult|[Uu]se|using|[Ff]ollow|in|from|against|with|on) the ((?:[A-Z][\w&-]+ ){1,4}"
    r"(?i:guide|manual|schedule|checklist|register|matrix|template|tracker|runbook|workbook|spreadsheet|calculator))\b"
)


class Named(NamedTuple):
    name: str
    sentence: Sentence
    receives: bool
    gives: bool


def files_named(sentences: list[Sentence]) -> Iterator[Mention]:
    for sentence in (sentence for sentence in sentences if sentence.source in ("prose", "step")):
        for title in TITLE.findall(sentence.text):
            yield Mention(name=title, role="names", quote=sentence.quote, by_title=True)
    examples = {each.name for sentence in sentences if _shows_usage(sentence) for each in _named_in(sentence)}
    for _, section in groupby(sentences, key=lambda sentence: sentence.heading):
        named = [each for sentence in section for each in _named_in(sentence) if each.name not in examples]
        receivers = [each for each in named if each.receives]
        for each in named:
            alongside = [other for other in receivers[:50] if other.sentence is each.sentence and not each.receives]
            # Within one section of a procedure, "from this" and "into that" are most likely two ends of one step.
            nearby = receivers if each.gives and each.sentence.heading and len({r.name for r in receivers}) == 1 else []
            target = next((other.name for other in [*alongside, *nearby]), "")
            yield Mention(name=each.name, role="names", quote=each.sentence.quote, feeds=target, inferred=not alongside)


def _shows_usage(sentence: Sentence) -> bool:
    """A script's note on how to run it gives examples of names, not files that anybody has."""
    return sentence.source == "comment" and f"{file_name(sentence.quote.file)} " in sentence.text


def _named_in(sentence: Sentence) -> Iterator[Named]:
    text, start = re.sub(r"https?://\S+", "", sentence.text), 0
    for found in FILE_NAME.finditer(text):
        before, start = text[start : found.start()], found.end()
        gives = bool(FROM.search(before))
        runs = extension(found[0]) in SCRIPTS
        receives = not (gives or runs) and bool(MOVES.search(text[: found.start()]) and INTO.search(before))
        yield Named(file_name(found[0]), sentence, receives, gives or runs)
