"""Typed words that mean the same as one of the buttons, and so are no answer to keep."""

import re

from offboarding.interview.language.stance import says_nothing
from offboarding.interview.models import Response

PHRASES = {
    Response.SKIP: r"skip(?: (?:this|that)(?: one)?)?|next(?: one| question)?|move on|no comment"
    r"|(?:i'd )?rather not say",
    Response.LATER: r"(?:(?:i'?ll|i will|will) (?:do|answer|check)(?: it| this| that)? |ask me )?later|not now"
    r"|(?:i'?ll |will )?(?:come|get) back to (?:you|this|that|it)(?: later)?",
    Response.DONT_KNOW: r"(?:that'?s )?not (?:my (?:job|area|thing|department)|mine)",
}


def passed_with(text: str) -> Response | None:
    if says_nothing(text):
        return Response.DONT_KNOW
    said = re.sub(r"\b(?:please|pls|sorry|thanks)\b", "", text.lower().replace("’", "'")).strip(" \n.,!")
    return next((response for response, phrase in PHRASES.items() if re.fullmatch(phrase, said)), None)
