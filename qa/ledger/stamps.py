"""Catching two people's edits. A stamp records what somebody saw of a question, field by field.

A form or an exported row carries its stamp back. A field that still matches the stamp was not touched, so it is not
written. One that was touched, and has also changed in the ledger, is a conflict. The rest are safe to save.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2s

from django.contrib.auth.models import User

from core.errors import Problem
from core.evidence.sight import Sight
from core.language.quotes import squeeze
from core.models import name_of
from qa.ledger.typed import printable
from qa.ledger.visibility import answer_to, context_of
from qa.models import Question, Status

FIELDS = {
    "text": "Question",
    "context": "Context",
    "priority": "Priority",
    "assignee": "Assignee",
    "status": "Status",
    "answer": "Answer",
}
DIGITS = 8
# The letter stops a spreadsheet from taking a stamp for a number.
STAMP = re.compile(rf"s[0-9a-f]{{{DIGITS * len(FIELDS)}}}")

Value = str | User | None


@dataclass(frozen=True)
class Difference:
    field: str
    now: Value
    wanted: Value
    is_conflict: bool

    @property
    def label(self) -> str:
        return FIELDS[self.field]

    @property
    def now_shown(self) -> str:
        return self._shown(self.now)

    @property
    def wanted_shown(self) -> str:
        return self._shown(self.wanted)

    def _shown(self, value: Value) -> str:
        if not isinstance(value, str):
            return name_of(value) if value else ""
        return Status(value).label if value and self.field == "status" else value


class ConflictError(Problem):
    def __init__(self, conflicts: list[Difference], stamp: str) -> None:
        super().__init__(f"Somebody else has changed its {' and '.join(each.label.lower() for each in conflicts)}.")
        self.conflicts = conflicts
        self.stamp = (
            stamp  # Sent back as `overruled`, it says that the person has seen these and means to replace them.
        )


def values_of(question: Question, sight: Sight) -> dict[str, Value]:
    shown = {"context": context_of(question, sight), "answer": answer_to(question, sight).text}
    return {field: getattr(question, field) for field in FIELDS} | shown


def stamp_of(values: Mapping[str, Value]) -> str:
    return "s" + "".join(_digest(values.get(field)) for field in FIELDS)


def holds(stamp: str, field: str, value: Value) -> bool:
    """Whether the field had this value when the stamp was made."""
    start = 1 + DIGITS * list(FIELDS).index(field)
    return stamp[start : start + DIGITS] == _digest(value)


def differences(
    now: Mapping[str, Value], wanted: Mapping[str, Value], stamp: str | None, overruled: str = ""
) -> list[Difference]:
    """What a person really changed. None skips the check; with an empty stamp, only a blank is safe to fill."""
    found = []
    for field in (field for field in FIELDS if field in wanted):
        if _digest(wanted[field]) == _digest(now[field]) or (stamp and holds(stamp, field, wanted[field])):
            continue
        was_seen = stamp is None or holds(stamp, field, now[field]) or (not stamp and not now[field])
        is_conflict = not (was_seen or holds(overruled, field, now[field]))
        found.append(Difference(field, now[field], wanted[field], is_conflict))
    return found


def _digest(value: Value) -> str:
    """Blind to what a browser or a spreadsheet changes by itself: line endings and runs of spaces."""
    text = str(value.pk) if isinstance(value, User) else printable(value or "")
    text = "\n".join(map(squeeze, text.strip().splitlines()))
    return blake2s(text.encode(errors="replace"), digest_size=DIGITS // 2).hexdigest()
