"""Choosing and wording the next question."""

from collections.abc import Sequence

from core.engines import steps_of
from offboarding.interview.agenda import Candidate
from offboarding.interview.asking.local import usual_lead
from offboarding.interview.asking.types import Plan, Planner
from offboarding.interview.models import Mode, Sitting, Turn


def chosen(
    sitting: Sitting, candidates: Sequence[Candidate], last: Turn | None, plan: Plan | None
) -> tuple[Candidate, Plan]:
    """`plan` is there already where the last answer has just been read, so that a turn takes one call."""
    first = candidates[0]
    # A list, a quick check or a contradiction has a fixed form that its controls answer.
    if first.mode != Mode.CLARIFICATION:
        return first, Plan((plan and plan.lead) or usual_lead(sitting, first, last), first.text)
    open_to_choice = may_be_chosen(sitting, candidates)
    if plan is None:
        planner: Planner = steps_of(sitting.handover.workspace).plan_turn
        plan = planner(sitting, open_to_choice, last)
    picked = next((each for each in open_to_choice if each.question and each.question.pk == plan.question), None)
    candidate = picked or first
    return candidate, Plan(
        plan.lead or usual_lead(sitting, candidate, last), plan.text if picked and plan.text else candidate.text
    )


def may_be_chosen(sitting: Sitting, candidates: Sequence[Candidate]) -> list[Candidate]:
    """A follow-up is put at once, and so is a question that the manager has moved to the top."""
    first = candidates[0]
    if first.is_follow_up or (first.question and sitting.handover.moves.filter(question=first.question).exists()):
        return [first]
    return [each for each in candidates if each.mode == Mode.CLARIFICATION]
