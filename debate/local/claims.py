"""What one document says in answer to a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.evidence import Evidence
from core.language.quantities import quantities
from core.language.sentences import sentence_bounds
from core.language.terms import terms
from core.models import Passage
from core.readers.rows import split_row
from core.search import meaning
from debate.comparing import same_answer
from debate.local.spans import completed, expected_kinds, is_plausible, likeliest_span
from debate.positions import Party, Position, quoted, shortened
from debate.searching import best_sources, in_context

READ_WHOLE_CHARACTERS = 2500
PASSAGES_READ = 4
LONGEST_QUOTE = 400
QUOTE_MARGIN = 140
LITERAL = r"""-?\d[\d_.]*|"[^"\n]+"|'[^'\n]+\'"""
ASSIGNMENT = re.compile(rf"""^.{{1,120}}?["']? *[=:] *(?P<value>{LITERAL}) *[,;]? *(?:[#/-].*)?$""", re.MULTILINE)

ASKS_ADVICE = re.compile(r"^(?:what )?should we\b|\brecommend", re.IGNORECASE)
ADVICE_HEADING = re.compile(r"(?:^|[\d.] )(?:recommendations?|conclusions?|proposal|decision)$", re.IGNORECASE)
# Strength is the reader's margin over "no answer", in logits, helped by the reranker's view of the passage.
RELEVANCE_WEIGHT = 0.5
WORTH_SAYING = -5.0
FIRM = 5.0
OUTCLASSED_BY = 10.0
# Without the encoders, the share of the question's words that a sentence must have.
ENOUGH_SHARED = 0.55


@dataclass(frozen=True)
class Claim:
    source: Passage
    start: int
    end: int
    strength: float

    @property
    def answer(self) -> str:
        text = re.sub(r" (?=[,.;%)])|(?<=\() ", "", " ".join(self.source.text[self.start : self.end].split()))
        return shortened(text)

    @property
    def sentence(self) -> str:
        text = self.source.text
        is_prose = self.source.kind not in ("row", "code")
        bounds = sentence_bounds(text) if is_prose else [line.span() for line in re.finditer(".+", text)]
        touched = [(start, end) for start, end in bounds if start < self.end and end > self.start]
        start, end = (touched[0][0], touched[-1][1]) if touched else (self.start, self.end)
        if end - start > LONGEST_QUOTE:
            start = max(start, text.rfind(" ", 0, max(0, self.start - QUOTE_MARGIN)) + 1)
            end = min(end, f"{text} ".find(" ", min(len(text), self.end + QUOTE_MARGIN)))
        return text[start:end]

    def is_worth_saying(self, question: str) -> bool:
        """Asked how long something is, the reader offers any length of time. A doubtful span needs more than that."""
        is_on_topic = bool(set(terms(question)) & set(terms(in_context(self.source))))
        return self.strength >= (WORTH_SAYING if is_on_topic else 0)

    def is_to_the_point(self, question: str) -> bool:
        asked = set(terms(question))
        return len(asked & set(terms(self.sentence))) >= len(asked) / 2

    @property
    def citation(self) -> Evidence:
        return quoted(self.source, self.sentence)


def claims_of(party: Party, question: str) -> list[Claim]:
    """Every reading of the document that could be an answer, strongest first, however weak."""
    if advice := list(_recommended(question, party)):
        return advice[:1]
    sources = sources_for(party, question)
    prose = [source for source in sources if source.kind not in ("row", "code", "heading", "column headings")]
    spans = meaning.answers_in(question, [source.text for source in prose])
    claims = [*(_read(question, prose, spans) if spans else _match(question, prose))]
    claims += [claim for source in sources if source.kind == "row" for claim in _look_up(question, source)]
    claims += [claim for source in sources if source.kind == "code" for claim in _settings(question, source)]
    claims = sorted((claim for claim in claims if is_plausible(question, claim.answer)), key=lambda c: -c.strength)
    return [*_fuller(claims), *claims]


