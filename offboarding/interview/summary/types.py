from collections.abc import Callable

from core.evidence.trust import Claim
from core.models import Workspace
from offboarding.interview.models import DecisionItem, Theme


class Point(Claim):
    topic: str = ""  # Set where the text does not name its own subject.


Writer = Callable[[Workspace, list[DecisionItem]], list[tuple[Theme, Point]]]
