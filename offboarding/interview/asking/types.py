from typing import NamedTuple, Protocol

from offboarding.interview.agenda import Candidate
from offboarding.interview.models import Sitting, Turn


class Wording(NamedTuple):
    lead: str  # Acknowledges what was just said, or says where the interview is going.
    text: str


class Worder(Protocol):
    def __call__(self, sitting: Sitting, candidate: Candidate, last: Turn | None) -> Wording: ...
