"""Answering with no language model: find the statement that answers, or say how far the record goes."""

from collections.abc import Sequence

from core.access import Member
from core.evidence import distinct
from core.evidence.corrections import Corrections
from core.language.composing import shortened
from core.models import Passage
from core.search.retrieval import retrieve
from qa.ask.answering import followups, quoting
from qa.ask.answering.candidates import Candidate, candidates_for
from qa.ask.answering.disagreements import disagree
from qa.ask.answering.matching import Matcher
from qa.ask.answering.procedures import written_procedure
from qa.ask.answering.question import Asked, Sought
from qa.ask.answering.scoring import SAME_QUESTION, score
from qa.ask.answering.statements import Statement
from qa.ask.answering.types import MAX_ANSWER, Answer, Exchange, OnText, Outcome
from qa.ask.answering.versions import superseded_files

PASSAGES_RETRIEVED = 60
CLOSE_BEHIND = 3.5
UNSURE_BELOW = 5.0
STILL_A_RIVAL = -3.0
SIDE = 190  # Characters for each further source that an answer shows.
STATES_THE_FACT = 0.55
WORTH_SHOWING = 0.45
REPLIES = (Passage.Origin.INTERVIEW, Passage.Origin.ANSWER, Passage.Origin.MAP)


def answer(member: Member, question: str, history: Sequence[Exchange], on_text: OnText | None) -> Answer:
    asked = Asked(followups.standing_alone(question, history))
    retrieved = retrieve(member, asked.text, limit=PASSAGES_RETRIEVED)
    replaced = superseded_files(member, asked.text)
    # What an old version merely repeats would take the models' time from something else.
    repeated = {passage.text for passage in retrieved.passages if passage.file not in replaced}
    passages = [
        passage for passage in retrieved.passages if passage.file not in replaced or passage.text not in repeated
    ]
    matcher = Matcher(asked, retrieved)
    candidates = candidates_for(matcher, passages, retrieved.hints)
    for candidate in candidates:
        candidate.score = score(matcher, candidate)
    candidates.sort(key=lambda candidate: -candidate.score)

    corrections = Corrections(member)
    overruled = {c: words for c in candidates if (words := corrections.overruling(c.passage, c.statement.text))}
    best = next((c for c in candidates if c.passage.file not in replaced and c.score > 0), None)
    corrected = next((c for c, words in overruled.items() if best and (c is best or words == best.passage)), None)
    candidates = [candidate for candidate in candidates if candidate not in overruled]
    current = [candidate for candidate in candidates if candidate.passage.file not in replaced]
    was_asked_before = any(c.passage.origin in REPLIES and c.score >= SAME_QUESTION for c in current[:1])
    standing = [passage for passage in passages if passage.file not in replaced]
    if not was_asked_before and (procedure := written_procedure(member, asked, standing, corrections)):
        result = procedure
    elif corrected:
        result = _corrected(corrected, overruled[corrected])
    elif current and current[0].score > 0:
        result = _answered(asked, current)
    elif candidates and candidates[0].score > 0:
        result = _only_superseded(candidates[0])
    else:
        result = _unanswered(matcher, current)
    result.question = asked.text
    return result


def _answered(asked: Asked, candidates: list[Candidate]) -> Answer:
    best = _prevailing(asked, candidates)
    rivals = [other for other in candidates if other.score > STILL_A_RIVAL and disagree(asked, best, other)]
    if unsettled := [rival for rival in rivals if not _corrects(best, rival)]:
        return _conflicting([best, unsettled[0]])
    beside: Candidate | None
    if rivals and rivals[0].score > 0:
        beside, opening = rivals[0], f"This corrects {_earlier(rivals[0])}: "
    else:
        beside, opening = _runner_up(asked, best, candidates), "Also: "
    addition = f"\n{opening}{quoting.brief(beside, SIDE)}" if beside else ""
    room = MAX_ANSWER - len(addition)
    extent = quoting.quoted_extent(asked, best, room - 100)
    evidence = [*extent.evidence, *(beside.statement.evidence if beside else [])]
    text = quoting.answer_text(asked, best, extent, room) + addition
    return Answer(outcome=Outcome.ANSWERED, text=text, evidence=distinct(evidence))


