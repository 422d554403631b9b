"""Importing a sheet: read it and keep its rows, then apply them once a person has seen the preview."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from django.conf import settings
from django.db import transaction

from core import readers
from core.access import Member
from core.audit import audit
from core.errors import Problem
from core.evidence.spoken import storable
from core.readers.types import Limits
from qa.ledger import notices
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask, question_edit
from qa.ledger.permissions import require_arranger
from qa.models import Question, SheetImport, Status
from qa.sheets.planning import UNANSWERED, Step, plan
from qa.sheets.reading import SheetRow, sheet_rows

LARGEST_MB = 20


@dataclass
class Imported:
    changed: int = 0
    added: int = 0
    left: list[str] = field(default_factory=list)


def import_start(*, member: Member, name: str, data: bytes) -> SheetImport:
    """It replaces any import that this person left waiting."""
    require_arranger(member)
    assert member.user
    name = PurePosixPath(storable(name).replace("\\", "/")).name[-300:]
    reading = readers.read_isolated(name, data, Limits.from_settings(settings))
    rows = [row.model_dump() for row in sheet_rows(reading)]
    notes = reading.notes if reading.status == "partial" else []
    member.workspace.sheet_imports.filter(user=member.user).delete()
    return member.workspace.sheet_imports.create(user=member.user, name=name, rows=rows, notes=notes)


def import_steps(member: Member, sheet: SheetImport) -> list[Step]:
    return plan(member, [SheetRow.model_validate(row) for row in sheet.rows])


def import_apply(
    *, member: Member, sheet: SheetImport, author: str = "", overruled: Mapping[int, str] = {}
) -> Imported:
    """Each row is saved by itself, so a long import holds nobody up, and repeating it changes nothing twice.

    `overruled` gives, for each step whose conflict the sheet is to win, the stamp of what the preview showed.
    """
    require_arranger(member)
    result = Imported()
    assigned: dict[int, list[Question]] = {}
    unassigned: list[Question] = []
    for step in (step for step in import_steps(member, sheet) if step.differences):
        try:
            question, changed = _apply(member, step, sheet.name, step.author or author, overruled.get(step.number, ""))
        except Problem as problem:
            result.left.append(f"{step.line.place}: {problem}")
            continue
        result.added += step.row is None
        result.changed += step.row is not None and bool(changed)
        if "assignee" in changed and question.assignee_id and not question.is_answered:
            assigned.setdefault(question.assignee_id, []).append(question)
        elif step.row is None and question.status == Status.OPEN:
            unassigned.append(question)
        if step.has_conflict and step.number not in overruled:
            result.left.append(f"{step.line.place}: where the two differed, the table's version was kept.")
    for questions in assigned.values():
        if assignee := questions[0].assignee:
            notices.tell_assignee(member, assignee, questions)
    if unassigned:
        notices.tell_of_new(member, unassigned)
    audit(member, "imported", f"{sheet.name} into the Q&A table")
    sheet.delete()
    return result


@transaction.atomic
def _apply(member: Member, step: Step, name: str, author: str, overruled: str) -> tuple[Question, list[str]]:
    changes = {each.field: each.wanted for each in step.differences if overruled or not each.is_conflict}
    if step.row:
        question, stamp = step.row.question, overruled or step.row.stamp
    else:
        text, context = str(changes.pop("text")), str(changes.pop("context", ""))
        question, stamp = question_ask(member=member, text=text, context=context, source=name), None
    new_author, status = changes.pop("author", None), changes.get("status")
    if reopens := question.is_answered and status in UNANSWERED:  # The way to any other status leads through Open.
        changes["status"] = Status.OPEN
    changed = question_edit(member=member, question=question, changes=changes, stamp=stamp, author=author, tell=False)
    if reopens:
        changed += question_edit(member=member, question=question, changes={"status": status})
    if new_author and step.row and question.answer == step.row.answer:
        question_answer(member=member, question=question, text=question.answer, author=str(new_author))
        changed.append("author")
    return question, changed
