"""The one door through which stored evidence, and text that repeats it, reaches a reader."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from core import evidence as proofs
from core.access import Member, hidden_passages, visible_passages
from core.evidence import Evidence
from core.models import Audience, Passage


class Sight:
    """What one member may see. It costs two queries at most, so keep one for a whole page."""

    def __init__(self, member: Member) -> None:
        self.member = member

    @cached_property
    def hidden(self) -> dict[int, int]:
        """Each passage that they may not open, with the one that it was cut from, or else itself."""
        return {pk: whole or pk for pk, whole in hidden_passages(self.member).values_list("pk", "excerpt_of")}

    def open(self, item: Evidence) -> Evidence | None:
        """The evidence as this member may follow it. A successor follows a person's words to their excerpt."""
        if item.passage not in self.hidden:
            return item
        excerpts = self._excerpts[self.hidden[item.passage]] if item.spoken else []
        return next(filter(None, (proofs.cite(excerpt, item.quote) for excerpt in excerpts)), None)

    def evidence(self, stored: Iterable[Any]) -> list[Evidence]:
        return proofs.distinct(filter(None, map(self.open, proofs.load(stored))))

    def sees(self, stored: Iterable[Any]) -> bool:
        """Whether text that rests on this evidence may be shown."""
        return all(map(self.open, proofs.load(stored)))

    def words(self, passage: Passage) -> str:
        """As much of what a person said as this member may read."""
        if passage.pk not in self.hidden:
            return passage.text
        return next((excerpt.text for excerpt in self._excerpts[passage.pk]), "")

    @cached_property
    def _excerpts(self) -> dict[int | None, list[Passage]]:
        """By what they were cut from, the current first."""
        excerpts = visible_passages(self.member, superseded=True).filter(audience=Audience.RELEASED)
        found = defaultdict(list)
        for excerpt in excerpts.defer("embedding").order_by("state", "-pk"):
            found[excerpt.excerpt_of_id].append(excerpt)
        return found
