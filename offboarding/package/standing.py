"""How a revision's entries stand today: its sources may have been replaced or withdrawn since it was written."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone

from core.access import Member
from core.documents.carrying import carried_over
from core.evidence import Evidence
from core.language.composing import long_date
from core.models import Audience, Passage, State
from offboarding.package.content import Entry
from offboarding.package.models import Amendment


class Source(NamedTuple):
    state: str
    origin: str
    audience: str
    speaker: int | None


REMOVED = Source(State.WITHDRAWN, Passage.Origin.FILE, "", None)


class Standing:
    """It costs one query, and a few more once a file has been replaced."""

    def __init__(self, member: Member, entries: Iterable[Entry]) -> None:
        self.member, self._entries = member, list(entries)
        ids = {passage for entry in self._entries for passage in entry.passage_ids}
        rows = Passage.objects.filter(workspace=member.workspace, pk__in=ids)
        self._sources = {pk: Source(*rest) for pk, *rest in rows.values_list("pk", *Source._fields)}

    def _of(self, passage: int) -> Source:
        return self._sources.get(passage, REMOVED)

    def may_show(self, entry: Entry) -> bool:
        """An entry repeats people's words, so it goes when they are withdrawn."""
        spoken = (source for source in map(self._of, entry.passage_ids) if source.origin != Passage.Origin.FILE)
        return all(source.state != State.WITHDRAWN for source in spoken)

    def is_attributed_to_member(self, entry: Entry) -> bool:
        user = self.member.user
        return bool(user and any(self._of(item.passage).speaker == user.pk for item in entry.own_words))

    @cached_property
    def _carried(self) -> dict[Evidence, Evidence]:
        cited = {item for entry in self._entries for item in entry.all_evidence if not item.spoken}
        return carried_over(self.member.workspace, (e for e in cited if self._of(e.passage).state == State.SUPERSEDED))

    def cited_today(self, evidence: list[Evidence]) -> list[Evidence]:
        return [self._carried.get(item, item) for item in evidence]

    def lapsed(self, entry: Entry, *, is_published: bool = False) -> list[Evidence]:
        """What it cites that no longer stands. An interview's second thoughts are a draft until they are published."""
        return [
            item
            for item in entry.all_evidence
            if (source := self._of(item.passage)).state != State.CURRENT and item not in self._carried
            if not (is_published and item.spoken and source.audience != Audience.EVERYONE)
        ]

    def flags(self, entry: Entry, check_by: date | None, *, is_published: bool) -> list[str]:
        lapsed = (item.passage for item in self.lapsed(entry, is_published=is_published))
        states = {self._of(passage).state for passage in lapsed if passage not in entry.checked}
        flags = {
            "Its source has been removed": State.WITHDRAWN in states,
            "Its source has been replaced": State.SUPERSEDED in states,
            "Its source has changed since it was edited": entry.outdated_edit,
        }
        if check_by and check_by < timezone.localdate():
            flags[f"Due for checking since {long_date(check_by)}"] = True
        return [flag for flag, holds in flags.items() if holds]


def checks_of(entry: Entry, amendments: Iterable[Amendment]) -> tuple[list[str], date | None]:
    """Who has confirmed these very words, and the date by which they are to be checked again."""
    kinds = (Amendment.Kind.CONFIRMATION, Amendment.Kind.NEW_DATE)
    own = [a for a in amendments if a.entry_key == entry.key and a.kind in kinds and a.original["text"] == entry.text]
    names = [each.author for each in own if each.kind == Amendment.Kind.CONFIRMATION]
    return list(dict.fromkeys(names)), own[-1].check_by if own else entry.check_by
