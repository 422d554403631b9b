"""Turning fragments, questions and headings into the package's own English."""

import re

from core.language.composing import LIST_MARK, punctuated
from core.language.quotes import squeeze
from core.language.sentences import sentences

SECTION_NUMBER = re.compile(r"^(?:(?:section|step|part) )?\d+(?:\.\d+)*[.):]?\s+", re.IGNORECASE)
NO_REASON = re.compile(r",? (?:with no reason given|without saying why|and nothing says why)", re.IGNORECASE)
LEANS_BACK = re.compile(r"(?:it|they|this|that|these|those|he|she|such|otherwise)\b", re.IGNORECASE)
ASIDE = re.compile(r"^(?:and|but|so|also|oh|well)\b,?\s+", re.IGNORECASE)
THIRD_PERSON = {
    r"\byour successor\b": "the successor",
    r"\byou have\b": "{name} has",
    r"\bhave you\b": "has {name}",
    r"\byou are\b": "{name} is",
    r"\bare you\b": "is {name}",
    r"\bwere you\b": "was {name}",
    r"\bdo you\b": "does {name}",
    r"\b(did|would|could|can|will|should) you\b": r"\1 {name}",
    r"\byou (leave|know|use|mean|run)\b": r"{name} \1s",
    r"\byou (mentioned|said|named)\b": r"{name} \1",
    r"\byour\b": "{name}’s",
}


def sentence(text: str) -> str:
    return punctuated(re.sub(r"!+$", "!", LIST_MARK.sub("", squeeze(text)).strip(",;: ")))


def heading(text: str) -> str:
    return sentence(SECTION_NUMBER.sub("", squeeze(text))).rstrip(".")


def about_the_leaver(question: str, name: str) -> str:
    """A question put to the leaver, as it reads to somebody else. What it quotes is left alone."""
    pieces = re.split(r"(“[^”]*”)", question)
    for pattern, replacement in THIRD_PERSON.items():
        words = replacement.format(name=name.replace("\\", ""))
        pieces[::2] = [re.sub(pattern, words, piece, flags=re.IGNORECASE) for piece in pieces[::2]]
    return sentence("".join(pieces))


def asking_part(question: str) -> str:
    """A question without the statements that set it up."""
    asking = [each for each in sentences(question) if each.endswith("?") and each.count("“") == each.count("”")]
    return " ".join(asking) or question


def without_complaint(summary: str) -> str:
    """A finding's summary, once the reason that it missed has been given."""
    return NO_REASON.sub("", summary)


def in_single_quotes(text: str) -> str:
    """For a file's labels and sentences. Double quotation marks are kept for people's own words."""
    return text.replace("“", "‘").replace("”", "’")
