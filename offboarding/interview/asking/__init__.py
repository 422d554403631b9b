"""Selecting and wording the next question."""

from core.engines import steps_of
from offboarding.interview.agenda import Candidate
from offboarding.interview.asking import local
from offboarding.interview.asking.types import Worder, Wording
from offboarding.interview.models import Mode, Sitting, Turn

SHORTLIST = 4


def word(sitting: Sitting, candidates: list[Candidate], last: Turn | None) -> Wording:
    """A quick check or a contradiction has a fixed form that its options answer, so no model rewords it."""
    best = candidates[0]
    is_fixed = (Mode.CHOICE, Mode.CONTRADICTION)
    worder: Worder = local.word if best.mode in is_fixed else steps_of(sitting.handover.workspace).word_question
    # The fatigue cap was checked for the best, so nothing harder may take its place.
    peers = [
        c
        for c in candidates[1:]
        if c.rank == best.rank and c.mode not in is_fixed and c.is_demanding <= best.is_demanding
    ]
    return worder(sitting, [best, *peers[: SHORTLIST - 1]], last)
