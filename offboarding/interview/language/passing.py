"""Typed words that mean the same as one of the buttons, and so are no answer to keep."""

import re

from offboarding.interview.language.stance import says_nothing
from offboarding.interview.models import Response

# These explain nothing to a successor, so the question must not count as answered.
WAVES_AWAY = (
    r"(?:i )?(?:already (?:told you|said|answered)|(?:told you|said|answered)(?: that| this)? already)(?: that)?"
    r"|(?:see|as|same as) (?:above|before|earlier|(?:my |the )?last (?:one|answer))|(?:as|like) i said"
    r"|(?:(?:it'?s|it is) (?:all )?in|read|see) the (?:files?|notes|docs?|documents?)"
    r"|(?:it |that )?does ?n['o]?t matter|who cares"
)
PHRASES = {
    Response.SKIP: r"skip(?: (?:this|that)(?: one)?)?|next(?: one| question)?|move on|no comment"
    r"|(?:i'd )?rather not say|" + WAVES_AWAY,
    Response.LATER: r"(?:(?:i'?ll|i will|will) (?:do|answer|check)(?: it| this| that)? |ask me )?later|not now"
    r"|(?:i'?ll |will )?(?:come|get) back to (?:you|this|that|it)(?: later)?",
    Response.DONT_KNOW: r"(?:that'?s )?not (?:my (?:job|area|thing|department)|mine)",
}


def passed_with(text: str) -> Response | None:
    if says_nothing(text):
        return Response.DONT_KNOW
    return next((response for response, phrase in PHRASES.items() if re.fullmatch(phrase, _plain(text))), None)


def waves_away(text: str) -> bool:
    return bool(re.fullmatch(WAVES_AWAY, _plain(text)))


def _plain(text: str) -> str:
    return re.sub(r"\b(?:please|pls|sorry|thanks)\b", "", text.lower().replace("’", "'")).strip(" \n.,!")
