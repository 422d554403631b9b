"""The best candidate in its own words, after a line that shows the last answer was heard."""

from offboarding.interview.agenda import FOLLOW_UP, Candidate
from offboarding.interview.asking.types import Wording
from offboarding.interview.language.vagueness import in_running_text
from offboarding.interview.models import Duty, Mode, Response, Sitting, Turn

HEARD = (
    "Thank you, that covers {}.",
    "Got it: {} is on the record.",
    "That helps with {}.",
    "Thanks for explaining {}.",
)
THANKS = ("Thank you, that helps.", "Got it.", "That is on the record, in your words.", "Thanks, that is clear.")
SHORT_SUBJECT = 6
PASSED: dict[str, tuple[str, ...]] = {
    Response.DONT_KNOW: (
        "That's fine. It goes down as unknown.",
        "No problem: unknown is better than a guess.",
        "Understood.",
    ),
    Response.SKIP: ("Skipped. It stays on the list of unknowns.", "Let's move on.", "Leaving that one."),
    Response.LATER: ("It will come back in your next sitting.",),
    Response.REFERRAL: ("Thanks, that tells your successor where to go.",),
    Response.OPTION: ("Noted.", "Thanks.", "Got it."),
}


def word(sitting: Sitting, candidates: list[Candidate], last: Turn | None) -> Wording:
    best = candidates[0]
    return Wording(
        best, " ".join(filter(None, [_acknowledgement(sitting, best, last), _bridge(best, last)])), best.text
    )


def _acknowledgement(sitting: Sitting, candidate: Candidate, last: Turn | None) -> str:
    if last is None:
        name = sitting.handover.leaver_first_name
        return (
            f"Welcome back, {name}."
            if sitting.number > 1
            else f"Thanks for doing this, {name}. Short answers are fine."
        )
    if last.mode == Mode.CHECKPOINT or last.withdrawn:
        return ""
    if candidate.rank == FOLLOW_UP or candidate.item:
        return "Thanks. Before we move on:"
    if last.response != Response.WORDS or not last.confidence:
        lines = PASSED.get(last.response, PASSED[Response.DONT_KNOW])
        return lines[last.number % len(lines)]
    if last.area and (duties := Duty.objects.filter(item__turn=last).count()):
        return f"Thank you. That puts {'one duty' if duties == 1 else f'{duties} duties'} on your successor's calendar."
    if last.area or len(last.subject.split()) > SHORT_SUBJECT or not last.subject.startswith("The "):
        return THANKS[last.number % len(THANKS)]
    return HEARD[last.number % len(HEARD)].format(in_running_text(last.subject))


def _bridge(candidate: Candidate, last: Turn | None) -> str:
    if last is None or last.mode == Mode.CHECKPOINT or candidate.rank == FOLLOW_UP or candidate.item:
        return ""
    files, before = _files(candidate.question.evidence if candidate.question else []), _files(last.evidence)
    if len(files) == 1 and files == before:
        return "One more from the same file."
    if files and last.area:
        return "Now something from your files."
    return "Now away from the files." if before and candidate.area else ""


def _files(evidence: list[dict]) -> set[str]:
    return {found["file"] for found in evidence if not found["spoken"]}
