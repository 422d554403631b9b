"""What importing a sheet would do to the ledger as it stands. Nothing here writes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.contrib.auth.models import User

from core.access import Member, people_in
from core.evidence.sight import Sight
from core.evidence.spoken import storable
from core.language.quotes import squeeze
from core.models import name_of
from qa.ledger.answers import LONGEST_NAME
from qa.ledger.editing import CHOSEN_STATUSES
from qa.ledger.stamps import Difference, Value, differences, holds
from qa.ledger.transitions import own_answer
from qa.ledger.typed import printable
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
UNANSWERED = (Status.OPEN, Status.DEFERRED, Status.DEPRIORITIZED)


class NewAuthor(Difference):
    """The same answer, under another name."""

    @property
    def label(self) -> str:
        return "Answered by"


@dataclass
class Step:
    """One row's part in the import. With no `row`, its question is new.

    `notes` say what is left out, and `warnings` what will be done that the sheet's author may not expect.
    """

    number: int
    line: SheetRow
    row: Row | None = None
    differences: list[Difference] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def wanted(self, name: str) -> Value:
        return next((each.wanted for each in self.differences if each.field == name), None)

    @property
    def clears_answer(self) -> bool:
        return bool(self.row and self.row.question.answer) and self.wanted("status") in UNANSWERED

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


def plan(member: Member, lines: Sequence[SheetRow]) -> list[Step]:
    planner = _Planner(member, lines)
    return [planner.step(number, line) for number, line in enumerate(lines)]


class _Planner:
    def __init__(self, member: Member, lines: Sequence[SheetRow]) -> None:
        self.sight = Sight(member)
        questions = list(with_people(visible_questions(member, deleted=True)).order_by("pk"))
        self.by_id = {question.pk: question for question in questions}
        self.by_key = {question.key.lower(): question for question in questions}
        kept = sorted((q for q in questions if not q.deleted_at), key=lambda q: q.status != Status.MERGED)
        self.by_wording = {wording(question.text): question for question in kept}
        self.people = list(people_in(member.workspace))
        self.taken: dict[int | str, SheetRow] = {}
        self.lines_with: dict[str, dict[frozenset[tuple[str, str]], SheetRow]] = defaultdict(dict)
        for line in lines:  # Rows that are alike in every cell count as one.
            self.lines_with[line.key].setdefault(frozenset(line.cells.items()), line)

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
        if warning := self._looks_copied(step):
            step.warnings.append(warning)
            step.differences = [replace(each, is_conflict=True) for each in step.differences]
        if not (warning and step.wanted("text")):  # A copy that asks something else does not displace its original.
            self._only_once(step)
        return step

    def _new(self, step: Step) -> None:
        if len(step.line.cells) == 1 and not step.text.endswith(("?", "？")):
            step.notes.append("It looks like a heading or a remark. End it with a question mark to add it.")
            return
        blank = dict.fromkeys(("text", "context", "priority", "status", "answer"), "") | {"assignee": None}
        step.differences = differences(blank, self._wanted(step), stamp=None)
        if step.wanted("answer") and step.wanted("status") in UNANSWERED:
            _keep_as_context(step, "")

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
            step.differences = found
            _settle_status(step, step.row, wanted.get("status"))
            _correct_author(step, step.row)

    def _looks_copied(self, step: Step) -> str:
        """A row that is copied to make another takes its reference along, and would overwrite the first question."""
        line, text = step.line, step.wanted("text")
        if not (line.key and step.row and (text or (step.row.answer and step.wanted("answer")))):
            return ""
        if text and self.by_wording.get(wording(str(text))) not in (None, step.row.question):
            why = "It has this question's reference, but another question's wording."
        elif twin := next((each for each in self.lines_with[line.key].values() if each.cells != line.cells), None):
            why = f"{twin.place} has the same reference."
        else:
            return ""
        return f"{why} If it was copied, it would overwrite this question. Clear its reference to keep the two apart."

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
        if "answer" in cells and not wording(cells["answer"]) and not holds(step.line.stamp, "answer", cells["answer"]):
            step.notes.append(f"The answer “{cells['answer'][:80]}” has no letter or digit, so it closes nothing.")
            del wanted["answer"]
            if wanted.get("status") == Status.ANSWERED_BY_PERSON:
                del wanted["status"]
        return wanted

    def _person(self, name: str) -> User | None:
        sought = wording(name)
        names = ((user, (name_of(user), user.email, user.first_name)) for user in self.people)
        found = [user for user, known_as in names if sought and sought in map(wording, known_as)]
        return found[0] if len(found) == 1 else None


def _settle_status(step: Step, row: Row, given: Value) -> None:
    """An answer closes its question, unless the status beside it was changed to say otherwise."""
    answer, status = step.wanted("answer"), step.wanted("status")
    was_kept_before = given in UNANSWERED and _remark(step) in row.context.split("\n\n")
    if answer and (status in UNANSWERED or was_kept_before):
        _keep_as_context(step, row.context)
    elif status and (answer or status not in CHOSEN_STATUSES):
        if not answer:
            step.notes.append(f"The status “{Status(str(status)).label}” cannot be chosen by hand.")
        step.differences = [each for each in step.differences if each.field != "status"]


def _keep_as_context(step: Step, context: str) -> None:
    """Only an answered question holds an answer, and the words must not be lost."""
    changed = next((each for each in step.differences if each.field == "context"), None)
    changed = changed or Difference("context", context, context, is_conflict=False)
    step.differences = [each for each in step.differences if each.field not in ("answer", "context")]
    paragraphs = dict.fromkeys(filter(None, [*str(changed.wanted).split("\n\n"), _remark(step)]))
    if (wanted := "\n\n".join(paragraphs)) != context:
        step.differences.append(replace(changed, wanted=wanted))
        step.warnings.append("Its status says that it is not answered, so the words under Answer go in its context.")


def _remark(step: Step) -> str:
    """What is under Answer, as one paragraph of a context."""
    words = storable(printable(": ".join(filter(None, [step.author, step.line.cells.get("answer")]))))
    return re.sub(r"\n{2,}", "\n", words)


def _correct_author(step: Step, row: Row) -> None:
    cells, question = step.line.cells, row.question
    name = squeeze(storable(cells.get("author", "")))[:LONGEST_NAME]
    is_the_same_answer = row.answer and holds(row.stamp, "answer", cells.get("answer", ""))
    if not is_the_same_answer or wording(name) in ("", wording(row.author[:LONGEST_NAME])):
        return
    if step.clears_answer or question.deleted_at:
        return
    if own_answer(question) is None:
        step.notes.append("“Answered by” was left out. It can be changed only for an answer given in the table.")
        return
    # A stamp does not record the name, so an earlier one may only mean that the file is older than a correction.
    is_conflict = not step.line.stamp or question.history.filter(passage__author=name).exists()
    step.differences.append(NewAuthor("author", row.author, name, is_conflict))


def _is_as_exported(step: Step, name: str) -> bool:
    """An assignee who has left the workspace, or has a namesake in it, is no fault of the sheet's."""
    assignee = step.row.question.assignee if step.row else None
    return name == "assignee" and assignee is not None and name_of(assignee) == step.line.cells[name]


def _priority(text: str) -> str | None:
    found = re.fullmatch(r"p? ?([012])(?: \D*)?", wording(text))
    return f"P{found[1]}" if found else None


def _status(text: str) -> str | None:
    return _STATUS_OF.get(wording(text))
