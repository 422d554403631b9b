"""Whether a text holds the kind of thing that was asked for: a figure for "how much", a cause for "why"."""

import re

from core.search.answering.question import Sought
from core.search.specifics import MONTHS, WEEKDAYS

_NUMBER = (
    r"(?<![A-Za-z\d-])x?\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|fifty|sixty|seventy|eighty|ninety|hundreds?|thousands?|millions?|billions?|dozens?|half|third|quarter|double"
    r"|twice|once|free|none)\b|\bnothing\b(?! (?:is |was |yet )?(?:decided|agreed|settled|confirmed|signed))"
)
_UNIT_OF_TIME = (
    r"\b(?:seconds?|min(?:ute)?s?|h(?:ou)?rs?|days?|nights?|weeks?|fortnights?|months?|quarters?|years?|decades?"
    r"|centur(?:y|ies)|terms?)\b|\b(?:hour|dai|night|week|fortnight|month|quarter|year|annual)ly\b|\d[hdm]\b"
)
_CALENDAR = "|".join(f"{name[:3]}(?:{name[3:]})?s?" for name in (*MONTHS, *WEEKDAYS))
_CLOCK = r"\d:\d\d|\d ?[ap]m\b"
_MOMENT = (
    rf"\b(?:{_CALENDAR}|thurs?|sept|noon|midday|midnight|morning|afternoon|evening|spring|summer|autumn|winter"
    rf"|when|whenever|once|after|before|until|during|if)\b|{_CLOCK}|\d(?:st|nd|rd|th)\b|\d/\d"
    r"|(?<![\d,.£$€])\d{3,4}s?\b(?![,.]\d)"
)
_CAUSE = (
    r"\b(?:because|since (?!\d)|due to|owing to|so that|so (?:we|it|they|the)|in order to|as a result|caused?|reason"
    r"|driven by|led to|thanks to|otherwise|which is why|that is why|on account of|in line with|required by|reflects?"
    r"|to (?:avoid|prevent|ensure|cover|allow|reflect|keep|stop|meet|match|protect|reduce|make|save|comply|give|offset"
    r"|account|compensate|recover|satisfy|fund))\b|, as (?:the|it|they|we|a|an|our)\b"
)
_SOURCE = r"\b(?:from|source|based on|per|according to|set by|agreed|approved|taken|supplied|published|provided)\b"
_SOMEONE = (
    r"(?-i:\b[A-Z][a-z]+)|@|\b(?:\w{3,}(?:er|or|ant|ist|ian)s?|team|staff|desk|board|committee|department|office|I)\b"
)
_ARITHMETIC = (
    r"[=*×÷+%]|\b(?:times|multipl\w+|divid\w+|plus|minus|less|add\w*|subtract\w*|deduct\w*|sum|total|average|per"
    r"|greater|higher|lower|lesser|difference|ratio|share|percentage|calculat\w+|comput\w+|deriv\w+|by \w+ing)\b"
)
_SHAPES = {
    Sought.AMOUNT: _NUMBER,
    Sought.DURATION: rf"{_UNIT_OF_TIME}|\b(?:{_CALENDAR}|until|every|immediately|indefinitely|permanently)\b|{_CLOCK}",
    Sought.TIME: rf"{_MOMENT}|{_UNIT_OF_TIME}",
    Sought.REASON: _CAUSE,
    Sought.ORIGIN: rf"{_SOURCE}|{_CAUSE}",
    Sought.PERSON: _SOMEONE,
    Sought.FORMULA: _ARITHMETIC,
}
_PLACEHOLDER = re.compile(
    r"^\W*(?:to be (?:completed|confirmed|written|added|decided)|tb[acd]|todo|n/a"
    r"|(?:i )?(?:don['’]t|do not) (?:know|remember)|no idea|not sure)\b",
    re.IGNORECASE,
)
_WHAT_IF = re.compile(r"\bwhat (?:do|should) (?:I|we) do if\b", re.IGNORECASE)
_WHEN_DO_WE = re.compile(r"\bwhen (?:do|should) (?:I|we)\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(?:if|when|where|unless|case|event|otherwise|fail\w*|errors?|wrong|faults?|problems?|late|missing|not|no)\b",
    re.I,
)
_UNSPELT = re.compile(
    r"\b(?:usual|customary|(?:his|her|their|my) own (?:way|method)|(?:normal|same|standard|established) (?:way|manner)"
    r"|as (?:always|before|normal|discussed|agreed|needed|required|appropriate)|knows? (?:how|what))\b",
    re.IGNORECASE,
)


def is_placeholder(sought: Sought, text: str) -> bool:
    """Whether the text only points at knowledge, as "do the usual" does."""
    return bool(_PLACEHOLDER.search(text) or (sought in (Sought.METHOD, Sought.THING) and _UNSPELT.search(text)))


def misses_the_point(question: str, text: str, answer: str) -> bool:
    """An ordinary step is no answer to "What do I do if…?", nor a year to "When do I…?"."""
    if _WHAT_IF.search(question):
        return not _CONDITION.search(text)
    return bool(_WHEN_DO_WE.search(question) and re.fullmatch(r"\W*(?:\w+ )?(?:19|20)\d\d\W*", answer))


def has_shape(sought: Sought, text: str) -> bool:
    return sought not in _SHAPES or bool(re.search(_SHAPES[sought], text, re.IGNORECASE))
