"""The open questions that find what no file shows."""

from typing import NamedTuple

from offboarding.interview.models import Area

ROUNDS_BEFORE_THE_FILES = 2


class Opening(NamedTuple):
    question: str
    unknown: str  # What stays unrecorded if it is passed over.
    impact: float  # On other people's work, from 0 to 1.


OPENINGS: dict[str, Opening] = {
    Area.DUTIES: Opening(
        "What has to be done every week, month or year in your job, and when is each due?",
        "Any recurring duties beyond those in the files are not recorded.",
        1.0,
    ),
    Area.FAILURES: Opening(
        "What goes wrong most often, and what do you do when it does?",
        "What goes wrong most often, and how it is put right, is not recorded.",
        0.9,
    ),
    Area.IN_PROGRESS: Opening(
        "What will still be unfinished on your last day, and what is its next step?",
        "What work will be left unfinished is not recorded.",
        0.85,
    ),
    Area.PEOPLE: Opening(
        "Who relies on your work, and who do you go to when you are stuck? Names help.",
        "Who relies on this job is not recorded.",
        0.8,
    ),
    Area.ACCESS: Opening(
        "Which systems and accounts will your successor need, and who grants them? Leave out passwords.",
        "Which accounts the job needs, and who grants them, is not recorded.",
        0.6,
    ),
    Area.CONSTRAINTS: Opening(
        "Is there a rule, limit or promise that your successor could break without knowing it?",
        "Any unwritten rules, limits or promises are not recorded.",
        0.6,
    ),
    Area.GOALS: Opening(
        "What is this job really for? What do the people around it want most?",
        "What the people around this job want most from it is not recorded.",
        0.4,
    ),
}
