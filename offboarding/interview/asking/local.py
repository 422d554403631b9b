"""The question in its own words. The receipt above it shows what was heard, so its lead only says where we are."""

from offboarding.interview.agenda import Candidate
from offboarding.interview.asking.types import Wording
from offboarding.interview.models import Sitting, Turn


def word(sitting: Sitting, candidate: Candidate, last: Turn | None) -> Wording:
    name = sitting.handover.leaver_first_name
    if last is not None:
        return Wording("Before we move on:" if candidate.is_follow_up else "", candidate.text)
    return Wording(
        f"Welcome back, {name}." if sitting.number > 1 else f"Thanks for doing this, {name}.", candidate.text
    )
