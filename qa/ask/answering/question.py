"""What a question is about, and what kind of thing would answer it."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Literal

from core.language.terms import STOP_WORDS, stem, terms
from core.search.specifics import Specifics, specifics
from core.search.synonyms import vocabulary


class Sought(Enum):
    """Where a question asks for several, the first of these counts."""

    REASON = auto()
    ORIGIN = auto()
    PERSON = auto()
    FORMULA = auto()
    DURATION = auto()
    AMOUNT = auto()
    TIME = auto()
    PLACE = auto()
    METHOD = auto()
    YES_OR_NO = auto()
    THING = auto()


Measure = Literal["phone", "percent", "count", "money", ""]

_OPENING = r"(?:^|[,.;:?] |\b(?:and|but|so|know|me|explain) )"
_SUMS = r"price|cost(?! code| cent)|rate|fee|budget|amount|discount|penalty|excess|salary|rent|allowance|float"
_PATTERNS = {
    Sought.REASON: r"\bwhy\b|\bhow come\b|\bwhat (?:caused|causes|led to|drove|explains)\b"
    r"|\bwhat(?:'s| is| was| are| were) (?:the |our )?(?:\w+ )?(?:reasons?|causes?|rationale|justification)"
    r"\b(?! codes?)",
    Sought.ORIGIN: r"\bwhere (?:do|does|did) .* (?:come|came) from\b"
    r"|\bwhat(?:'s| is) the (?:source|basis) (?:of|for)\b",
    Sought.FORMULA: r"\bhow\b(?! (?:much|many|long|often)).*\b(?:calculat|comput(?:e\b|ed)|deriv|work(?:s|ed)? .*out\b"
    r"|arrived? at|made up|get to the)|\bformula\b|\bwhat (?:goes into|makes up)\b"
    r"|\bhow does the (?:\w+ ){0,2}(?:(?:spread)?sheet|workbook|model) (?:get to|figure)\b",
    Sought.DURATION: r"\bhow (?:long|soon|quickly|fast|often|frequently|old|late|far (?:ahead|back|in advance))\b"
    r"|\bhow much (?:time|notice|warning)\b",
    Sought.AMOUNT: r"\bhow (?:much|many|far|big|large|high|low|heavy)\b|\b(?:what|which) (?:\w+ )?(?:number|percent"
    rf"|percentage|size|temperature|{_SUMS})\b|\bwhat (?:do|does|did|can|will|are|were) (?!.*\bdo (?:when|if)\b).*\b"
    r"(?:cost|charge|pay|paying|sell|spend|earn|weigh|bill|fine)\b"
    r"|\bwhat(?:'s| is| was| are) (?:the|our|this) (?:[\w']+ ){0,2}(?:most|least|maximum|minimum|limit|threshold|total"
    rf"|smallest|biggest|{_SUMS})\b|\b(?:phone|mobile|telephone|fax) number\b",
    Sought.PERSON: rf"{_OPENING}(?:\w+ )?(?:who|whom|whose)\b(?<!one who)|\bwhom?\?|\bwhich (?:person|colleague)\b",
    Sought.TIME: rf"{_OPENING}(?:by |until |since )?when\b|\b(?:what|which) (?:\w+ )?(?:time|day|date|month|year)\b"
    r"|\bwhat(?:'s| is) the (?:deadline|latest|earliest)\b",
    Sought.PLACE: rf"{_OPENING}where\b",
    Sought.METHOD: r"\bhow (?:do|does|did|is|are|should|can|to)\b|\bwhat (?:\w+ )?(?:do|should|must) (?:i|we) "
    r"(?:\w+ to )?(?:do|change)\b|\bwhat (?:are the (?:\w+ )?)?steps\b|\bwhat does .* involve\b",
    Sought.YES_OR_NO: r"(?:^|[,.] )(?:is|are|was|were|do|does|did|can|could|may|should|must|will|has|have|am)\b",
}
# Words that shape a question without saying what it is about.
_SCAFFOLDING = re.compile(
    r"\bhow (?:long|soon|quickly|often|many|come)\b|\bwhat (?:number|caused|causes|kind|sort|type|happens|happened)\b"
    r"|\b(?:comes?|came) from\b|\b(?:exactly|actually|really|normally|usually|supposed|meant|someone|somebody|anyone"
    r"|something|anything|thing|need|needs|want|wants|get|gets|got|reasons?|tell me|know|explain)\b",
    re.IGNORECASE,
)
_CALCULATING = re.compile(
    r"\b(?:calculat\w*|comput(?:e|ed)|derived?|work(?:s|ed)?|out|formula|(?:spread)?sheet|workbook|figure)\b", re.I
)
_NAME = re.compile(r"(?<![.?!] )(?<!^)\b[A-Z][\w&-]+")
_FOCUS = [
    re.compile(pattern)
    for pattern in (
        r"\bhow (?:much|many)(?: of (?:our|the))? (\w+)",
        r"\b(?:which|what) (?:[\w-]+ ){0,2}?(\w+) (?:is|was|are|do|does|did|should|can|will|of|\w+s)\b",
        r"\b(?:what|who)(?:'s| is| was| are| will be) (?:[\w'-]+ ){1,4}?(\w+)"
        r"(?: (?:for|of|in|at|on|with|to|if)\b|\?|$)",
    )
]
_MEASURES: dict[Measure, str] = {
    "phone": r"\b(?:phone|mobile|telephone|fax|extension) number\b|\bwhat number\b.*\b(?:call|ring)\b",
    "percent": r"\bpercent(?:age)?\b|\binterest rate\b",
    "count": r"\bhow many\b",
    "money": r"^how much (?:is|was) the "
    r"|\b(?:costs?|charge|pay|paying|paid|price|fee|salary|rent|budget|spend|bill|fine|penalty|owe)\b",
}
_ACT = re.compile(
    r"\bwho (?:has |had |last |first |originally )?(\w+ed|chose|made|wrote|built|set|put|gave|won|sent)\b"
)


@dataclass(frozen=True)
class Asked:
    text: str

    @cached_property
    def sought(self) -> Sought:
        return min(self.all_sought, key=list(Sought).index)

    @cached_property
    def all_sought(self) -> set[Sought]:
        lowered = self.text.lower().replace("’", "'")
        if re.match(r"(?:is|are) there\b", lowered):
            return {Sought.YES_OR_NO}
        return {sought for sought, pattern in _PATTERNS.items() if re.search(pattern, lowered)} or {Sought.THING}

    @cached_property
    def subject(self) -> str:
        """The question without its scaffolding."""
        text = _SCAFFOLDING.sub(" ", self.text)
        return _CALCULATING.sub(" ", text) if self.sought is Sought.FORMULA else text

    @cached_property
    def terms(self) -> list[str]:
        return [term for term in vocabulary(self.subject) if "_" not in term]

    @cached_property
    def phrases(self) -> list[str]:
        return [term for term in vocabulary(self.text) if "_" in term]

    @cached_property
    def names(self) -> set[str]:
        """Terms written with a capital, where capitals mean something."""
        written = [word for word in self.text.split() if word.lower() not in STOP_WORDS]
        if self.text.isupper() or (len(written) > 4 and self.text.istitle()):
            return set()
        return set(terms(" ".join(_NAME.findall(self.text)))) & set(self.terms)

    @cached_property
    def specifics(self) -> Specifics:
        found = specifics(self.text)
        if {"month", "number"} <= found.keys():
            found.pop("weekday", None)  # A date settles its weekday, which tables leave out.
        return found

    @cached_property
    def focus(self) -> str:
        """In "How many pallets…?", "Which pallets…?" or "What is the door code for…?", the stem of the noun."""
        lowered = self.text.lower().replace("’", "'")
        nouns = (match[1] for pattern in _FOCUS if (match := pattern.search(lowered)))
        return next((stem(noun) for noun in nouns if stem(noun) in self.terms), "")

    @cached_property
    def measure(self) -> Measure:
        """Of a question that asks for an amount, what sort of figure."""
        fitting = (measure for measure, pattern in _MEASURES.items() if re.search(pattern, self.text.lower()))
        return next(fitting, "") if self.sought is Sought.AMOUNT else ""

    @cached_property
    def priced(self) -> list[str]:
        """In "How much does the licence cost?", the terms of "the licence"."""
        match = re.search(r"\b(?:how much|what) (?:does|do|did|will) (.+) cost\b", self.text, re.IGNORECASE)
        return terms(match[1]) if match else []

    @cached_property
    def act(self) -> str:
        """In "Who approved…?", the stem of what was done."""
        match = _ACT.search(self.text.lower())
        return stem(match[1]) if match else ""
