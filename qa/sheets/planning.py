"""What importing a sheet would do to the ledger as it stands. Nothing here writes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from core.access import Member, people_in
from core.evidence.sight import Sight
from core.models import name_of
from qa.ledger.editing import CHOSEN_STATUSES
from qa.ledger.stamps import Difference, Value, differences, holds
from qa.ledger.visibility import visible_questions
from qa.models import Question, Status
from qa.sheets.columns import wording
from qa.sheets.reading import SheetRow
from qa.table.listing import Row, with_people

_STATUS_OF = {wording(name): status for status in Status for name in (status.value, status.label)} | {
    "answered": Status.ANSWERED_BY_PERSON,
    "done": Status.ANSWERED_BY_PERSON,
    "unknown": Status.DEFERRED,
}


@dataclass
class Step:
    """One row's part in the import. With no `row`, its question is new."""

    number: int
    line: SheetRow
    row: Row | None = None
    differences: list[Difference] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.row.question.text if self.row else self.line.cells.get("text", "")

    @property
    def has_conflict(self) -> bool:
        return any(each.is_conflict for each in self.differences)

    @property
    def author(self) -> str:
        """A name that the export put there, beside an answer that has since been rewritten, is not the new author's."""
        name = self.line.cells.get("author", "")
        return name if holds(self.line.stamp, "answer", "") or not self.row or name != self.row.author else ""

    @property
    def needs_author(self) -> bool:
        return not self.author and any(each.field == "answer" for each in self.differences)


def plan(member: Member, lines: Iterable[SheetRow]) -> list[Step]:
    planner = _Planner(member)
    return [planner.step(number, line) for number, line in enumerate(lines)]


class _Planner:
    def __init__(self, member: Member) -> None:
        self.sight = Sight(member)
        questions = list(with_people(visible_questions(member, deleted=True)).order_by("pk"))
        self.by_id = {question.pk: question for question in questions}
        self.by_key = {question.key.lower(): question for question in questions}
        kept = sorted((q for q in questions if not q.deleted_at), key=lambda q: q.status != Status.MERGED)
        self.by_wording = {wording(question.text): question for question in kept}
        self.people = list(people_in(member.workspace))
        self.taken: dict[int | str, SheetRow] = {}

    def step(self, number: int, line: SheetRow) -> Step:
        step = Step(number, line)
        question = self.by_key.get(line.key) if line.key else self.by_wording.get(wording(step.text))
        if question is None and line.key:
            step.notes.append("Its reference belongs to no question here. Was it exported from another workspace?")
        elif question is None and not step.text:
            step.notes.append("It has no question and no reference, so there is nothing to put it with.")
        elif question is None:
            self._new(step)
        else:
            self._existing(step, question)
        self._only_once(step)
        return step

    def _new(self, step: Step) -> None:
        if len(step.line.cells) == 1 and not step.text.endswith(("?", "？")):
            step.notes.append("It looks like a heading or a remark. End it with a question mark to add it.")
            return
        blank = dict.fromkeys(("text", "context", "priority", "status", "answer"), "") | {"assignee": None}
        step.differences = differences(blank, self._wanted(step), stamp=None)

    def _existing(self, step: Step, question: Question) -> None:
        step.row = Row(question, self.sight)
        wanted = self._wanted(step)
        for name in ("text", "context"):
            if wording(step.line.cells.get(name, "")) == wording(str(step.row.values[name])):
                wanted.pop(name, None)
        found = differences(step.row.values, wanted, step.line.stamp)
        answer = next((each.wanted for each in found if each.field == "answer"), None)
        survivor = self.by_id.get(question.merged_into_id or 0)
        if found and (survivor or question).deleted_at:
            step.notes.append("This question has since been deleted. Restore it, then import the file again.")
        elif answer and survivor:
            step.row = Row(survivor, self.sight)
            step.differences = differences(step.row.values, {"answer": answer}, stamp="")
        else:
            step.differences = [each for each in found if self._can_be_set(step, each, is_answered=bool(answer))]

    def _can_be_set(self, step: Step, difference: Difference, *, is_answered: bool) -> bool:
        if difference.field == "status" and not is_answered and difference.wanted not in CHOSEN_STATUSES:
            step.notes.append(f"The status “{difference.wanted_shown}” cannot be chosen by hand.")
        return difference.field != "status" or (not is_answered and difference.wanted in CHOSEN_STATUSES)

    def _only_once(self, step: Step) -> None:
        if not step.differences:
            return
        first = self.taken.setdefault(step.row.question.pk if step.row else wording(step.text), step.line)
        if first is not step.line:
            step.differences = []
            if first.cells != step.line.cells:
                step.notes.append(f"{first.place} already changes this question, and only that one is used.")

    def _wanted(self, step: Step) -> dict[str, Value]:
        cells = step.line.cells
        wanted: dict[str, Value] = {name: cells[name] for name in ("text", "context", "answer") if name in cells}
        for name, parse, advice in (
            ("priority", _priority, "Use P0, P1 or P2."),
            ("status", _status, "Use Open, Still unknown, Set aside or Answered."),
            ("assignee", self._person, "Use the name or email address of one person who is in this workspace."),
        ):
            if name in cells and (value := parse(cells[name])):
                wanted[name] = value
            elif name in cells and not _is_as_exported(step, name):
                step.notes.append(f"The {name} “{cells[name][:80]}” was left out. {advice}")
        return wanted

    def _person(self, name: str) -> User | None:
        sought = wording(name)
        names = ((user, (name_of(user), user.email, user.first_name)) for user in self.people)
        found = [user for user, known_as in names if sought and sought in map(wording, known_as)]
        return found[0] if len(found) == 1 else None


def _is_as_exported(step: Step, name: str) -> bool:
    """An assignee who has left the workspace, or has a namesake in it, is no fault of the sheet's."""
    assignee = step.row.question.assignee if step.row else None
    return name == "assignee" and assignee is not None and name_of(assignee) == step.line.cells[name]


def _priority(text: str) -> str | None:
    found = re.fullmatch(r"p? ?([012])(?: \D*)?", wording(text))
    return f"P{found[1]}" if found else None


def _status(text: str) -> str | None:
    return _STATUS_OF.get(wording(text))
