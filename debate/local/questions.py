"""The question agent: the document's own questions first, then ones made from its statements, from all over it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from core.language.sentences import sentences
from core.models import Passage
from core.search.similarity import same_questions
from debate.comparing import same_answer
from debate.local.claims import WORTH_SAYING, claims_of
from debate.local.question_forms import Candidate, questions_from
from debate.positions import Party
from qa.ask.answering.asked import Asked

# A long table or manual offers thousands of candidates, and trying one takes the reader a moment.
SOURCES_FOR_EACH_QUESTION = 40
TRIES_FOR_EACH_QUESTION = 6


@dataclass(frozen=True)
class _Drawn:
    place: int
    source: Passage
    statement: str
    candidate: Candidate


def draw_questions(document: Party, count: int) -> list[str]:
    # One row among thousands is unlikely to be in any other document.
    sources = [source for source in document.sources if not source.bulk] or document.sources
    stride = max(1, len(sources) // (count * SOURCES_FOR_EACH_QUESTION))
    written = list(dict.fromkeys(_written_questions(document)))
    chosen = sorted(islice(_spread(len(written), count), count))
    questions = [written[place] for place in chosen]
    drawn = list(_candidates(sources[::stride]))
    order = [drawn[place] for place in _spread(len(drawn), count - len(questions))]
    kept: list[_Drawn] = []
    for each in order[: count * TRIES_FOR_EACH_QUESTION]:
        if len(questions) + len(kept) == count:
            break
        asked = [*questions, *(other.candidate.question for other in kept)]
        if not same_questions(each.candidate.question, asked) and _is_answerable(each, document):
            kept.append(each)
    return [*questions, *(each.candidate.question for each in sorted(kept, key=lambda each: each.place))]


def _written_questions(document: Party) -> Iterator[str]:
    for source in document.sources:
        for sentence in sentences(source.text):
            if sentence.endswith("?") and len(sentence.split()) > 2:
                yield re.sub(r"^\W*(?:(?:Q\d*|\d+)[.:)] +)?", "", " ".join(sentence.split()))


def _candidates(sources: Sequence[Passage]) -> Iterator[_Drawn]:
    place = 0
    for source in sources:
        for statement in source.text.split("\n") if source.kind == "row" else sentences(source.text):
            for candidate in questions_from(statement):
                yield _Drawn(place := place + 1, source, statement, candidate)


def _spread(total: int, count: int) -> Iterator[int]:
    """Every position: the first of each of `count` equal stretches, then the second of each, and so on."""
    stretches = [range(total * n // count, total * (n + 1) // count) for n in range(count)]
    for depth in range(max(map(len, stretches), default=0)):
        yield from (stretch[depth] for stretch in stretches if depth < len(stretch))


def _is_answerable(drawn: _Drawn, document: Party) -> bool:
    """A badly made question does not lead back to the answer that it was made from."""
    claims = claims_of(replace(document, sources=[drawn.source]), Asked(drawn.candidate.question))
    return bool(claims) and claims[0].strength >= WORTH_SAYING and same_answer(claims[0].answer, drawn.candidate.answer)
