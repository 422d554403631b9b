"""The limits and checks that hold whichever engine answers."""

from collections.abc import Sequence

from core.access import Member
from core.engines import steps_of
from core.errors import Problem
from core.evidence.spoken import storable
from core.evidence.trust import Label, earned_by
from core.language.composing import shortened
from core.language.quotes import squeeze
from core.search.model_cache import EncodersUnavailableError
from qa.ask.answering.tables.answers import reworked
from qa.ask.answering.types import MAX_ANSWER, MAX_STEPS, Answer, Answerer, Exchange, Form, OnText, Outcome, Working

MAX_QUESTION = 1000


def clean_question(text: str) -> str:
    """A question as it is kept and asked: on one line, with any secret masked."""
    if len(text := squeeze(text)) > MAX_QUESTION:
        raise Problem(f"That question has {len(text):,} characters. Shorten it to {MAX_QUESTION:,} or fewer.")
    if not any(character.isalnum() for character in text):
        raise Problem("Type a question first.")
    return storable(text.encode(errors="replace").decode())


def answer_question(
    member: Member,
    question: str,
    *,
    history: Sequence[Exchange] = (),
    on_text: OnText | None = None,
    working: Working | None = None,
) -> Answer:
    """`on_text` gets a model's steps, then its growing answer. With `working`, the asker has said how to read it.

    The answer is not stored. Never call this in a transaction.
    """
    answerer: Answerer = steps_of(member.workspace).answer
    question = clean_question(question)
    try:
        answer = reworked(member, question, working) if working else answerer(member, question, history, on_text)
    except EncodersUnavailableError as error:
        raise Problem(str(error)) from error
    may_be_long = answer.form in (Form.STEPS, Form.RECALCULATED) or answer.calculation
    answer.text = shortened(answer.text, MAX_STEPS if may_be_long else MAX_ANSWER)
    answer.missing = shortened(answer.missing, MAX_ANSWER)
    answer.question = shortened(answer.question or question, MAX_QUESTION)
    answer.label, answer.engine = _label(answer), member.workspace.engine
    return answer


def _label(answer: Answer) -> Label:
    if answer.outcome in (Outcome.NOT_RECORDED, Outcome.CONFLICTING) or answer.form in (
        Form.NEAREST,
        Form.NOT_WORKED_OUT,
        Form.REMARK,
    ):
        return Label.UNKNOWN
    # The first citation carries the answer. Later ones may show the file that a person has corrected.
    return Label.ASSUMED if answer.unsupported else earned_by(answer.evidence[:1])
