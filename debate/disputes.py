"""What a debate leaves disputed is offered to the Q&A table, for a person to settle."""

from core.access import Member
from debate.models import Debate
from debate.results import results_of, speakers_of, transcript_of
from qa.ledger.suggestions import suggestion_suggest
from qa.models import Suggestion


def place_of(debate: Debate) -> str:
    return f"debate:{debate.pk}"


def offer_disputes(debate: Debate) -> None:
    waiting = set(debate.questions.filter(disputed=True, suggestion=None).values_list("number", flat=True))
    if not waiting:
        return
    for result in results_of(transcript_of(debate), speakers_of(debate.seats.all())):
        if result.verdict and result.number in waiting:
            suggestion = suggestion_suggest(
                member=Member.system(debate.workspace),
                text=result.question,
                source="A debate",
                known=result.verdict.final_answer,
                unknown="Which of these answers is the one to follow.",
                evidence=result.evidence[:6],
                place=place_of(debate),
                team_only=debate.hears_interview,
                need="conflict",
            )
            debate.questions.filter(number=result.number).update(suggestion=suggestion)


def retract_offers(debate: Debate) -> None:
    """A question that somebody added from one stays in the table."""
    Suggestion.objects.filter(workspace_id=debate.workspace_id, place=place_of(debate)).delete()
