"""Whether two sentences cannot both hold. They must first be shown to share a subject and a scope."""

import re
from itertools import pairwise, takewhile

from core.language.calendar_names import WEEKDAYS
from core.language.quantities import Quantity, quantities
from core.language.terms import STOP_WORDS, terms, words
from offboarding.findings.across.conflicts import agree
from offboarding.findings.names import names_in

NEGATION = re.compile(r"\b(?:never|not|no longer|no one|nobody|cannot|no)\b|n['’]t\b", re.IGNORECASE)
PAST = re.compile(
    r"\b(?:used to|previously|formerly|originally|back then|at first|was|were|last (?:year|time))\b", re.I
)
CONDITIONAL = re.compile(r"\b(?:if|unless|except|when|otherwise)\b", re.IGNORECASE)
BOUNDARY = re.compile(r"\b(?:only|all|every(?:one|body)|any|appl(?:y|ies)|covers?|includ\w+|exclud\w+|except)\b", re.I)
RANKING = re.compile(r"\b(?:priorit\w+|comes? (?:first|before)|matters? (?:most|more)|m(?:ost|ore) important)\b", re.I)
CADENCE = re.compile(
    r"\b(?:(dai|week|fortnight|month|quarter|year)ly|(?:every|each) (da(?=y)|week|fortnight|month|quarter|year))", re.I
)
NEUTRAL = set(
    terms("never not no always only all every each don doesn isn won cannot now actually really fact more over above")
)


def clash(one: str, other: str, *, is_speech: bool = False) -> str | None:
    """The class of the contradiction, or None. In speech, a thing that was named before is named more briefly."""
    if PAST.search(one) or PAST.search(other) or _other_scope(one, other):
        return None
    ours, theirs = _subject(one), _subject(other)
    shared = ours & theirs
    if RANKING.search(one) and RANKING.search(other):
        return "priority" if _ranked_differently(one, other) else None
    is_alike = len(shared) >= max(2, 0.66 * min(len(ours), len(theirs))) and not _qualified_apart(one, other, shared)
    if _times(one) and _times(other) and _times(one).isdisjoint(_times(other)):
        return "time" if is_alike or (is_speech and is_about(one, other)) else None
    if not is_alike:
        return None
    if differing := _differing_values(one, other):
        return "time" if differing.kind in ("date", "period", "time") else "policy"
    if len(shared) < 0.6 * len(ours | theirs) or bool(CONDITIONAL.search(one)) != bool(CONDITIONAL.search(other)):
        return None
    if bool(NEGATION.search(one)) != bool(NEGATION.search(other)):
        return "scope" if BOUNDARY.search(f"{one} {other}") else "policy"
    return "scope" if {_extent(one), _extent(other)} == {"only", "all"} else None


def is_about(sentence: str, other: str) -> bool:
    """Whether the first thing that the sentence names, as in "the recharge goes…", is in the other too."""
    said = words(sentence)
    start = next((at + 1 for at, word in enumerate(said) if word in ("the", "our", "my")), 0)
    thing = _subject(" ".join(takewhile(lambda word: word not in STOP_WORDS, said[start : start + 3])))
    shared = _subject(sentence) & _subject(other)
    return bool(thing & shared) and not _qualified_apart(sentence, other, shared) and not PAST.search(sentence)


def kind_of(one: str, other: str, values: str) -> str:
    """The class of a conflict that has already been found. `values` are the two that differ."""
    if any(found.kind in ("date", "period", "time") for found in quantities(values)) or _times(values):
        return "time"
    if RANKING.search(one) and RANKING.search(other):
        return "priority"
    return "scope" if not quantities(values) and BOUNDARY.search(f"{one} {other}") else "policy"


def _subject(text: str) -> set[str]:
    plain = CADENCE.sub(" ", text)
    for found in reversed(quantities(plain)):
        plain = plain[: found.start] + plain[found.end :]
    return (
        {term for term in terms(plain) if term.isalpha() and len(term) > 1} - NEUTRAL - set(terms(" ".join(WEEKDAYS)))
    )


def _times(text: str) -> set[str]:
    days = {word.removesuffix("s") for word in words(text)} & set(WEEKDAYS)
    return (
        {f"week {day}" for day in days}
        or {(a or b).lower()[:2] for a, b in CADENCE.findall(text) if "week" not in (a, b)}
        or ({f"week {day}" for day in WEEKDAYS} if CADENCE.search(text) else set())
    )


def _differing_values(one: str, other: str) -> Quantity | None:
    ours, theirs = quantities(one), quantities(other)
    only_ours = [a for a in ours if not any(agree(a, b) for b in theirs)]
    only_theirs = [b for b in theirs if not any(agree(a, b) for a in ours)]
    if len(only_ours) != 1 or len(only_theirs) != 1:
        return None
    return (
        only_ours[0]
        if only_ours[0].kind == only_theirs[0].kind and only_ours[0].comparable_with(only_theirs[0])
        else None
    )


def _other_scope(one: str, other: str) -> bool:
    """Another year or another named party makes another subject."""
    years = [set(re.findall(r"\b(?:20\d\d|Q[1-4])\b", text)) for text in (one, other)]
    names = [
        {
            name
            for name in names_in(f"a {text[1:].partition(' ')[2]}")
            if not _times(name) and name.lower() not in rest.lower()
        }
        for text, rest in ((one, other), (other, one))
    ]
    return bool(years[0] and years[1] and years[0].isdisjoint(years[1])) or bool(names[0] and names[1])


def _qualified_apart(one: str, other: str, shared: set[str]) -> bool:
    """Whether each puts its own word before a shared one, as in "the stock report" and "the sales report"."""
    qualified = []
    for text in (one, other):
        written = [(terms(word) or [""])[0] for word in words(text)]
        own = _subject(text) - shared
        qualified.append({after for before, after in pairwise(written) if before in own and after in shared})
    return bool(qualified[0] & qualified[1])


def _extent(text: str) -> str:
    said = set(words(text))
    return "only" if "only" in said else "all" if said & {"all", "every", "any"} else ""


def _ranked_differently(one: str, other: str) -> bool:
    (first_before, first_after), (second_before, second_after) = (
        map(_subject, RANKING.split(text, maxsplit=1)) for text in (one, other)
    )
    if (first_before - second_before) & second_after and (first_after - second_after) & second_before:
        return True
    tops = [_subject(RANKING.sub("", text)) - set(terms("top main first thing job")) for text in (one, other)]
    is_top = all(re.search(r"\b(?:top|main|first|most)\b", text, re.IGNORECASE) for text in (one, other))
    return is_top and all(0 < len(top) <= 3 for top in tops) and tops[0].isdisjoint(tops[1])
