"""Telling a real disagreement from answers about different things: two periods, two regions, two people of one name."""

import re

from core.quantities import periods, periods_differ
from core.search.words import STOP_WORDS, sentences, terms
from debate.local.claims import Claim
from debate.local.spans import NAME
from debate.positions import Party, Position, Subject
from debate.provenance import EDITION_WORDS, RULEBOOK, Card

# Two passages this full of names are about one thing only if they have a good share of them in common.
MANY_NAMES = 3
SHARED_NAMES = 0.5

# Two versions of a rule often name different roles, which does not make them rules about different things.
ROLES = frozenset(
    terms("director manager head officer lead team controller supervisor chief finance operations department board")
)
CALENDAR = re.compile(r"\w+day$|(?:Jan|Febr)uary|March|April|May|June|July|August|\w+[mo]ber$|Q\d")
REGION = re.compile(r"\b(?:north|south|east|west)(?:ern)?\b", re.I)


def subject_of(claim: Claim, party: Party, card: Card, question: str) -> Subject:
    known = set(terms(f"{question} {claim.answer}"))
    sentence = claim.sentence.replace(claim.source.text[claim.start : claim.end], "…")
    labels = f"{card.title}\n{claim.source.heading}"
    # Headings capitalise anything, so a word in one is a name only if the prose capitalises it too.
    in_prose = {word for line in sentences(party.text[:20_000]) if line.endswith(".") for word in _names(line)}
    labelled = [name for name in sorted(in_prose) if name in labels] + REGION.findall(labels)
    qualifiers = [name for name in (*labelled, *_names(sentence), *REGION.findall(sentence)) if _is_new(name, known)]
    # The year in a rulebook's title is its edition. In a report's, it is what the figures are about.
    when = periods(sentence) or ([] if card.is_rulebook else periods(labels))
    around = [name for line in sentences(claim.source.text) for name in _names(line)]
    around += [found.text for found in periods(claim.source.text)]
    return Subject(
        qualifiers=list(dict.fromkeys(qualifiers)),
        periods=[found.text for found in when],
        surroundings=sorted(set(terms(" ".join(around))) - known),
    )


def same_subject(one: Position, other: Position, cards: dict[int, Card]) -> bool:
    """Answers to one question are about one thing, unless there is a sign that they are not."""
    ours, theirs = set(one.subject.surroundings), set(other.subject.surroundings)
    fewest = min(len(ours), len(theirs))
    alike = len(ours & theirs) >= SHARED_NAMES * fewest
    if alike and len(ours & theirs) > 2 * MANY_NAMES and not (cards[one.party].title and cards[other.party].title):
        return True
    if periods_differ(", ".join(one.subject.periods), ", ".join(other.subject.periods)):
        return False
    if cards[one.party].is_edition_of(cards[other.party]):
        return True
    if _own_qualifiers(one, other) and _own_qualifiers(other, one):
        return False
    return alike or fewest < MANY_NAMES


def distinction(position: Position, others: list[Position]) -> str:
    """A few words for what sets this answer's subject apart from the others'."""
    own = [name for name in position.subject.qualifiers if all(name in _own_qualifiers(position, o) for o in others)]
    when = [period for period in position.subject.periods if any(period not in o.subject.periods for o in others)]
    return ", ".join([*own[:2], *when[:1]])


def _own_qualifiers(one: Position, other: Position) -> list[str]:
    theirs = {*terms(" ".join([*other.subject.qualifiers, other.answer])), *other.subject.surroundings}
    return [name for name in one.subject.qualifiers if _is_new(name, theirs)]


def _names(sentence: str) -> list[str]:
    names = []
    for match in NAME.finditer(sentence):
        parts = match[0].split()
        # Any word has a capital at the start of a sentence or a field.
        opens = not sentence[: match.start()].strip(" -*•#") or sentence[: match.start()].endswith("| ")
        if parts[0].lower() in STOP_WORDS or (opens and len(parts) == 1):
            parts = parts[1:]
        name = " ".join(part for part in parts if not CALENDAR.match(part))
        if name and not set(terms(name)) & (ROLES | RULEBOOK | EDITION_WORDS - {"new", "old"}):
            names.append(name)
    return names


def _is_new(name: str, known: set[str]) -> bool:
    return bool(set(terms(name)) - known)
