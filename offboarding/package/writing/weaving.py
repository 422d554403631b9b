"""Putting people's answers in among the steps that they explain or correct."""

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Claim
from offboarding.job.models import Kind
from offboarding.package.content import Entry, Part
from offboarding.package.sources import Sources
from offboarding.package.writing.placing import source_says


def woven(sources: Sources, entries: list[Entry]) -> list[Entry]:
    """An answer that fills in a step goes straight after it. One that overrules a step takes its place."""
    losers = {
        f"question-{each.question_id}": proofs.load(each.sides)[1 - each.upheld]
        for each in sources.contradictions
        if each.upheld is not None and not each.is_unresolved
    }
    answers = [
        entry for entry in entries if entry.context and entry.part != Part.UNKNOWNS and _fills_in(sources, entry)
    ]
    after: dict[str, list[Entry]] = {}
    for step in (entry for entry in entries if entry.is_step and not entry.gap):
        for answer in [each for each in answers if _explains(sources, each, step)]:
            answers.remove(answer)
            is_overruled = answer.is_statement and answer.gap in losers and _is_quoted(losers[answer.gap], step)
            after.setdefault(step.key, []).append(_beside(sources, answer, step, takes_its_place=is_overruled))
    moved = {answer.key for placed in after.values() for answer in placed}
    in_order = []
    for entry in (entry for entry in entries if entry.key not in moved):
        placed = after.get(entry.key, [])
        in_order += placed if any(answer.is_step for answer in placed) else [entry, *placed]
    return in_order


def _fills_in(sources: Sources, answer: Entry) -> bool:
    question = sources.questions.get(answer.question_id or 0)
    return bool(question and question.need in ("steps", "person", "conflict"))


def _explains(sources: Sources, answer: Entry, step: Entry) -> bool:
    """What was put on a person's row, or an account's, stays there."""
    card = sources.job.cards.get(answer.row or 0)
    is_placed = bool(card and card.row.kind != Kind.DUTY and answer.details)
    return not is_placed and any(_is_quoted(item, step) for item in answer.all_evidence)


def _beside(sources: Sources, answer: Entry, step: Entry, *, takes_its_place: bool) -> Entry:
    """Of its context it keeps only what the step has not just said."""
    question = sources.questions[answer.question_id or 0]
    sides = answer.context.evidence if answer.context and question.need == "conflict" else []
    others = [side for side in sides if not _is_quoted(side, step)]
    context = Claim.stated(f"Another source differs. {source_says(sources, others[0])}", others[:1]) if others else None
    if takes_its_place:
        context = Claim.stated(f"No longer right: {step.text}", step.evidence)
    place = {name: getattr(step, name) for name in ("part", "topic", "row", "field")}
    rests_on = sorted(answer.passage_ids | step.passage_ids)
    beside = {"title": "", "context": context, "rests_on": rests_on, "is_step": takes_its_place}
    return answer.model_copy(update=place | beside | {"follows": "" if takes_its_place else step.key})


def _is_quoted(theirs: Evidence, entry: Entry) -> bool:
    return any(map(theirs.overlaps, entry.evidence))
