"""Whether words account for something, or only state it."""

import re

_REASON = (
    r"\b(?:because|since (?:it|they|the|we|that|this)|so that|in order to|due to|owing to|otherwise|or else|the reason"
    r"|that(?:'s| is) why|which is why|hence|therefore|as (?:it|they|we|these|those)\b|as the \w+(?: \w+)? \w+s\b"
    r"|to (?:avoid|prevent|cover|allow|ensure|protect|reflect|account|compensate|offset|comply|stop|keep|recover)"
    r"|so (?:it|they|we|the|no|nothing)\b|or (?:it|they|the \w+) will)"
)
REASON = re.compile(
    rf"{_REASON}|\b(?:covers|reflects|accounts for|allows for|compensates|represents|stands for)\b", re.IGNORECASE
)
# Enough to offer the words to somebody who asked why, but not to leave a question unasked.
HINT_OF_A_REASON = (
    rf"{_REASON}|\b(?:since (?!\d)|as a result|caused?|reason|driven by|led to|thanks to|on account of|in line with"
    r"|required by|reflect|to (?:meet|match|reduce|make|save|give|satisfy|fund)|following (?:the|a))\b"
    r"|, so \w|, as (?:the|a|an|our)\b"
)
SOURCE = re.compile(
    r"""\b(?:as\ per|per\ (?:the|our|(?-i:[A-Z]{2,}))|according\ to|in\ (?:line|accordance)\ with|source\b|ref\b
    |see\ \S|based\ on
    |(?:required|set|fixed|published|approved|mandated|specified|defined|laid\ down)\ (?:by|in|out)|comes?\ from
    |taken\ from
    |from\ (?:the|our)\ |(?:section|clause|article|schedule|annex|appendix|para\w*)\ \d|statutory|by\ law
    |legal\ (?:limit|min|max)
    |regulation|(?:standard|official)\ rate|contract(?:s|ual)?\b|tariff|price\ list|handbook|legislation
    |https?://|(?-i:ISO|RFC|BS|EN)\ ?\d)|§""",
    re.IGNORECASE | re.VERBOSE,
)
DOUBT = re.compile(
    r"""\b(?:todo|fixme|hack|magic|fudge|no\ idea|not\ sure|unsure|unclear|forg[eo]t
    |(?:can'?t|don'?t)\ (?:remember|recall|know|ask)
    |(?:no\ ?one|nobody)\ (?:knows|remembers)|(?:ask|see)\ me|long\ story|trust\ me|some\ reason|somehow
    |historical\ reasons
    |you\ know\ why|as\ discussed|verbal\w*)\b|\?""",
    re.IGNORECASE | re.VERBOSE,
)


def gives_reason(text: str) -> bool:
    return bool(REASON.search(text)) and not in_doubt(text)


def accounts_for(text: str) -> bool:
    """Whether the words give a reason, or a source that a successor could look up."""
    return bool(REASON.search(text) or SOURCE.search(text)) and not in_doubt(text)


def in_doubt(text: str) -> bool:
    return bool(DOUBT.search(text.replace("’", "'")))
