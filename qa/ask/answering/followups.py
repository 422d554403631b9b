"""Turns "And for March?" or "What's her number?" into a question that stands alone."""

import re
from collections.abc import Sequence

from core.language.names import FULL_NAME, NAME
from core.language.terms import STOP_WORDS, terms
from core.search.similarity import closeness
from core.search.specifics import specifics
from qa.ask.answering.asked import Asked
from qa.ask.answering.types import Exchange

_LEAD_IN = re.compile(r"^(?:(?:and|but|ok|okay|so|then)\b,? *)+", re.IGNORECASE)
_VARIATION = re.compile(r"(?:what about|how about|same for) (.+)|((?:for|in|on|at|to|with) .+)", re.IGNORECASE)
_SMALL_WORDS = re.compile(r"^(?:(?:for|in|on|at|to|with|the|an?|our) )+", re.IGNORECASE)
_PERSON = re.compile(r"\b(?:(?P<whose>his|her(?= (?!about|on|for|at|to|if)\w))|he|she|him|her)\b", re.IGNORECASE)
_THING = re.compile(
    r"\b(?:(?P<whose>its|their)|it|they|them"
    r"|(?:that|this|those|these)(?: ones?)?(?= *(?:\?|$|\w+ed\b|come|go\b)))(?!['’\w])",
    re.IGNORECASE,
)
_NAME = re.compile(rf"(?<!^)\b(?:{NAME}\b|[A-Z]\w+)(?: [A-Z]\w+)*")  # Or "UK", or "NHS Wales".
_QUESTION_WORD = re.compile(r"\b(?:who|what|when|where|why|how|which|is|are|do|does|did|can|was)\b", re.IGNORECASE)
MOST_TERMS_OF_ITS_OWN = 2


def standing_alone(question: str, history: Sequence[Exchange]) -> str:
    if not history:
        return question
    previous = history[-1].question
    rest = _LEAD_IN.sub("", question).rstrip("?. ")
    variation = _VARIATION.fullmatch(rest)
    new = (variation[1] or variation[2]) if variation else rest if rest != question.rstrip("?. ") else ""
    if new and not _QUESTION_WORD.search(new):
        return _varied(previous, new)
    own = Asked(rest)
    if not own.names and _PERSON.search(rest) and (person := _person_in(history[-1])):
        whole = _PERSON.sub(lambda found: person + "’s" * bool(found["whose"]), rest, count=1)
    elif len(own.words) > MOST_TERMS_OF_ITS_OWN or own.names or own.specifics or not (topic := _topic(previous)):
        return question
    elif _THING.search(rest):
        names = _NAME.findall(previous) or re.findall(FULL_NAME, history[-1].answer.partition("\n")[0])
        owner = f"{names[-1] if names else f'the {topic}'}’s"
        whole = _THING.sub(lambda found: owner if found["whose"] else f"the {topic}", rest, count=1)
    elif not own.words:
        whole = _asked_again(rest, previous, topic)
    else:
        return question
    return f"{whole[:1].upper()}{whole[1:]}?"


def _person_in(last: Exchange) -> str:
    """Whoever the answer gave, or else whoever was asked about."""
    headline = last.answer.partition("\n")[0]
    if re.fullmatch(NAME, headline):
        return headline
    quoted = last.answer.rpartition(" said: ")[2]
    return next(iter([*re.findall(FULL_NAME, quoted), *_NAME.findall(last.question)]), "")


def _asked_again(opening: str, previous: str, topic: str) -> str:
    """A bare "Why?" after "When do we order?" is "Why do we order?"."""
    if clause := re.search(r" (?:do|does|did|should|must) .+?(?=[?. ]*$)", previous):
        return opening + clause[0]
    return f"What is the reason for the {topic}" if opening.lower() == "why" else f"{opening}, for the {topic}"


def _varied(previous: str, new: str) -> str:
    """The earlier question, with the new words in place of those that are most like them."""
    bare = _SMALL_WORDS.sub("", new)
    if kinds := specifics(bare).keys():
        tokens = [token for token in re.finditer(r"\w[\w.-]*\w|\w", previous) if specifics(token[0]).keys() & kinds]
        if tokens:
            return previous[: tokens[0].start()] + bare + previous[tokens[-1].end() :]
        return f"{previous.rstrip('?. ')} {new if bare != new else f'for {new}'}?"
    names = list(_NAME.finditer(previous)) if bare[:1].isupper() else []
    if not (phrases := [name.span() for name in names] or _phrases(previous)):
        return new
    near = closeness([bare], [previous[start:end] for start, end in phrases])[0]
    _, (start, end) = max(zip(near.round(2).tolist(), phrases, strict=True))
    return previous[:start] + bare + previous[end:]


def _phrases(question: str) -> list[tuple[int, int]]:
    """Each run of telling words."""
    runs: list[tuple[int, int]] = []
    for word in re.finditer(r"[^\W\d][\w-]*", question):
        if word[0].lower() not in STOP_WORDS:
            adjoins = bool(runs) and question[runs[-1][1] : word.start()] == " "
            runs.append((runs.pop()[0] if adjoins else word.start(), word.end()))
    return runs


def _topic(previous: str) -> str:
    """What the earlier question was about: from its first "the", or else its telling words."""
    if named := re.search(r"\b(?:the|our|an?) (.+?)[?. ]*$", previous):
        return named[1]
    return " ".join(word for word in previous.rstrip("?. ").split() if terms(word))
