"""Filing a statement: its category in the package, its theme in the summary, and a few words to list it by."""

import re

from core.language.terms import STOP_WORDS, terms, words
from offboarding.interview.models import Area, Category, Theme

DANGER = re.compile(
    r"\b(?:never|otherwise|or (?:else|it|they)|careful|watch (?:out|for)|fails?|breaks?|crash\w*|wrong|risk\w*"
    r"|don['’]t|do not)\b",
    re.I,
)
RELIANCE = re.compile(
    r"\b(?:needs?|rel(?:y|ies)|depends? on|vendor|supplier|provider|external|platform|only \w+ (?:can|knows))\b", re.I
)
PAST = re.compile(r"\b(?:used to|originally|years? ago|back in|last year|in (?:19|20)\d\d|inherited)\b", re.IGNORECASE)
BY_TOPIC = {
    "reason": (Category.DECISION, Theme.DECISIONS),
    "conflict": (Category.DECISION, Theme.DECISIONS),
    "override": (Category.OVERRIDE, Theme.RULES),
    "steps": (Category.STEP, Theme.RULES),
    "deadline": (Category.STEP, Theme.RISKS),
    "location": (Category.STEP, Theme.DEPENDENCIES),
    "access": (Category.STEP, Theme.DEPENDENCIES),
    "person": (Category.STAKEHOLDER, Theme.DEPENDENCIES),
    "risk": (Category.GOTCHA, Theme.RISKS),
    Area.DUTIES: (Category.STEP, Theme.RULES),
    Area.FAILURES: (Category.GOTCHA, Theme.RISKS),
    Area.PEOPLE: (Category.STAKEHOLDER, Theme.DEPENDENCIES),
    Area.IN_PROGRESS: (Category.STEP, Theme.DECISIONS),
    Area.CONSTRAINTS: (Category.STAKEHOLDER, Theme.RULES),
    Area.GOALS: (Category.DECISION, Theme.DECISIONS),
}
# What a wish is about is often not among its words: "monthly or per seat" is about pricing.
FACETS = {
    "Pricing": "price pricing subscription fee billing invoice discount upfront prepaid licence retainer",
    "Pacing": "fast quick quickly rapid speed slow pace turnaround rush",
    "Posture": "premium luxury quality budget upmarket boutique basic mainstream",
    "Staffing": "hire contractor freelancer staff agency outsource temp",
    "Location": "remote onsite office hybrid venue",
    "Timing": "daily weekly monthly quarterly annual morning evening weekend spring summer autumn winter",
}


def filed_under(text: str, topic: str, *, is_open_ended: bool) -> tuple[Category, Theme]:
    """`topic` is what was asked for, or discovery's area. An answer to a narrow question stays in one category."""
    category, theme = BY_TOPIC.get(topic, BY_TOPIC["reason"])
    if is_open_ended and RELIANCE.search(text) and topic != Area.FAILURES and not DANGER.search(text):
        return Category.STAKEHOLDER, Theme.DEPENDENCIES
    if is_open_ended and DANGER.search(text) and topic not in (Area.DUTIES, Area.CONSTRAINTS):
        return Category.GOTCHA, Theme.RISKS
    return category, Theme.HISTORY if PAST.search(text) and is_open_ended else theme


def key_for_wish(wish: str) -> str:
    said = set(terms(wish))
    facet = next((name for name, signs in FACETS.items() if said & set(terms(signs))), None)
    return facet or next((word for word in reversed(words(wish)) if word not in STOP_WORDS), wish).capitalize()
