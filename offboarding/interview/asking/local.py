"""The agenda's first question, in its own words. The receipt above it shows what was heard."""

from collections.abc import Sequence

from offboarding.interview.agenda import Candidate
from offboarding.interview.asking.types import Plan
from offboarding.interview.models import Sitting, Turn


def plan(sitting: Sitting, candidates: Sequence[Candidate], last: Turn | None) -> Plan:
    return Plan()


def usual_lead(sitting: Sitting, candidate: Candidate, last: Turn | None) -> str:
    """It only says where we are."""
    name = sitting.handover.leaver_first_name
    if last is not None:
        return "Before we move on:" if candidate.is_follow_up else ""
    return f"Welcome back, {name}." if sitting.number > 1 else f"Thanks for doing this, {name}."
