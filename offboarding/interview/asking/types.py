from dataclasses import dataclass
from typing import Protocol

from offboarding.interview.agenda import Candidate
from offboarding.interview.models import Sitting, Turn


@dataclass(frozen=True)
class Wording:
    candidate: Candidate
    lead: str  # Acknowledges what was just said.
    text: str


class Worder(Protocol):
    def __call__(self, sitting: Sitting, candidates: list[Candidate], last: Turn | None) -> Wording:
        """Pick one of the candidates, which share a priority and come best first, and put it to the leaver."""