def _recommended(question: str, party: Party) -> Iterator[Claim]:
    """A report answers "Should we…?" in its recommendation, seldom in the question's words."""
    asked = set(terms(question)) - {"recommend"}
    if not ASKS_ADVICE.search(question) or 2 * len(asked & set(terms(party.text))) < len(asked):
        return
    for source in party.sources:
        if source.kind != "heading" and ADVICE_HEADING.search(source.heading):
            opening = re.match(r"\W*(?:\d+\W+)?(?:(?:We|I) recommend (?:that )?)?([^.;\n]*[^.;\s])", source.text)
            yield from [Claim(source, *opening.span(1), 2 * FIRM)] if opening else []


def _fuller(claims: Sequence[Claim]) -> Iterator[Claim]:
    """The best answer as the document gives it in full elsewhere, such as a surname with its first name."""
    for claim in claims[1:]:
        best = claims[0]
        is_fuller = set(terms(claim.answer)) > set(terms(best.answer)) and same_answer(claim.answer, best.answer)
        is_brief = len(claim.answer.split()) <= len(best.answer.split()) + 3
        if is_fuller and is_brief and claim.strength > best.strength - OUTCLASSED_BY:
            yield replace(claim, strength=best.strength)
            return


def is_read_whole(party: Party) -> bool:
    return len(party.text) <= READ_WHOLE_CHARACTERS or len(party.sources) <= PASSAGES_READ


def sources_for(party: Party, query: str) -> Sequence[Passage]:
    return party.sources if is_read_whole(party) else best_sources(party, query)[:PASSAGES_READ]


def _read(question: str, sources: Sequence[Passage], spans: Sequence[meaning.Span]) -> Iterator[Claim]:
    relevance = meaning.relevance(question, [in_context(source) for source in sources])
    for source, best, score in zip(sources, spans, relevance, strict=True):
        for span in (span for span in (best, *best.runners_up) if span.text):
            start, end = completed(question, source.text, span.start, span.end)
            claim = Claim(source, start, end, span.margin + RELEVANCE_WEIGHT * score)
            # The reader is diffident about terse sentences, even one that has every word of the question.
            has_every_word = set(terms(question)) <= set(terms(f"{source.heading} {claim.sentence}"))
            if span is best and has_every_word and claim.strength >= WORTH_SAYING:
                claim = replace(claim, strength=max(claim.strength, FIRM))
            yield claim


def _match(question: str, sources: Sequence[Passage]) -> Iterator[Claim]:
    for source in sources:
        for start, end in sentence_bounds(source.text):
            sentence = source.text[start:end]
            if span := likeliest_span(question, sentence):
                strength = _strength_by_words(question, f"{source.heading} {sentence}")
                yield Claim(source, *completed(question, source.text, start + span[0], start + span[1]), strength)


def _look_up(question: str, source: Passage) -> Iterator[Claim]:
    """The reader knows only prose. In a table, the question's words pick the row and a label picks the field."""
    wanted, kinds, offset = set(terms(question)), expected_kinds(question), 0
    for line in source.text.split("\n"):
        fields = [field for field in split_row(line) if field.value and not set(terms(field.value)) <= wanted]
        fields.sort(
            key=lambda field: (
                -len(wanted & set(terms(field.label))),
                not any(found.kind in kinds for found in quantities(field.value)),
            )
        )
        if fields:
            label, value, _ = fields[0]
            start = offset + line.find(value, line.find(f"{label}: {value}") + len(label) if label else 0)
            strengths = [_strength_by_words(question, f"{source.heading} {line}")]
            if strengths[0] > -FIRM * 2:
                strengths += meaning.relevance(question, [line])
            yield Claim(source, start, start + len(value), max(strengths))
        offset += len(line) + 1


def _settings(question: str, source: Passage) -> Iterator[Claim]:
    """In code, a value is known by the name that it is given and the comment beside it."""
    for match in ASSIGNMENT.finditer(source.text):
        yield Claim(source, *match.span("value"), _strength_by_words(question, match[0]))


def _strength_by_words(question: str, text: str) -> float:
    """The share of the question's words that the text has, on the reader's scale."""
    wanted = set(terms(question)) - {"mani", "long", "soon", "often", "amount"}
    share = len(wanted & set(terms(text))) / max(1, len(wanted))
    return WORTH_SAYING + 30 * (share - ENOUGH_SHARED)


def is_outclassed(position: Position, rival: Position) -> bool:
    """An answer that is doubtful, off the point and far below another is a misreading rather than a rival."""
    return not position.to_the_point and position.strength < min(FIRM, rival.strength - OUTCLASSED_BY)
