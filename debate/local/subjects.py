"""Telling a real disagreement from answers about different things: two periods, two regions, two people of one name."""

import re

from core.language.calendar_names import MONTHS
from core.language.quantities import periods, periods_differ, quantities
from core.language.roles import ROLE
from core.language.sentences import sentences
from core.language.terms import STOP_WORDS, terms
from debate.local.claims import Claim
from debate.local.spans import NAME
from debate.positions import NO, Party, Position, Subject
from debate.provenance import EDITION_WORDS, RULEBOOK, Card

# Two passages this full of names are about one thing only if they have a good share of them in common.
MANY_NAMES = 3
SHARED_NAMES = 0.65

# Two versions of a rule often name different roles, which does not make them rules about different things.
NAMES_A_ROLE = re.compile(rf"\b{ROLE}s?\b", re.I)
CALENDAR = re.compile(rf"\w+day$|(?:{'|'.join(MONTHS).title()})\b|Q\d")
NAMES_SOMETHING = re.compile(r" [\"“]?[A-Z][\w.]|\d(?:st|nd|rd|th) ")
QUALIFYING = r"(?:^|\b(?:[Ii]n|[Aa]t|[Ff]or|of) )(?:[Tt]he )?"
REGION = re.compile(r"\b(?:north|south|east|west)(?:ern)?\b", re.I)


def subject_of(claim: Claim, party: Party, card: Card, question: str) -> Subject:
    known = set(terms(f"{question} {claim.answer}"))
    sentence = _without_answer(claim)
    labels = f"{card.title}\n{claim.source.heading}"
    # Headings capitalise anything, so a word in one is a name only if the prose capitalises it too.
    in_prose = {word for line in sentences(party.text[:20_000]) if line.endswith(".") for word in _names(line)}
    qualifiers = [name for name in sorted(in_prose) if name in labels] + REGION.findall(f"{labels} {sentence}")
    qualifiers += [name for name in _names(sentence) if re.search(QUALIFYING + re.escape(name), sentence)]
    around = [name for line in sentences(claim.source.text) for name in _names(line)]
    around += [found.text for found in quantities(claim.source.text)] if len(around) >= MANY_NAMES else []
    return Subject(
        qualifiers=[name for name in dict.fromkeys(qualifiers) if _is_new(name, known)],
        periods=_periods_of(claim, card),
        # Only a question that names something can be about two things of one name.
        surroundings=sorted(set(terms(" ".join(around))) - known) if NAMES_SOMETHING.search(question) else [],
    )


def is_off_period(claim: Claim, card: Card, question: str) -> bool:
    """Whether the question asks about one period and the claim is about another."""
    # A closed question may be asking whether that is the date, and "No" is then the answer.
    is_about_a_date = claim.ruling == NO and any(found.kind == "date" for found in periods(question))
    return not is_about_a_date and periods_differ(question, ", ".join(_periods_of(claim, card)))


def _periods_of(claim: Claim, card: Card) -> list[str]:
    # The year in a rulebook's title is its edition. In a report's, it is what the figures are about.
    labels = "" if card.is_rulebook else f"{card.title}\n{claim.source.heading}"
    return [found.text for found in periods(_without_answer(claim)) or periods(labels)]


def _without_answer(claim: Claim) -> str:
    if claim.ruling is not None:
        return claim.sentence
    return claim.sentence.replace(claim.source.text[claim.start : claim.end], "…")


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
        if (
            name
            and not NAMES_A_ROLE.search(name)
            and not set(terms(name)) & (RULEBOOK | EDITION_WORDS - {"new", "old"})
        ):
            names.append(name)
    return names


def _is_new(name: str, known: set[str]) -> bool:
    return bool(set(terms(name)) - known)
