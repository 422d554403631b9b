"""Whether two statements give different answers about one and the same thing."""

from core.language.quantities import Quantity, periods_differ, quantities
from core.language.terms import terms
from core.search.similarity import similarity, swaps_a_name, word_similarity
from qa.ask.answering.candidates import Candidate
from qa.ask.answering.question import Asked, Sought

ALIKE = 0.6
BOTH_ON_THE_POINT = 0.85
_WITH_ONE_ANSWER = (Sought.AMOUNT, Sought.DURATION, Sought.TIME, Sought.THING, Sought.PERSON, Sought.PLACE)


def disagree(asked: Asked, one: Candidate, other: Candidate) -> bool:
    if asked.sought not in _WITH_ONE_ANSWER or one.passage == other.passage:
        return False
    if one.field and other.field and not set(terms(one.field.label)) & set(terms(other.field.label)):
        return False
    spoken = one.passage.is_spoken or other.passage.is_spoken
    if one.passage.file == other.passage.file and not spoken:
        return False
    ours, theirs = _figures(asked, one), _figures(asked, other)
    if ours and theirs and asked.sought not in (Sought.PERSON, Sought.PLACE):
        comparable = any(a.comparable_with(b) for a in ours for b in theirs)
        if not comparable or any(a.same_as(b) for a in ours for b in theirs):
            return False
        return _same_subject(one, other, _about(one, ours), _about(other, theirs))
    if not (one.value and other.value) or set(terms(one.value)) & set(terms(other.value)):
        return False
    # Two names may both be right, unless the sentences around them say the very same.
    rest = [candidate.statement.wording.replace(candidate.value, "") for candidate in (one, other)]
    return asked.sought is not Sought.THING and word_similarity(rest[:1], rest[1:])[0, 0] >= (0.65 if spoken else 0.8)


def _figures(asked: Asked, candidate: Candidate) -> list[Quantity]:
    given = quantities(asked.text)
    found = quantities(candidate.value or candidate.statement.wording)
    return [figure for figure in found if not any(figure.same_as(other) for other in given)]


def _about(candidate: Candidate, figures: list[Quantity]) -> str:
    text = candidate.statement.wording
    if lookup := candidate.lookup:
        text = " ".join([lookup.field.label if lookup.field else "", *(key.value for key in lookup.keys)]).lower()
    for figure in figures:
        text = text.replace(figure.text, " ")
    return text


def _same_subject(one: Candidate, other: Candidate, ours: str, theirs: str) -> bool:
    if periods_differ(f"{one.context} {ours}", f"{other.context} {theirs}"):
        return False
    if not (one.statement.is_code or other.statement.is_code) and swaps_a_name(ours, theirs):
        return False
    # A constant or a bare "Ten days" has too few words to compare, so the question has to vouch for it.
    is_bare = any(side.statement.is_code or len(terms(text)) <= 3 for side, text in ((one, ours), (other, theirs)))
    if is_bare and min(one.coverage, other.coverage) >= BOTH_ON_THE_POINT:
        return True
    return abs(one.coverage - other.coverage) <= 0.3 and bool(similarity([ours], [theirs])[0, 0] >= ALIKE)
