"""Narrows the passages found down to a few statements, and records what each model makes of them."""

from dataclasses import dataclass
from functools import cached_property

from core.models import Passage
from core.readers.rows import RowField
from core.search import meaning
from core.search.meaning import Likeness, Span
from qa.ask.answering.matching import Matcher
from qa.ask.answering.question import Sought
from qa.ask.answering.rows import Lookup, look_up
from qa.ask.answering.statements import Statement, context_of, statements_of

# The models' time goes by the length of what they see, so these keep an answer to about a second on two cores.
RERANKED_CHARACTERS = 7000
READ_CHARACTERS = 2200
LONGEST_SEEN = 1500
PASSAGES_OPENED = 6
PASSAGES_READ = 6
STATEMENTS_RANKED = 10
UNRANKED = -3.0
SIGNPOSTS = ("heading", "column headings")  # They lead to an answer but never are one.


@dataclass(eq=False)
class Candidate:
    statement: Statement
    context: str
    coverage: float = 0.0  # Of the question, by the statement and its context.
    passage_coverage: float = 0.0
    coverage_lost: float = 0.0  # How much more of the question the best-covering passage holds.
    passage_rank: float = UNRANKED
    rank: float = UNRANKED
    span: Span | None = None  # The reader's answer within this statement.
    lookup: Lookup | None = None
    likeness: Likeness | None = None
    is_by_words: bool = True  # No model has looked at the candidates, so its other weights apply.
    score: float = 0.0

    @property
    def passage(self) -> Passage:
        return self.statement.passage

    @property
    def in_context(self) -> str:
        return f"{self.context}: {self.statement.wording}"

    @property
    def as_written(self) -> str:
        return f"{self.context}: {self.statement.text}"

    @cached_property
    def surroundings(self) -> str:
        passage = self.passage
        return f"{self.context}\n{passage.search_text}\n{passage.text}"

    @property
    def field(self) -> RowField | None:
        """Of a row, the cell that answers."""
        if self.lookup and self.span and self.lookup.fit < 0.25:
            return next((field for field in self.statement.fields if self.span.text in field.value), None)
        return self.lookup.field if self.lookup else None

    @property
    def value(self) -> str:
        """The answer itself, where it could be picked out."""
        if self.field:
            return self.field.value
        return self.span.text if self.span else ""


Group = list[Candidate]  # Those of one passage.


def candidates_for(matcher: Matcher, found: list[Passage], hints: dict[int, str]) -> list[Candidate]:
    passages = [passage for passage in found if passage.kind not in SIGNPOSTS]
    groups = [group for passage in passages if (group := _open(matcher, passage, hints.get(passage.pk, "")))]
    candidates = _narrowed(matcher, groups)
    most_covered = max((candidate.passage_coverage for candidate in candidates), default=0)
    for candidate in candidates:
        candidate.coverage_lost = most_covered - candidate.passage_coverage
        if candidate.statement.is_row:
            candidate.lookup = look_up(matcher, candidate.statement)
    in_the_running = [candidate for candidate in candidates if candidate.span or candidate.field]
    likenesses = meaning.likenesses(matcher.asked.text, [candidate.in_context for candidate in in_the_running])
    for candidate, likeness in zip(in_the_running, likenesses, strict=False):
        candidate.likeness = likeness
    return candidates


def _open(matcher: Matcher, passage: Passage, hint: str) -> Group:
    """The passage's statements. Of a very long passage, only those around the one that fits best."""
    context = f"{context_of(passage)} {hint if passage.is_spoken else ''}".strip()
    group = [Candidate(statement, context) for statement in statements_of(passage)]
    around = matcher.coverage(group[0].surroundings) if group else 0
    for candidate in group:
        candidate.coverage, candidate.passage_coverage = matcher.coverage(candidate.in_context), around
    if len(passage.text) <= LONGEST_SEEN or not group:
        return group
    best = max(group, key=lambda candidate: candidate.coverage)
    start = max(0, min(best.statement.start - LONGEST_SEEN // 3, len(passage.text) - LONGEST_SEEN))
    return [c for c in group if c is best or start <= c.statement.start < c.statement.end <= start + LONGEST_SEEN]


def _narrowed(matcher: Matcher, groups: list[Group]) -> list[Candidate]:
    question = matcher.asked.text
    everything = [candidate for group in groups for candidate in group]
    all_rows = [group[0] for group in groups if group[0].statement.is_row]
    groups = _within(groups, RERANKED_CHARACTERS, at_least=PASSAGES_OPENED)
    if not (ranks := meaning.relevance(question, [_whole(group) for group in groups])):
        return everything
    for candidate in everything:
        candidate.is_by_words = False
    for group, rank in zip(groups, ranks, strict=True):
        for candidate in group:
            candidate.passage_rank = candidate.rank = rank
    groups.sort(key=lambda group: -max(map(_promise, group)))
    prose = [group for group in groups if group[0].statement.is_wordy]
    _read(question, _within(prose[:PASSAGES_READ], READ_CHARACTERS, at_least=2))

    pool = [candidate for group in prose[:PASSAGES_OPENED] for candidate in group]
    pool.sort(key=lambda candidate: (not (candidate.span and candidate.span.margin > -4), -_promise(candidate)))
    pool = pool[:STATEMENTS_RANKED]
    parts = [candidate for candidate in pool if candidate.statement.text != candidate.passage.text]
    for candidate, rank in zip(parts, meaning.relevance(question, [part.in_context for part in parts]), strict=True):
        candidate.rank = rank
    rows = [group[0] for group in groups if group[0].statement.is_row][:PASSAGES_OPENED]
    if matcher.asked.sought in (Sought.FORMULA, Sought.REASON):
        rows += [row for row in all_rows if "(=" in row.statement.text]  # The reranker never sees a formula.
    replies = [group[0] for group in groups if group[0].passage.is_spoken]
    return list(dict.fromkeys([*pool, *rows, *replies]))


def _promise(candidate: Candidate) -> float:
    return candidate.passage_rank + 6 * candidate.coverage


def _whole(group: Group) -> str:
    return f"{group[0].context}: {' '.join(candidate.statement.wording for candidate in group)}"


def _within(groups: list[Group], characters: int, at_least: int) -> list[Group]:
    kept: list[Group] = []
    for group in groups:
        characters -= len(_whole(group))
        if characters < 0 and len(kept) >= at_least:
            break
        kept.append(group)
    return kept


def _read(question: str, groups: list[Group]) -> None:
    texts = [group[0].passage.text[group[0].statement.start : group[-1].statement.end] for group in groups]
    leads = [f"{group[0].passage.heading[:300]}\n".lstrip() for group in groups]
    spans = meaning.answers_in(
        question, [(lead + text)[: 2 * LONGEST_SEEN] for lead, text in zip(leads, texts, strict=True)]
    )
    for group, lead, best in zip(groups, leads, spans, strict=True):
        shift = group[0].statement.start - len(lead)
        for candidate in group:
            start, end = candidate.statement.start, candidate.statement.end
            inside = (span for span in (best, *best.runners_up) if start <= span.start + shift < end)
            candidate.span = next(inside, None)
