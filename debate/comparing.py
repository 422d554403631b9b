"""Whether two short answers say the same thing."""

from core.language.quantities import Quantity, quantities
from core.language.terms import terms, words

# One of these on one side only makes a different answer, however much else is shared.
CONTRARY = frozenset({"no", "not", "never", "non", "deputy", "assistant", "vice", "former", "before", "after"})


def same_answer(one: str, other: str) -> bool:
    """One may be the fuller: "30 days" is "within thirty days", and "1914" is "1 May 1914"."""
    if CONTRARY & (set(words(one)) ^ set(words(other))):
        return False
    fewer, more = sorted((quantities(one), quantities(other)), key=len)
    if fewer:
        return all(any(_same_quantity(ours, theirs) for theirs in more) for ours in fewer)
    shorter, longer = sorted((set(terms(text) or words(text)) for text in (one, other)), key=len)
    return bool(shorter) and shorter <= longer


def _same_quantity(one: Quantity, other: Quantity) -> bool:
    # Ten days are not ten working days.
    differently_counted = one.unit and other.unit and one.unit != other.unit and one.value == other.value
    return one.same_as(other) and not differently_counted
