"""Whether a statement says yes or no to a closed question. Where grammar and figures do not tell, it gives neither."""

import re
from pathlib import Path

from core.language.calendar_names import WEEKDAYS
from core.language.quantities import Quantity, quantities
from core.language.sentences import sentences
from core.language.terms import terms, words
from core.search import meaning
from core.search.fitted import Classifier
from core.search.similarity import same_questions
from debate.comparing import LIMIT
from debate.positions import NO, YES
from qa.ask.answering.asked import Asked
from qa.ask.answering.reading import Statement

# "We stopped using them" has every word of "Do we use them?", and no word of negation.
FORCE = Classifier(Path(__file__).with_name("force.npz"))
MAY_UNDO = 0.3
ON_THE_POINT = 0.6
NEGATION = re.compile(r"\b(?:no|not|never|cannot|nobody|none|neither|nothing)\b|n['’]t\b", re.I)
CLAUSE_END = re.compile(r"[;:] |,? (?:but|because|although|whereas) |, (?:and|so|which|(?=not ))", re.I)
CONDITION = re.compile(r"\b(?:if|unless|except|only|until|provided|without)\b", re.I)
BOUND = re.compile(
    r"\b(?:(?P<above>over|above|(?:more|longer|higher|greater) than|at least)"
    r"|under|below|(?:less|fewer|lower|shorter) than|at most|up to|within) \Z",
    re.I,
)
# The verb comes first, and it is no request such as "Can you tell me…" or "Is it known who…".
INVERTED = re.compile(
    r"(?:is|are|was|were|do|does|did|has|have|can|may|must|will) (?!you\b|.*\b(?:wh(?:o|at|en|ere|ich|y)|how)\b)", re.I
)
DAY = rf"\b({'|'.join(WEEKDAYS)})s?\b"


def is_closed(asked: Asked) -> bool:
    """A question such as "Is it 30 days or 60?" is worded like one, and wants a choice."""
    is_worded_so = asked.intent == "yes_no" or bool(INVERTED.match(asked.text))
    return is_worded_so and "or" not in words(asked.text.lower().replace("or not", ""))


def judged(asked: Asked, statement: Statement) -> str | None:
    """Yes, no, nothing if it cannot be told, or None if the statement is about something else."""
    source = statement.passage
    if source.is_spoken and (outright := re.match(r"(yes|no)\b(?! \w)", source.text, re.I)):
        then = sentences(source.heading)[-1:]
        if same_questions(asked.text, then) and set(terms(then[0])) == set(terms(asked.text)):
            return outright[1].capitalize()
    question, text = _plainly(asked.text), _plainly(statement.text)
    topic = asked.part(NEGATION.sub("", _without_figures(question)), "yes_no")
    enough = ON_THE_POINT / 2 if statement.source.relevance > 0 else ON_THE_POINT
    if text.endswith("?") or topic.coverage(f"{source.heading} {text}") < enough:
        return None
    if source.kind in ("row", "code", "output") and not quantities(question):
        return ""  # A cell or a setting says no in ways of its own, such as "N" or 0.
    clause = max(CLAUSE_END.split(text), key=topic.coverage)
    # "Must" is no term, but says what "need" does.
    met = topic.met_in(f"{'' if source.is_spoken else source.heading} {clause.replace(' must ', ' need ')}")
    is_covered = topic.words.keys() - topic.only_asking <= met.keys()
    denials = len(NEGATION.findall(LIMIT.sub("", clause)))
    conditions = set(CONDITION.findall(text.lower())) ^ set(CONDITION.findall(question.lower()))
    if not is_covered or conditions or denials > 1 or NEGATION.search(LIMIT.sub("", asked.text)):
        return ""
    if _may_be_undone(topic, clause):
        return ""
    fits = _figures_fit(question, clause)
    asks_if_free = question != asked.text
    if fits is None or ((denials or asks_if_free) and not fits):
        return ""
    return YES if fits and bool(denials) == asks_if_free else NO


def _may_be_undone(topic: Asked, clause: str) -> bool:
    """By a word that the question lacks. Spelling alone cannot tell such a word from a harmless one."""
    said = words(_without_figures(NEGATION.sub("", clause)))
    added = [word for word in said if terms(word) and not topic.met_in(word)]
    if meaning.is_absent():
        return bool(added)
    return any(likely["undoes"] > MAY_UNDO for likely in FORCE.likelihoods(added))


def _plainly(text: str) -> str:
    """What is free has no charge, so the one can be checked against the other."""
    return re.sub(r"(?<![\w-])free(?: of charge)?\b(?! (?:to|from)\b)", "no charge", text, flags=re.I)


def _without_figures(text: str) -> str:
    for found in reversed(quantities(text)):
        text = BOUND.sub("", text[: found.start]) + text[found.end :]
    return re.sub(DAY, "", text, flags=re.I)


def _figures_fit(question: str, clause: str) -> bool | None:
    """Whether the clause has the question's days and figures, or others in their place. None if it has neither."""
    fits = [_figure_fits(wanted, question, clause) for wanted in quantities(question)]
    if days := _days(question):
        fits.append(days <= _days(clause) if _days(clause) else None)
    # "Orders over £50 are free" does not say whether orders are, and "No post on Sundays" is not "No post".
    is_narrower = any(BOUND.search(clause[: found.start]) for found in quantities(clause)) or _days(clause)
    return None if None in fits or (not fits and is_narrower and NEGATION.search(clause)) else all(fits)


def _figure_fits(wanted: Quantity, question: str, clause: str) -> bool | None:
    rivals = [found for found in quantities(clause) if found.comparable_with(wanted)]
    given = next((found for found in rivals if found.same_as(wanted)), rivals[0] if len(rivals) == 1 else None)
    if given is None or (given.unit != wanted.unit and given.value == wanted.value and wanted.unit):
        return None
    ours, theirs = BOUND.search(question[: wanted.start]), BOUND.search(clause[: given.start])
    if given.same_as(wanted):
        is_alike = bool(ours and ours["above"]) == bool(theirs and theirs["above"])
        return True if is_alike and (theirs or not ours) else None
    if not (ours or theirs):
        return None if wanted.kind == "period" or LIMIT.search(clause) else False
    if given.unit != wanted.unit or wanted.when or (ours and theirs):
        return None
    if ours:
        return (given.value > wanted.value) == bool(ours["above"])
    # A rule for claims over £500 covers one of £600, and says nothing of one of £400.
    return True if theirs and theirs["above"] and wanted.value > given.value else None


def _days(text: str) -> set[str]:
    days = set(re.findall(DAY, text.lower()))
    for first, last in re.findall(rf"{DAY} ?(?:to|through|[-–]) ?{DAY}", text.lower()):
        week = [*WEEKDAYS, *WEEKDAYS][WEEKDAYS.index(first) :]
        days.update(week[: week.index(last)])
    return days
