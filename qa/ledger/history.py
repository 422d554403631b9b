"""A question's history in plain sentences, holding only what its reader may see."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.dateformat import format as format_date

from core.evidence.sight import Sight
from core.models import Passage, name_of
from qa.models import Question, QuestionChange, Status

_MOVES = {
    Status.OPEN: "reopened it",
    Status.DEFERRED: "left it as still unknown",
    Status.DEPRIORITIZED: "set it aside",
    Status.MERGED: "merged it into another question",
    Status.ANSWERED_BY_FILES: "found its answer in the files",
    Status.ANSWERED_BY_INTERVIEW: "recorded an answer from the interview",
    Status.ANSWERED_BY_PERSON: "marked it as answered",
}


@dataclass(frozen=True)
class Line:
    when: datetime
    who: str
    did: str
    detail: str = ""

    @property
    def time(self) -> str:
        return format_date(timezone.localtime(self.when), "j M Y, H:i")


def history_of(question: Question, sight: Sight) -> list[Line]:
    """The newest first."""
    changes = question.history.select_related("user", "passage").defer("passage__embedding")
    first = Line(question.created_at, name_of(question.asked_by), "asked it" if question.asked_by else "raised it")
    shown = (
        each for each in reversed(changes) if sight.member.is_team or not each.passage or sight.words(each.passage)
    )
    return [*(describe(change, question, sight) for change in shown), first]


def describe(change: QuestionChange, question: Question, sight: Sight) -> Line:
    return Line(change.created_at, name_of(change.user), _did(change), _detail(change, question, sight))


def _did(change: QuestionChange) -> str:
    match change.field:
        case "status" if change.passage and change.passage.origin == Passage.Origin.REVIEW:
            return f"published a correction by {change.passage.author}"
        case "status" if change.after == Status.ANSWERED_BY_PERSON and change.passage:
            if change.passage.author != name_of(change.user):
                return f"passed on an answer from {change.passage.author}"
            return "changed the answer" if change.before == change.after else "answered it"
        case "status":
            return _MOVES[Status(change.after)]
        case "dispute":
            return "marked the answer as wrong"
        case "priority":
            return f"changed the priority from {change.before} to {change.after}"
        case "assignee":
            return f"assigned it to {change.after}" if change.after else f"took it back from {change.before}"
        case "text":
            return "reworded it"
        case "context":
            return "changed the context"
        case action:
            return f"{action} it"


def _detail(change: QuestionChange, question: Question, sight: Sight) -> str:
    if change.passage and change.field == "dispute":
        # The note may repeat the answer, or other words that only the team has heard.
        may_read = sight.member.is_team or (change.user is not None and change.user == sight.member.user)
        return change.reason if may_read and sight.words(change.passage) else ""
    if change.passage:
        return sight.words(change.passage)
    # Earlier wordings and reasons may repeat what was said in the interview, or what somebody took out on purpose.
    if not sight.member.is_team or not sight.sees(question.evidence):
        return ""
    if change.field in ("text", "context"):
        return f"It was: {change.before}" if change.before else ""
    return change.reason
