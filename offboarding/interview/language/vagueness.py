"""What an answer leaves out that a successor would need, and the one question that would supply it."""

from core.language.composing import quoted
from core.language.terms import terms
from offboarding.interview.language.judges import VAGUENESS

HIGH, MEDIUM, LOW = 0.9, 0.6, 0.3
LACKS = {
    "who": "Who is that, by name?",
    "where": "Where exactly should your successor look?",
    "when": "When exactly, or what tells you that it is time?",
    "threshold": "Where do you draw the line? A rough figure is enough.",
    "depends": "What do you look at to decide?",
}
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
ONE_WORD_WILL_DO = {"person", "people", "access", "deadline", "conflict", "location"}
LONG_ENOUGH_TO_FORGIVE = 14


def weigh(answer: str, need: str) -> tuple[float, str]:
    """The answer's confidence, with the follow-up that anything less than high calls for."""
    substance = len(set(terms(answer)))
    lack = VAGUENESS.judge(answer, usually="enough", unless=0.7) if substance <= LONG_ENOUGH_TO_FORGIVE else "enough"
    if lack in LACKS:
        return MEDIUM, f"You said {quoted(answer, most=120)}. {LACKS[lack]}"
    if lack != "enough" or (substance < 2 and need not in ONE_WORD_WILL_DO):
        return LOW, ask_for_more(answer, need)
    return HIGH, ""


def ask_for_more(answer: str, need: str) -> str:
    return f"You said {quoted(answer, most=120)}. {MORE.get(need, MORE['reason'])}"
