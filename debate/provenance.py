"""What can be known exactly about the parties: their dates, which replaces which, and which are copies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath

from core.evidence import Evidence
from core.language.editions import Version, version_numbers, version_of
from core.language.quantities import periods
from core.language.sentences import sentences
from core.language.terms import terms, words
from debate.positions import Party, quoted

FRONT_PASSAGES = 6
LONGEST_TITLE = 12
COPY_OVERLAP = 0.9

RULEBOOK = frozenset(
    terms("policy procedure process guide guidance manual handbook standard rules instructions runbook sop checklist")
)
EDITION_WORDS = frozenset(terms("version v rev revision edition draft final old new copy updated latest current"))
DATED = re.compile(r"\b(effective|issued|updated|revised|reviewed|dated?|in force|version|revision|edition)\b", re.I)
ITSELF = r"(?:^|\b(?:(?:this|these)(?: [\w.-]+){0,3}|it|and|which) )"
REPLACES = re.compile(rf"{ITSELF}(?:super[sc]edes?|replaces|overrides|takes precedence over)\b:?(.*)", re.I | re.S)
EVERYTHING_EARLIER = re.compile(r"\b(previous|earlier|prior|older|former)\b", re.I)
RETIRED = re.compile(
    r"(?:^\W*(?:status:\s*)?|\bthis(?: [\w.-]+){0,2} (?:is|was|has been)(?: now)? )"
    r"(?:super[sc]eded|obsolete|withdrawn\W*$|replaced by|no longer (?:in force|current|valid))",
    re.I,
)


@dataclass(frozen=True)
class Card:
    """What everyone in the debate may know of a party."""

    key: int
    name: str
    title: str
    dated: date | None
    version: Version
    copy_of: int | None = None

    @property
    def label_terms(self) -> set[str]:
        return set(terms(f"{PurePosixPath(self.name).stem} {self.title}"))

    @property
    def is_rulebook(self) -> bool:
        return bool(self.label_terms & RULEBOOK) or bool(self.version)

    @property
    def topic(self) -> set[str]:
        """The title without what changes from one edition to the next."""
        named = terms(self.title or PurePosixPath(self.name).stem)
        return {term for term in named if term.isalpha()} - EDITION_WORDS - RULEBOOK

    def is_edition_of(self, other: "Card") -> bool:
        return self.is_rulebook and other.is_rulebook and bool(self.topic) and self.topic == other.topic

    def is_later_than(self, other: "Card") -> bool:
        if self.version and other.version and self.is_edition_of(other):
            return self.version > other.version
        # Files saved in the same few weeks are of an age.
        return bool(self.dated and other.dated and (self.dated - other.dated).days > 27)


def cards_of(parties: Sequence[Party]) -> dict[int, Card]:
    shingles = {party.key: _shingles(party.text) for party in parties}
    cards = {}
    for place, party in enumerate(parties):
        original = next((p.key for p in parties[:place] if _is_copy(shingles[p.key], shingles[party.key])), None)
        title, front = _title(party), list(_front_matter(party))
        version = version_of(" ".join([title, *(line for line in front if DATED.match(line)), party.name]))
        dated = _stated_date(front) or party.dated
        cards[party.key] = Card(party.key, party.name, title, dated, version, original)
    return cards


def replacement(party: Party, card: Card, other: Card) -> Evidence | None:
    """The party's own words saying that it replaces the other document."""
    for source in party.sources:
        if not re.search(r"super[sc]ede|replaces|overrides|precedence", source.text, re.I):
            continue
        for sentence in sentences(source.text):
            if (match := REPLACES.search(sentence)) and _refers_to(match[1], card, other):
                return quoted(source, sentence)
    return None


def retirement(party: Party) -> Evidence | None:
    """The party's own words saying that it is no longer in force."""
    for source in party.sources[:FRONT_PASSAGES]:
        if sentence := next((sentence for sentence in sentences(source.text) if RETIRED.search(sentence)), None):
            return quoted(source, sentence)
    return None


def _refers_to(target: str, card: Card, other: Card) -> bool:
    if other.key == card.key or other.is_later_than(card):
        return False
    if other.name.casefold() in target.casefold():
        return True
    named = card.is_edition_of(other) or (bool(other.topic) and other.topic <= set(terms(target)))
    if versions := version_numbers(target):
        return named and other.version in versions
    if years := {found.when.year for found in periods(target) if found.when and found.when.year}:
        own_years = {int(term) for term in other.label_terms if term.isdecimal()}
        return named and bool(years & {*own_years, other.dated.year if other.dated else 0})
    if card.is_edition_of(other):
        return bool(EVERYTHING_EARLIER.search(target)) and card.is_later_than(other)
    return named


def _title(party: Party) -> str:
    first = party.text.strip().partition("\n")[0].strip("# ")
    is_heading = len(first.split()) <= LONGEST_TITLE and not first.endswith(".") and " | " not in first
    return first if first and is_heading and not party.sources[0].is_spoken else ""


def _front_matter(party: Party) -> Iterator[str]:
    for source in party.sources[:FRONT_PASSAGES]:
        yield from (line for line in sentences(source.text) if len(line.split()) <= LONGEST_TITLE)


def _stated_date(front: Sequence[str]) -> date | None:
    """A date that the document gives itself, which outranks the day on which its file was last saved."""
    days = [found.when.last_day() for line in front if DATED.match(line) for found in periods(line) if found.when]
    return max(filter(None, days), default=None)


def _shingles(text: str) -> set[int]:
    run = words(text)
    return {hash(tuple(run[start : start + 3])) for start in range(max(1, len(run) - 2))}


def _is_copy(one: set[int], other: set[int]) -> bool:
    return len(one & other) >= COPY_OVERLAP * max(len(one), len(other))
