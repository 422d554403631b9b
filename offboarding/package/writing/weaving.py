"""Putting people's answers beside the steps and dates that they explain."""

from core.evidence import Evidence
from core.evidence.trust import Claim
from offboarding.package.content import Entry, Part
from offboarding.package.sources import Sources
from offboarding.package.writing.placing import source_says


def woven(sources: Sources, written: list[Entry], answers: list[Entry]) -> list[Entry]:
    """An answer that fills in a step or a date goes straight after it. Any other is linked from what it is about."""
    placed: dict[str, Entry] = {}
    entries = []
    for entry in written:
        about = [answer for answer in answers if answer.key not in placed and _quotes(entry, answer)]
        gaps = {answer.gap for answer in about if _fills_in(sources, answer, entry)}
        entry.see = [*entry.see, *(answer.key for answer in about if answer.gap not in gaps)]
        entries.append(entry)
        for answer in (answer for answer in answers if answer.gap in gaps and answer.part != Part.UNKNOWNS):
            answer.rests_on = sorted(answer.passage_ids)
            answer.context = _other_side(sources, answer, entry)
            answer.part, answer.topic, answer.due, answer.follows = entry.part, entry.topic, entry.due, entry.key
            entries.append(placed.setdefault(answer.key, answer))
    return entries + [answer for answer in answers if answer.key not in placed]


def _fills_in(sources: Sources, answer: Entry, entry: Entry) -> bool:
    """A step that another source contradicts must not be read without what came of that."""
    question = sources.questions.get(answer.question_id or 0)
    need = question.need if question else ""
    if entry.part == Part.HOW_TO:
        return need in ("steps", "person", "conflict")
    return need == "deadline" and bool(entry.due)


def _other_side(sources: Sources, answer: Entry, entry: Entry) -> Claim | None:
    """Of an answer's context, only what the entry above it has not just said."""
    question = sources.questions.get(answer.question_id or 0)
    sides = answer.context.evidence if answer.context and question and question.need == "conflict" else []
    others = [side for side in sides if not _is_quoted(side, entry)]
    return Claim.stated(f"But {source_says(sources, others[0])}", others[:1]) if others else None


def _quotes(entry: Entry, answer: Entry) -> bool:
    return any(_is_quoted(item, entry) for item in (answer.context.evidence if answer.context else []))


def _is_quoted(theirs: Evidence, entry: Entry) -> bool:
    return any(
        ours.passage == theirs.passage and (theirs.quote in ours.quote or ours.quote in theirs.quote)
        for ours in entry.evidence
    )
