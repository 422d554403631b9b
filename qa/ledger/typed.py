"""Checks on what people type into the ledger."""

import re

from core.errors import Problem
from core.evidence.spoken import storable
from core.language.quotes import squeeze

LONGEST_QUESTION = 2_000
LONGEST_TEXT = 20_000
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the control characters that a workbook cannot hold."""
    return _UNPRINTABLE.sub(" ", text)


def typed_question(text: str) -> str:
    question = squeeze(storable(printable(text)))
    if not question:
        raise Problem("Type a question first.")
    if len(question) > LONGEST_QUESTION:
        raise Problem(f"A question can have {LONGEST_QUESTION:,} characters at most. Put the detail in its context.")
    return question


def typed_text(text: str, name: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Problem(f"The {name} can have {LONGEST_TEXT:,} characters at most. Upload anything longer as a file.")
    return storable(printable(text))
