"""Whether two short answers say the same thing."""

import re

from core.language.quantities import Quantity, quantities
from core.language.terms import terms, words
from core.search.synonyms import synonyms

# One of these on one side only makes a different answer, however much else is shared.
CONTRARY = frozenset({"no", "not", "never", "non", "deputy", "assistant", "vice", "former", "before", "after"})
# "No later than" sets a limit and denies nothing.
LIMIT = re.compile(r"\bnot? \w+ than\b", re.IGNORECASE)


def same_answer(one: str, other: str) -> bool:
    """One may be the fuller: "30 days" is "within thirty days", and "1914" is "1 May 1914"."""
    if is_nothing(one) and is_nothing(other):
        return True
    if CONTRARY & (set(words(LIMIT.sub("", one))) ^ set(words(LIMIT.sub("", other)))):
        return False
    fewer, more = sorted((quantities(one), quantities(other)), key=len)
    if fewer:
        return all(any(_same_quantity(ours, theirs) for theirs in more) for ours in fewer)
    shorter, longer = sorted((set(terms(text) or words(text)) for text in (one, other)), key=len)
    return bool(shorter) and shorter <= longer


def is_nothing(answer: str) -> bool:
    """Whether it gives an amount of nought, in figures or in words: "£0", "free", "no booking fee"."""
    if figures := quantities(answer):
        return all(found.value == 0 and not found.when and found.kind != "time" for found in figures)
    said = set(terms(answer))
    is_denied = bool(said & {"no", "not", "without"})
    if said & {"free", *synonyms("free")}:
        return not is_denied
    return words(answer) in (["none"], ["nothing"]) or (is_denied and bool(said & {"fee", *synonyms("fee")}))


def _same_quantity(one: Quantity, other: Quantity) -> bool:
    # Ten days are not ten working days.
    differently_counted = one.unit and other.unit and one.unit != other.unit and one.value == other.value
    return one.same_as(other) and not differently_counted