def _corrected(old: Candidate, words: Passage) -> Answer:
    history = f"\nThis corrects {_earlier(old)}: {quoting.brief(old, SIDE)}"
    lead, whole = f"{words.author} said: ", Statement(words, 0, len(words.text))
    text = lead + quoting.quotation(whole, MAX_ANSWER - len(lead + history)) + history
    return Answer(outcome=Outcome.ANSWERED, text=text, evidence=[*whole.evidence, *old.statement.evidence])


def _prevailing(asked: Asked, candidates: list[Candidate]) -> Candidate:
    """The best answer, unless a person has since said otherwise."""
    best = candidates[0]
    for other in candidates[1:]:
        if other.score > 0 and _corrects(other, best) and disagree(asked, other, best):
            best = other
    return best


def _corrects(later: Candidate, earlier: Candidate) -> bool:
    """A person's words correct an older file, and their own earlier words. They do not overrule another person."""
    said, before = later.passage, earlier.passage
    if not said.is_spoken or (said.dated and before.dated and said.dated.date() < before.dated.date()):
        return False
    return not before.is_spoken or (said.author == before.author and (said.dated, said.pk) > (before.dated, before.pk))


def _earlier(candidate: Candidate) -> str:
    return "an earlier answer" if candidate.passage.is_spoken else quoting.source_of(candidate)


def _runner_up(asked: Asked, best: Candidate, candidates: list[Candidate]) -> Candidate | None:
    """A second statement that answers about as well and adds something."""
    quoted = quoting.quoted_extent(asked, best, MAX_ANSWER - SIDE - 110)
    if len(quoted.wording) > MAX_ANSWER - SIDE and not quoted.is_row:
        return None
    least = STILL_A_RIVAL if best.score < UNSURE_BELOW else best.score - CLOSE_BEHIND
    for other in candidates:
        repeats = other.statement.text in quoted.text or (other.value and other.value == best.value)
        same_formula = asked.sought is Sought.FORMULA and other.statement.is_row and best.statement.is_row
        if other.score > least and not repeats and not same_formula:
            return other
    return None


def _conflicting(sides: list[Candidate]) -> Answer:
    lines = [f"{shortened(quoting.source_of(side), 44)}: {quoting.brief(side, SIDE)}" for side in sides]
    return Answer(
        outcome=Outcome.CONFLICTING,
        text="\n".join(["The sources disagree.", *lines]),
        evidence=[found for side in sides for found in side.statement.evidence],
        missing="Which of them holds is not recorded.",
    )


def _only_superseded(candidate: Candidate) -> Answer:
    missing = "Whether that still holds is not recorded."
    known = f"{shortened(quoting.source_of(candidate), 60)}, which has been superseded, says: "
    text = f"{known}{quoting.brief(candidate, 330)}\n{missing}"
    return Answer(outcome=Outcome.PARTIAL, text=text, evidence=candidate.statement.evidence, missing=missing)


def _unanswered(matcher: Matcher, candidates: list[Candidate]) -> Answer:
    """Partial where the record states the very thing asked about. Otherwise the nearest, if any is near."""
    asked = matcher.asked
    related = [
        c for c in candidates if not matcher.lacks_specifics(c.surroundings) and not matcher.clashes(c.in_context)
    ]
    nearest = max(related, key=lambda c: matcher.subject_coverage(c.as_written) + 0.02 * c.rank, default=None)
    if nearest is None or (nearest.statement.is_row and matcher.lacking_names(nearest.surroundings)):
        return Answer(outcome=Outcome.NOT_RECORDED, text=quoting.NOT_RECORDED)
    coverage = matcher.subject_coverage(nearest.as_written)
    pinned = bool(asked.specifics.keys() & {"number", "id"})
    asks_beyond = asked.sought in (Sought.REASON, Sought.ORIGIN, Sought.METHOD) or bool(asked.act)
    needed = STATES_THE_FACT - 0.2 * pinned if asks_beyond else 0.9
    if (
        coverage >= needed
        and (asks_beyond or not nearest.statement.is_row)
        and not matcher.lacking_names(nearest.surroundings)
    ):
        missing = quoting.missing_from(asked)
        text = f"{quoting.fact_text(asked, nearest, MAX_ANSWER - len(missing) - 1)}\n{missing}"
        return Answer(outcome=Outcome.PARTIAL, text=text, evidence=nearest.statement.evidence, missing=missing)
    evidence = nearest.statement.evidence if coverage >= WORTH_SHOWING and nearest.rank > -4 else []
    return Answer(outcome=Outcome.NOT_RECORDED, text=quoting.NOT_RECORDED, evidence=evidence)
