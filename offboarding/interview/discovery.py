"""The open questions that find what no file shows. Four of them put a list from the job map to the leaver."""

from typing import NamedTuple

from offboarding.interview.models import Area
from offboarding.job.models import Kind


class Opening(NamedTuple):
    question: str
    unknown: str  # What stays unrecorded if it is passed over.
    kind: str = ""  # Of the rows that it adds to the map.
    with_a_list: str = ""  # Where the map has some already.


OPENINGS: dict[str, Opening] = {
    Area.DUTIES: Opening(
        "What are the main duties of your job? Put one on each line, the most important first.",
        "Any recurring duties beyond those in the files are not recorded.",
        Kind.DUTY,
        "This is what I think your job is. What is wrong or missing, and what matters most?",
    ),
    Area.PEOPLE: Opening(
        "Who relies on your work, and who do you go to when you are stuck? Names help.",
        "Who relies on this job is not recorded.",
        Kind.PERSON,
        "These names come up in your work. Who will your successor need, and who is missing?",
    ),
    Area.ACCESS: Opening(
        "Which systems and accounts will your successor need, and who grants them? Leave out passwords.",
        "Which accounts the job needs, and who grants them, is not recorded.",
        Kind.ACCESS,
        "Your successor seems to need these accounts and keys. Which are wrong or missing? Leave out passwords.",
    ),
    Area.IN_PROGRESS: Opening(
        "What will still be unfinished on your last day, and what is its next step?",
        "What work will be left unfinished is not recorded.",
        Kind.OPEN_ITEM,
        "These look unfinished. Which will still be open on your last day, and what else will?",
    ),
    Area.FAILURES: Opening(
        "What goes wrong most often, and what do you do when it does?",
        "What goes wrong most often, and how it is put right, is not recorded.",
    ),
    Area.CONSTRAINTS: Opening(
        "Is there a rule, limit or promise that your successor could break without knowing it?",
        "Any unwritten rules, limits or promises are not recorded.",
    ),
    Area.GOALS: Opening(
        "What is this job really for? What do the people around it want most?",
        "What the people around this job want most from it is not recorded.",
    ),
}


def kind_asked_for(area: str) -> str:
    return OPENINGS[area].kind if area in OPENINGS else ""
