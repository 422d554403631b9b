from collections.abc import Sequence
from typing import NamedTuple, Protocol

from offboarding.interview.agenda import Candidate
from offboarding.interview.models import Sitting, Turn


class Plan(NamedTuple):
    """What the interviewer would say next. Empty parts are left to the agenda."""

    lead: str = ""  # Acknowledges what was just said, or answers a question back.
    text: str = ""
    question: int | None = None  # The ledger's question that `text` puts. None for one of the interviewer's own.


class Planner(Protocol):
    def __call__(self, sitting: Sitting, candidates: Sequence[Candidate], last: Turn | None) -> Plan: ...
