"""How much of a question a text speaks to, allowing for other words for the same thing."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from core.search.retrieval import Retrieved
from core.search.specifics import clash, specifics
from core.search.synonyms import synonyms, vocabulary
from qa.ask.answering.question import Asked

BY_SYNONYM = 0.8
BY_SPELLING = 0.7
RAREST = 4.0
# Nobody writes "phone number" beside one.
_IMPLIED = {
    "phone": r"\b(?:x|ext\.? ?)\d{3,5}\b|(?:\+\d\d|\b0\d{2,4}) \d{3,4} ?\d{3,4}\b",
    "email": r"\w@\w",
    "price": r"[£$€]\d",
}


@lru_cache(maxsize=2048)
def terms_in(text: str) -> frozenset[str]:
    implied = (word for word, pattern in _IMPLIED.items() if re.search(pattern, text))
    return frozenset([*vocabulary(text), *implied])


class Matcher:
    def __init__(self, asked: Asked, retrieved: Retrieved) -> None:
        self.asked = asked
        self.weights = {term: 1 + min(retrieved.rarity(term), RAREST) for term in asked.terms}
        self.unheard_of = {term for term in asked.terms if not retrieved.frequency.get(term)}

    def strength(self, term: str, text: str) -> float:
        """From 0, where the text has nothing like the term, to 1, where it has the term itself."""
        held = terms_in(text)
        if term in held:
            return 1.0
        forms = [term, *(phrase for phrase in self.asked.phrases if term in phrase.split("_"))]
        if term not in self.asked.names and any(synonyms(form) & held for form in forms):
            return BY_SYNONYM
        return (
            BY_SPELLING
            if term.isalpha() and any(_resembles(term, other, term in self.unheard_of) for other in held)
            else 0.0
        )

    def names(self, term: str, text: str) -> bool:
        """Stricter than `strength`: a name that the files spell out is not met by a word that merely begins alike."""
        is_known_name = term in self.asked.names and term not in self.unheard_of
        return self.strength(term, text) > (BY_SPELLING if is_known_name else 0)

    def coverage(self, text: str) -> float:
        """The share of the question that the text holds, with rare words counting for more."""
        return self.weight_held(text) / (sum(self.weights.values()) or 1)

    def weight_held(self, text: str) -> float:
        return sum(weight * self.strength(term, text) for term, weight in self.weights.items())

    def subject_coverage(self, text: str) -> float:
        """The same, but for the act in "Who approved…?", and making little of words that no passage has."""
        weights = {term: 1 if term in self.unheard_of else weight for term, weight in self.weights.items()}
        weights.pop(self.asked.act, None)
        return sum(weight * self.strength(term, text) for term, weight in weights.items()) / (
            sum(weights.values()) or 1
        )

    def mentions(self, label: str) -> float:
        """The share of a label or value that the question holds."""
        wanted = [term for term in vocabulary(label) if "_" not in term]
        return sum(self.strength(term, self.asked.text) for term in wanted) / (len(wanted) or 1)

    def lacks_specifics(self, text: str) -> bool:
        """Whether the question names a number, id or period that the text does not."""
        held = specifics(text)
        return any(values - held.get(kind, set()) for kind, values in self.asked.specifics.items() if kind != "letter")

    def clashes(self, text: str) -> bool:
        """Whether the text is about another period or id than the one asked for."""
        held = {kind: values for kind, values in specifics(text).items() if kind != "number"}
        return clash(self.asked.specifics, held)

    def lacking_names(self, text: str) -> set[str]:
        return {name for name in self.asked.names if not self.strength(name, text)}


def _resembles(one: str, other: str, may_be_mistyped: bool) -> bool:
    """Whether one is short for the other, or a slip of the keys away from it."""
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < 4 or one[0] != other[0] or not other.isalpha():
        return False
    if longer.startswith(shorter) and (may_be_mistyped or len(longer) > len(shorter) + 1):
        return True
    return may_be_mistyped and len(longer) > 5 and SequenceMatcher(None, one, other).ratio() >= 0.83
