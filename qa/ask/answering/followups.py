"""Turns "And for March?" or "Who approves it?" into a question that stands alone."""

import re
from collections.abc import Sequence

from core.language.names import NAME
from core.language.terms import STOP_WORDS, terms
from core.search.specifics import specifics
from qa.ask.answering.question import Asked
from qa.ask.answering.types import Exchange

_LEAD_IN = re.compile(r"^(?:(?:and|but|ok|okay|so|then)\b,? *)+", re.IGNORECASE)
_VARIATION = re.compile(r"(?:what about|how about|same for) (.+)|((?:for|in|on|at|to|with) .+)", re.IGNORECASE)
_PREPOSITION = re.compile(r"^(?:for|in|on|at|to|with) ", re.IGNORECASE)
_PRONOUN = re.compile(
    r"\b(?:it|they|them|(?:that|this|those|these)(?: ones?)?(?= *(?:\?|$|\w+ed\b|come|go\b)))(?!['’\w])", re.I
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
    if len(own.terms) > MOST_TERMS_OF_ITS_OWN or own.names or own.specifics or not (topic := _topic(previous)):
        return question
    if _PRONOUN.search(rest):
        whole = _PRONOUN.sub(lambda _: f"the {topic}", rest, count=1)
    elif not own.terms:
        whole = _asked_again(rest, previous, topic)
    else:
        return question
    return f"{whole[:1].upper()}{whole[1:]}?"


def _asked_again(opening: str, previous: str, topic: str) -> str:
    """A bare "Why?" after "When do we order?" is "Why do we order?"."""
    if clause := re.search(r" (?:do|does|did|should|must) .+?(?=[?. ]*$)", previous):
        return opening + clause[0]
    return f"What is the reason for the {topic}" if opening.lower() == "why" else f"{opening}, for the {topic}"


def _varied(previous: str, new: str) -> str:
    """The earlier question with its period, id or name exchanged for the new one."""
    bare = _PREPOSITION.sub("", new)
    if kinds := specifics(bare).keys():
        tokens = [token for token in re.finditer(r"\w[\w.-]*\w|\w", previous) if specifics(token[0]).keys() & kinds]
        if tokens:
            return previous[: tokens[0].start()] + bare + previous[tokens[-1].end() :]
    elif bare[:1].isupper() and (names := list(_NAME.finditer(previous))):
        return previous[: names[-1].start()] + bare + previous[names[-1].end() :]
    stem = previous.rstrip("?. ")
    ending = re.fullmatch(r"(.+ (?:for|in|on|at|to|with|of|the)) .+", stem)
    if ending and not kinds:
        return f"{ending[1]} {bare.removeprefix('the ') if ending[1].endswith(' the') else bare}?"
    return f"{stem} {new if bare != new else f'for {new}'}?"


def _topic(previous: str) -> str:
    """What the earlier question was about: from its first "the", or else its telling words."""
    if named := re.search(r"\b(?:the|our|an?) (.+?)[?. ]*$", previous):
        return named[1]
    kept = [word for word in Asked(previous).subject.rstrip("?. ").split() if word.lower() not in STOP_WORDS]
    return " ".join(word for word in kept if terms(word))
