"""How a revision's entries stand today: its sources may have been replaced or withdrawn since it was written."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from core.access import Member
from core.models import Passage, State
from offboarding.package.content import Entry
from offboarding.package.writing.phrasing import long_date


class Source(NamedTuple):
    state: str
    origin: str
    audience: str
    speaker: int | None


REMOVED = Source(State.WITHDRAWN, Passage.Origin.FILE, "", None)


class Standing:
    """It costs one query."""

    def __init__(self, member: Member, entries: Iterable[Entry]) -> None:
        self.member = member
        ids = {passage for entry in entries for passage in entry.passage_ids}
        rows = Passage.objects.filter(workspace=member.workspace, pk__in=ids)
        self._sources = {pk: Source(*rest) for pk, *rest in rows.values_list("pk", *Source._fields)}

    def _of(self, ids: Iterable[int]) -> list[Source]:
        return [self._sources.get(passage, REMOVED) for passage in ids]

    def may_show(self, entry: Entry) -> bool:
        """An entry repeats people's words, so it is shown only while they may be."""
        spoken = [source for source in self._of(entry.passage_ids) if source.origin != Passage.Origin.FILE]
        return all(source.state != State.WITHDRAWN and source.audience in self.member.audiences for source in spoken)

    def is_attributed_to_member(self, entry: Entry) -> bool:
        user = self.member.user
        sources = self._of(item.passage for item in entry.evidence if item.spoken)
        return bool(
            user and (entry.category or entry.edited_by) and any(source.speaker == user.pk for source in sources)
        )

    def flags(self, entry: Entry, check_by: date | None) -> list[str]:
        states = {source.state for source in self._of(item.passage for item in entry.all_evidence)}
        flags = {
            "Its source has been removed": State.WITHDRAWN in states,
            "Its source has been replaced": State.SUPERSEDED in states,
            "Its source has changed since it was edited": entry.outdated_edit,
        }
        if check_by and check_by < timezone.localdate():
            flags[f"Due for checking since {long_date(check_by)}"] = True
        return [flag for flag, holds in flags.items() if holds]
