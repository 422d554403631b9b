"""What changed between two revisions, word by word."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from core.access import Member
from offboarding.package.content import Entry, Part
from offboarding.package.continuity import still_published
from offboarding.package.models import Revision
from offboarding.package.standing import Standing

WORTH_COMPARING = 0.35


class Piece(NamedTuple):
    kind: Literal["same", "added", "removed"]
    text: str


@dataclass(frozen=True)
class Difference:
    kind: Literal["Added", "Removed", "Changed"]
    entry: Entry
    pieces: list[Piece]
    earlier: Entry | None = None


def differences(member: Member, earlier: Revision, later: Revision) -> list[Difference]:
    """In reading order. Words that were withdrawn are on neither side."""
    standing = Standing(member, [*earlier.content.entries, *later.content.entries])
    amendments = [] if member.is_team else list(later.handover.amendments.all())
    before, after = (
        {
            entry.key: entry
            for entry in still_published(each, amendments)
            if standing.may_show(entry) and not entry.is_derived
        }
        for each in (earlier, later)
    )
    found = []
    for key, entry in after.items():
        if key not in before:
            found.append(Difference("Added", entry, [Piece("added", entry.wording)]))
        elif before[key].digest != entry.digest:
            found.append(Difference("Changed", entry, _pieces(before[key].wording, entry.wording), before[key]))
    found += [Difference("Removed", e, [Piece("removed", e.wording)]) for key, e in before.items() if key not in after]
    return sorted(found, key=lambda difference: list(Part).index(difference.entry.part))


def _pieces(before: str, after: str) -> list[Piece]:
    old, new = (re.findall(r"\S+\s*", f"{text} ") for text in (before, after))
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    if matcher.ratio() < WORTH_COMPARING:
        return [Piece("removed", f"{before} "), Piece("added", after)]
    pieces = []
    for operation, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        pieces.append(Piece("same" if operation == "equal" else "removed", "".join(old[old_start:old_end])))
        if operation != "equal":
            pieces.append(Piece("added", "".join(new[new_start:new_end])))
    return [piece for piece in pieces if piece.text]
