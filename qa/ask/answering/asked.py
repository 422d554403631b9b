"""A question as the local engine takes it: what it wants, and which of its words must be accounted for."""

import re
from collections.abc import Callable, Collection, Iterable
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

from core.language.terms import STOP_WORDS, stem, terms, words
from core.search.fitted import Classifier, plain_grams
from core.search.meaning import Likeness
from core.search.specifics import Specifics, specifics, with_plain_periods
from core.search.synonyms import synonyms, vocabulary

INTENTS = Classifier(Path(__file__).with_name("intents.npz"), plain_grams, meaning_weight=0.6)
RAREST = 4.0
ONLY_ASKS = 8.0
BY_SYNONYM, BY_SPELLING = 0.8, 0.7
_NAME = re.compile(r"(?<![.?!] )(?<!^)\b[A-Z][\w&-]+")


class Asked:
    def __init__(self, text: str, rarity: Callable[[str], float] = lambda term: 2.0) -> None:
        self.text, self._rarity = text, rarity

    @cached_property
    def intents(self) -> dict[str, float]:
        return INTENTS.likelihoods([self.text])[0]

    @property
    def intent(self) -> str:
        return max(self.intents, key=lambda name: self.intents[name])

    def wants(self, *intents: str) -> float:
        return sum(self.intents[name] for name in intents)

    @cached_property
    def words(self) -> dict[str, str]:
        """Each term, in order, with the word that it came from."""
        return {stem(word): word for word in words(with_plain_periods(self.text)) if word not in STOP_WORDS}

    @cached_property
    def weights(self) -> dict[str, float]:
        """A rare word counts for most, unless it says what is wanted and not what about."""
        return {
            term: (1 + min(self._rarity(term), RAREST)) * max(0.15, 1 - self._asking.get(word, 0))
            for term, word in self.words.items()
        }

    @cached_property
    def only_asking(self) -> set[str]:
        return {term for term, word in self.words.items() if self._asking.get(word, 0) > 0.8}

    @cached_property
    def _asking(self) -> dict[str, float]:
        """How far each word, alone or with a neighbour, is what tells the intent: "altogether", "worked out"."""
        said = words(self.text.replace("'", "").replace("’", ""))
        kin = ("time", "due") if self.intent == "time" else (self.intent,)
        asking = {word: max(INTENTS.leaning(word, intent) for intent in kin) for word in said}
        for pair in pairwise(said):
            for word in pair:
                asking[word] += max(0, INTENTS.leaning(" ".join(pair), self.intent))
        # "Price" and "minimum" tell that a figure is wanted, but also which one.
        most = 0.35 if self.intent in ("amount", "fact") else 1
        shares = {word: min(most, max(0, leaning) / ONLY_ASKS) for word, leaning in asking.items()}
        return shares | {word: 1 for before, word in pairwise(said) if before == "how"}

    @cached_property
    def names(self) -> set[str]:
        """Terms written with a capital, where capitals mean something."""
        is_shouted = self.text.isupper() or (len(self.words) > 4 and self.text.istitle())
        return set() if is_shouted else set(terms(" ".join(_NAME.findall(self.text)))) & self.words.keys()

    @cached_property
    def specifics(self) -> Specifics:
        return {kind: values for kind, values in specifics(self.text).items() if kind not in ("weekday", "letter")}

    def met_in(self, text: str) -> dict[str, float]:
        """The terms that the text holds: 1 for the term itself, and less for a synonym or a near spelling."""
        held = terms_in(text)
        by_phrase = {
            term: BY_SYNONYM for phrase in self._phrases if synonyms(phrase) & held for term in phrase.split("_")
        }
        met = {term: max(_strength(term, held), by_phrase.get(term, 0)) for term in self.words}
        return {term: strength for term, strength in met.items() if strength}

    @cached_property
    def _phrases(self) -> list[str]:
        return [term for term in vocabulary(self.text) if "_" in term]

    def qualified(self, unmet: Collection[str]) -> set[str]:
        """The terms that one of these stands straight before, as "retail" does "price"."""
        neighbours = set(pairwise(words(self.text)))
        pairs = ((a, b) for a, b in pairwise(self.words) if (self.words[a], self.words[b]) in neighbours)
        return {b for a, b in pairs if a in unmet and a not in self.only_asking}

    def weight_of(self, met: Iterable[str]) -> float:
        return sum(self.weights.get(term, 0) for term in met)

    def coverage(self, text: str) -> float:
        """The share of the question that the text holds, with rare words counting for more."""
        held = sum(self.weights[term] * strength for term, strength in self.met_in(text).items())
        return held / (self.weight_of(self.words) or 1)

    def spells_out(self, label: str) -> float:
        """The share of a heading or a title that the question holds."""
        return min(1.0, sum(self.met_in(label).values()) / (len(terms_in(label)) or 1))

    def closeness_signs(self, likeness: Likeness, around: str) -> dict[str, float]:
        """How near a text comes, by meaning, to those of the question's words that are not around it."""
        met = self.met_in(around)
        closeness = {stem(word): close for word, close in likeness.words.items() if stem(word) in self.weights}
        reached = {term: max(close, met.get(term, 0)) for term, close in closeness.items()}
        weighed = sum(self.weights[term] * close for term, close in reached.items()) / (self.weight_of(reached) or 1)
        least = min((close for term, close in reached.items() if term not in self.only_asking), default=0)
        return {"likeness": 4 * likeness.whole, "least_closeness": 2 * least, "closeness": 4 * weighed}

    def part(self, text: str, intent: str) -> "Asked":
        """Some of its words, as a question of their own that is known to want this."""
        part = Asked(text, self._rarity)
        part.intents = {name: float(name == intent) for name in self.intents}
        return part

    def lacks_specifics(self, text: str) -> bool:
        """Whether the question names a number, id or period that the text does not."""
        held = specifics(text)
        return any(values - held.get(kind, set()) for kind, values in self.specifics.items())


@lru_cache(maxsize=4096)
def terms_in(text: str) -> frozenset[str]:
    return frozenset(terms(with_plain_periods(text)))


def _strength(term: str, held: frozenset[str]) -> float:
    if term in held:
        return 1.0
    if synonyms(term) & held:
        return BY_SYNONYM
    return BY_SPELLING * any(resembles(term, other) for other in held if other[0] == term[0])


def resembles(one: str, other: str) -> bool:
    """Whether one is short for the other, or a slip of the keys away from it."""
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < 4 or not (one + other).isalpha():
        return False
    return longer.startswith(shorter) or (len(shorter) > 5 and SequenceMatcher(None, one, other).ratio() >= 0.85)
