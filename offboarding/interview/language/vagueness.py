"""What an answer leaves out that a successor would need, and the one question that would supply it."""

import re

from core.language.quantities import quantities
from core.language.terms import terms

HIGH, MEDIUM, LOW = 0.9, 0.6, 0.3

BRUSH_OFF = re.compile(
    r"\b(?:always been (?:like |done |that |this |there)|just (?:how|the way|is|works|because)"
    r"|historical(?: reasons)?\W*$"
    r"|long story|it['’]?s complicated|common sense|you['’]ll (?:see|figure|work it|pick it)|self.explanatory)",
    re.IGNORECASE,
)
CONDITION = re.compile(r"\b(?:if|when|whenever|unless|except|otherwise|above|below|over|under)\b", re.IGNORECASE)
# Each vague phrase, what would excuse it, and what to ask.
GAPS = (
    (
        r"it depends|depends|case by case|gut feel(?:ing)?|by feel|by eye|judge?ment call",
        CONDITION,
        "What do you look at to decide?",
    ),
    (r"someone|somebody|some(?: guy| people)|a (?:guy|colleague|contact)", None, "Who is that, by name?"),
    (r"somewhere|some(?: folder| drive| email)", None, "Where exactly should your successor look?"),
    (
        r"now and (?:then|again)|every so often|from time to time|regularly|periodically|occasionally"
        r"|once in a while|at some point",
        CONDITION,
        "When exactly, or what tells you that it is time?",
    ),
    (
        r"too (?:high|low|big|small|large|long|late|much|many)|a (?:bit|little)|(?:looks?|seems?) (?:off|wrong"
        r"|odd)|big ones",
        re.compile(r"\d"),
        "Where do you draw the line? A rough figure is enough.",
    ),
    (
        r"usually|normally|mostly|sometimes|most of the time|in some cases",
        CONDITION,
        "When is it different, and what do you do then?",
    ),
    (
        r"etc|and so on|and stuff|a few (?:things|tweaks|changes)|the usual|various things",
        None,
        "What does that include?",
    ),
)
MORE = {
    "reason": "What is it meant to cover, and what would make you change it?",
    "override": "What was special about that case, and should it ever be done again?",
    "steps": "What do you do first, and how do you know that it has worked?",
    "person": "Who else could do it, and what would they need?",
    "access": "Who can give your successor that access?",
    "deadline": "What has to be done by then, and who decides?",
    "location": "Where exactly is it kept, and who can open it?",
    "conflict": "Which one should your successor follow, and why?",
    "risk": "How would your successor notice it, and what should they do then?",
    "duties": "Which task would hurt most if it were missed, and when is it due?",
    "failures": "What went wrong most recently, and how did you put it right?",
    "people": "Who would be the first to notice if the work stopped?",
    "in_progress": "What is its next step, and by when?",
    "constraints": "Whose rule is that, and what happens if it is broken?",
    "goals": "How would your manager tell that the job is being done well?",
}
ENOUGH_TERMS = {"person": 1, "people": 1, "location": 2, "access": 2, "deadline": 2, "conflict": 1}


def weigh(answer: str, need: str, subject: str) -> tuple[float, str]:
    """The answer's confidence, with the follow-up that anything less than high calls for."""
    substance = len(set(terms(answer)) - {"yes", "no", "ok", "okay", "yeah", "nope"})
    more = ask_for_more(need, subject)
    if BRUSH_OFF.search(answer) and substance < 8:
        return LOW, more
    for phrase, excuse, question in GAPS:
        vague = re.search(rf"\b(?:{phrase})\b", answer, re.IGNORECASE)
        # A long answer with figures in it has earned a loose word or two.
        if vague and not (excuse and excuse.search(answer)) and not (substance > 14 and quantities(answer)):
            return MEDIUM, f"On {in_running_text(subject)}, you said “{vague[0]}”. {question}"
    if substance < ENOUGH_TERMS.get(need, 3):
        return (LOW if substance < 2 else MEDIUM), more
    return HIGH, ""


def ask_for_more(need: str, subject: str) -> str:
    return f"One more line on {in_running_text(subject)}, please. {MORE.get(need, MORE['reason'])}"


def in_running_text(subject: str) -> str:
    """A heading as it reads inside a sentence."""
    first, _, rest = subject.partition(" ")
    return f"{first.lower()} {rest}" if first in ("The", "A", "An", "What", "Who", "How") else f"“{subject}”"
