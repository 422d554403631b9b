"""Running a stored debate. Every line is saved before anyone sees it, so a restart carries on from the last one."""

import time
from collections.abc import Iterator
from contextlib import closing

from django.db import transaction
from django.db.models import QuerySet

from core.access import Member, visible_passages
from core.engines import steps_of
from core.errors import Problem
from core.evidence.corrections import Corrections
from core.jobs import job
from core.language.sentences import sentences
from core.live import TextStream, announce
from core.models import Document, Passage
from debate.disputes import offer_disputes
from debate.models import Debate, DebateQuestion, Line
from debate.orchestrator import Message, Plan, Said, orchestrate
from debate.positions import OnDraft, Panel, Party
from debate.provenance import cards_of

STOP_CHECK_SECONDS = 1.0


def event_of(debate_id: int) -> str:
    return f"debate-{debate_id}"


def tell(debate: Debate) -> None:
    announce(debate.workspace_id, event_of(debate.pk))
    announce(debate.workspace_id, "debates")


def _mark_failed(message: str, debate_id: int) -> None:
    running = Debate.objects.filter(pk=debate_id, status=Debate.Status.RUNNING)
    if debate := running.first():
        running.update(status=Debate.Status.FAILED, note=message)
        tell(debate)


@job("run-debate", "Debating", rank=-5, on_failure=_mark_failed)
def run_debate(debate_id: int) -> None:
    debate = Debate.objects.select_related("workspace").filter(pk=debate_id, status=Debate.Status.RUNNING).first()
    # A file that is still being read queues this again when it is done.
    if debate is None or not all(document.is_read_through for document in _documents(debate)):
        return
    offer_disputes(debate)
    try:
        for _, message in conduct(debate):
            if message.verdict and message.verdict.disputed:
                offer_disputes(debate)
    except Problem:
        if _this_sitting(debate).exists():
            raise


def conduct(debate: Debate) -> Iterator[Said]:
    """What is left of the debate, until it finishes or somebody stops it."""
    plan = _plan(debate)
    earlier = [line.message for line in debate.lines.all()]
    with closing(orchestrate(_panel(debate, plan), plan, earlier)) as pairs:
        for number, (speaker, message) in enumerate(pairs, len(earlier)):
            if not _save(debate, number, speaker, message):
                return
            yield speaker, message
    if _this_sitting(debate).update(status=Debate.Status.FINISHED):
        tell(debate)


def _this_sitting(debate: Debate) -> QuerySet[Debate]:
    return Debate.objects.filter(pk=debate.pk, sitting=debate.sitting, status=Debate.Status.RUNNING)


@transaction.atomic
def _save(debate: Debate, number: int, speaker: str, message: Message) -> bool:
    if not _this_sitting(debate).select_for_update(no_key=True) or debate.lines.filter(number=number).exists():
        return False
    Line.objects.create(debate=debate, number=number, speaker=speaker, content=message.model_dump(mode="json"))
    DebateQuestion.objects.bulk_create(
        DebateQuestion(debate=debate, number=place, text=text) for place, text in enumerate(message.agenda, 1)
    )
    if verdict := message.verdict:
        question = debate.questions.filter(number=message.question)
        question.update(final_answer=verdict.final_answer, disputed=verdict.disputed, engine=debate.workspace.engine)
    announce(debate.workspace_id, event_of(debate.pk))
    return True


def _documents(debate: Debate) -> list[Document]:
    documents = [debate.question_document, *(seat.document for seat in debate.seats.select_related("document"))]
    return [document.copy_of or document for document in documents if document]


def _plan(debate: Debate) -> Plan:
    parties = [_party(debate, seat.key, seat.name, seat.document) for seat in debate.seats.all()]
    document = debate.question_document
    setter = _party(debate, -1, document.name, document) if document else None
    return Plan(parties, debate.rounds, debate.typed_questions, setter, debate.question_count)


def _party(debate: Debate, key: int, name: str, document: Document | None) -> Party:
    passages = visible_passages(Member.system(debate.workspace), superseded=document is not None)
    if document:
        document = document.copy_of or document
        passages = passages.filter(document=document).exclude(kind="deleted")
    else:
        passages = passages.filter(origin=Passage.Origin.INTERVIEW)
    sources = list(passages.defer("embedding").order_by("ordinal", "pk"))
    if document is None:
        sources = _as_corrected(debate, sources)
    if not sources:
        cause = " ".join(document.notes) if document else ""
        raise Problem(f"{name} has no text to debate with. {cause}".strip())
    return Party(key, name, sources, max((source.dated.date() for source in sources if source.dated), default=None))


def _as_corrected(debate: Debate, answers: list[Passage]) -> list[Passage]:
    """A published correction speaks in place of the answer that it replaced."""
    corrections = Corrections(Member.system(debate.workspace).as_successor)
    return [each for each in corrections.ahead_of(answers) if not _is_replaced(each, corrections)]


def _is_replaced(answer: Passage, corrections: Corrections) -> bool:
    return all(corrections.overruling(answer, sentence) for sentence in sentences(answer.text))


def _panel(debate: Debate, plan: Plan) -> Panel:
    panel: Panel = steps_of(debate.workspace).seat_panel(
        debate.workspace, plan.parties, cards_of(plan.parties), _drafts(debate, plan)
    )
    return panel


def _drafts(debate: Debate, plan: Plan) -> OnDraft:
    streams = {
        key: TextStream(debate.workspace, draft_target(debate.pk, key), team_only=debate.hears_interview)
        for key in (None, *(party.key for party in plan.parties))
    }
    checked_at = time.monotonic()

    def show(key: int | None, text: str) -> None:
        nonlocal checked_at
        # A slow model can take minutes over one turn, and Stop should not have to wait for it.
        if time.monotonic() - checked_at > STOP_CHECK_SECONDS:
            checked_at = time.monotonic()
            if not _this_sitting(debate).exists():
                raise Problem("The debate was stopped.")
        streams[key](text)

    return show


def draft_target(debate_id: int, key: int | None) -> str:
    return f"{event_of(debate_id)}-{'synthesis' if key is None else key}"
