"""Setting a debate up, and starting, stopping and resetting it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import Truncator

from core.access import Member, visible_passages
from core.audit import audit
from core.errors import Problem
from core.evidence.spoken import storable
from core.jobs import enqueue, jobs_of
from core.models import Audience, Document, Job, Passage, State
from debate.disputes import retract_offers
from debate.models import MOST_PARTIES, MOST_QUESTIONS, MOST_ROUNDS, Debate, Seat
from debate.running import run_debate, tell

LONGEST_QUESTION = 500
Status = Debate.Status


@dataclass(frozen=True, kw_only=True)
class SetUp:
    documents: Sequence[Document]
    interview: bool = False
    questions: Sequence[str] = ()
    question_document: Document | None = None
    question_count: int = 5
    rounds: int = 2
    output_name: str = ""


def debates_of(member: Member) -> QuerySet[Debate]:
    """A debate that heard the interview repeats it, so it is seen only by those who may see all of that."""
    debates = member.workspace.debates.all()
    return debates if _hears_it_all(member) else debates.filter(hears_interview=False)


def _hears_it_all(member: Member) -> bool:
    if member.is_team or Audience.TEAM not in member.audiences:
        return member.is_team
    return not member.workspace.passages.filter(origin=Passage.Origin.INTERVIEW, audience=Audience.SEALED).exists()


def interview_name(member: Member) -> str:
    """What the leaver's interview is called, if there is one that this member may debate with."""
    if not _hears_it_all(member):
        return ""
    answers = visible_passages(member).filter(origin=Passage.Origin.INTERVIEW)
    return answers.values_list("file", flat=True).first() or ""


def may_run(member: Member, debate: Debate) -> bool:
    return member.is_team or debate.created_by == member.user


@transaction.atomic
def debate_set_up(*, member: Member, setup: SetUp, debate: Debate | None = None) -> Debate:
    """Make a debate, or change one that has nothing on record."""
    questions = list(dict.fromkeys(filter(None, (" ".join(storable(text).split()) for text in setup.questions))))
    _check(member, setup, questions)
    debate = _locked(member, debate) if debate else Debate(workspace=member.workspace, created_by=member.user)
    if debate.status == Status.RUNNING or (debate.pk and debate.lines.exists()):
        raise Problem("This debate has begun. Reset it to change how it is set up.")
    source = setup.question_document
    debate.title = Truncator(f"Questions from {source.name}" if source else questions[0]).chars(200)
    debate.typed_questions, debate.question_document, debate.question_count = questions, source, setup.question_count
    debate.rounds, debate.hears_interview = setup.rounds, setup.interview
    debate.output_name = _file_name(setup.output_name)
    debate.save()
    debate.seats.all().delete()
    seated: list[tuple[str, Document | None]] = [*zip(names_of(setup.documents), setup.documents, strict=True)]
    seated += [(interview_name(member), None)] if setup.interview else []
    Seat.objects.bulk_create(Seat(debate=debate, key=key, name=n, document=d) for key, (n, d) in enumerate(seated))
    return debate


def names_of(documents: Sequence[Document]) -> list[str]:
    """The shortest names that tell the documents apart."""
    paths = Counter(name for name, _ in {(document.name, document.path) for document in documents})
    return [
        (document.name if paths[document.name] == 1 else document.path)
        + (f" (version {document.version})" if document.state == State.SUPERSEDED else "")
        for document in documents
    ]


def _check(member: Member, setup: SetUp, questions: Sequence[str]) -> None:
    if not 1 <= len(setup.documents) + setup.interview <= MOST_PARTIES:
        raise Problem(f"Choose at least one document to answer, and no more than {MOST_PARTIES}.")
    if setup.interview and not interview_name(member):
        raise Problem("There are no interview answers to debate with.")
    if not questions and not setup.question_document:
        raise Problem("Type a question, or choose a document to draw questions from.")
    if len(questions) > MOST_QUESTIONS or not 1 <= setup.question_count <= MOST_QUESTIONS:
        raise Problem(f"A debate takes from 1 to {MOST_QUESTIONS} questions.")
    if any(len(question) > LONGEST_QUESTION for question in questions):
        raise Problem(f"A question can be {LONGEST_QUESTION} characters long at most. Put each on a line of its own.")
    if not 0 <= setup.rounds <= MOST_ROUNDS:
        raise Problem(f"A debate takes from 0 to {MOST_ROUNDS} rounds.")


def _file_name(wanted: str) -> str:
    stem = re.sub(r"[^\w .()-]+", "-", wanted).strip(" .-").removesuffix(".md")[:100]
    return f"{stem or 'debate'}.md"


@transaction.atomic
def debate_start(*, member: Member, debate: Debate) -> Debate:
    """Begin, or carry on from where it was stopped or failed. Pressing it twice does no more than once."""
    debate = _locked(member, debate)
    if debate.status in (Status.RUNNING, Status.FINISHED):
        return debate
    if not debate.seats.exists() or not (debate.typed_questions or debate.question_document):
        raise Problem("A file that this debate needs has been removed. Change its set-up first.")
    debate.sitting += 1
    _move(debate, Status.RUNNING)
    enqueue(run_debate, debate.workspace, debate_id=debate.pk)
    audit(member, "started the debate", debate.title)
    return debate


@transaction.atomic
def debate_stop(*, member: Member, debate: Debate) -> None:
    debate = _locked(member, debate)
    if debate.status == Status.RUNNING:
        _move(debate, Status.STOPPED)


@transaction.atomic
def debate_reset(*, member: Member, debate: Debate, note: str = "") -> None:
    """Forget all that was said, and keep the set-up."""
    debate = _locked(member, debate)
    debate.lines.all().delete()
    retract_offers(debate)
    debate.questions.all().delete()
    _move(debate, Status.READY, note)
    audit(member, "reset the debate", debate.title)


@transaction.atomic
def debate_delete(*, member: Member, debate: Debate) -> None:
    debate = _locked(member, debate)
    _move(debate, Status.STOPPED)
    retract_offers(debate)
    audit(member, "deleted the debate", debate.title)
    debate.delete()


def _locked(member: Member, debate: Debate) -> Debate:
    if not may_run(member, debate):
        raise PermissionDenied("Only the team, or whoever set this debate up, can do that.")
    return Debate.objects.select_for_update(no_key=True).get(pk=debate.pk)


def _move(debate: Debate, status: Debate.Status, note: str = "") -> None:
    debate.status, debate.note = status, note
    debate.save(update_fields=["status", "note", "sitting"])
    jobs_of(debate.workspace, run_debate).filter(status=Job.Status.FAILED, arguments__debate_id=debate.pk).delete()
    tell(debate)
