"""The job as Ask is told it: the map for the team, and for a successor what was published of it."""

from collections.abc import Iterator
from typing import Any

from core.access import Member, people_in
from core.evidence.sight import Sight
from core.models import Document
from offboarding.analysis.models import StoredFinding
from offboarding.job.cards import Card
from offboarding.job.models import Kind, Row
from offboarding.package.content import Entry, Part, within
from offboarding.package.continuity import still_published
from offboarding.package.revisions import visible_revisions
from offboarding.package.standing import Standing
from offboarding.package.writing.guide import EACH_FILE
from offboarding.package.writing.rows import PARTS
from offboarding.transfer.models import Transfer
from qa.ask.answering.guide import Line, Note


def notes_on_the_job(member: Member, **_: Any) -> list[Note]:
    sight, entries = Sight(member), _entries(member)
    owners = _new_owners(member)
    rows = _of_the_map(member, sight, owners) if member.is_team else _of_the_package(entries, sight, owners)
    return [*rows, *_of_the_files(entries, sight)]


def doubts_of_the_audit(member: Member, document: Document, **_: Any) -> list[tuple[str, str]]:
    """Each doubted cell, with why. A finding's figures come from the file alone, which the asker can open."""
    return [
        (
            effect["locator"],
            f"The audit doubts this: it would be {effect['after']} if {finding.evidence[0]['locator']} were put right.",
        )
        for finding in StoredFinding.objects.filter(document=document).order_by("-stake")
        for effect in finding.effects
        if finding.evidence and not finding.explained_by
    ]


def _entries(member: Member) -> list[Entry]:
    if not (revision := visible_revisions(member).first()):
        return []
    entries = revision.content.entries
    if revision.is_published:
        entries = still_published(revision, revision.handover.amendments.all())
    return [entry for entry in filter(Standing(member, entries).may_show, entries) if not entry.is_unknown]


def _new_owners(member: Member) -> dict[int, str]:
    owned = Transfer.objects.filter(row__handover_id=member.workspace.pk, owner__in=people_in(member.workspace))
    return {each.pk: each.owner.get_full_name() for each in owned.select_related("owner") if each.owner}


def _of_the_map(member: Member, sight: Sight, owners: dict[int, str]) -> Iterator[Note]:
    rows = Row.objects.filter(handover_id=member.workspace.pk).exclude(state=Row.State.DROPPED)
    for card in map(Card, rows.prefetch_related("details")):
        lines = [
            Line(field.name, each.text, sight.evidence(each.evidence), each.command, each.recurs, each.due)
            for field, details in card.filled
            for each in details
            if sight.sees(each.evidence)
        ]
        yield Note(
            card.row.kind, card.row.title, sight.evidence(card.row.evidence[:1]), lines, owners.get(card.row.pk, "")
        )


def _of_the_package(entries: list[Entry], sight: Sight, owners: dict[int, str]) -> Iterator[Note]:
    kinds = {part: kind for kind, part in PARTS.items()}
    for title in (entry for entry in entries if entry.is_title and not entry.is_derived):
        own = (each for each in entries if each.row == title.row and each.is_statement and not each.is_title)
        lines = [Line(e.field, e.text, sight.evidence(e.evidence), e.command, e.recurs, e.due) for e in own]
        yield Note(
            kinds.get(title.part, Kind.DUTY),
            title.text,
            sight.evidence(title.evidence),
            lines,
            owners.get(title.row or 0, ""),
        )


def _of_the_files(entries: list[Entry], sight: Sight) -> Iterator[Note]:
    notes: dict[str, Note] = {}
    for entry in (entry for entry in within(entries, Part.FILES) if entry.topic == EACH_FILE):
        if sight.sees(entry.evidence):
            note = notes.setdefault(entry.title, Note("file", entry.title, []))
            note.lines.append(Line("purpose", entry.text, sight.evidence(entry.evidence)))
    return iter(notes.values())
