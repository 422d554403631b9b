"""Wording the next question."""

from core.engines import steps_of
from offboarding.interview.agenda import Candidate
from offboarding.interview.asking import local
from offboarding.interview.asking.types import Worder, Wording
from offboarding.interview.models import Mode, Sitting, Turn


def word(sitting: Sitting, candidate: Candidate, last: Turn | None) -> Wording:
    """A list, a quick check or a contradiction has a fixed form that its controls answer, so no model rewords it."""
    is_fixed = candidate.mode != Mode.CLARIFICATION
    worder: Worder = local.word if is_fixed else steps_of(sitting.handover.workspace).word_question
    return worder(sitting, candidate, last)
