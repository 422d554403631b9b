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
from core.search.chunks import Chunk
from debate.comparing import is_nothing, same_answer
from debate.local.spans import completed, expected_kinds, is_plausible, likeliest_span
from debate.local.yes_no import NEGATION, is_closed, judged
from debate.positions import Party, Position, quoted, shortened
from debate.searching import found_in
from qa.ask.answering.asked import Asked
from qa.ask.answering.reading import CHUNKS_READ, REPLY_COVERS, Statement, read

LONGEST_QUOTE = 400
QUOTE_MARGIN = 140
LITERAL = r"""-?\d[\d_.]*|"[^"\n]+"|'[^'\n]+\'"""
ASSIGNMENT = re.compile(rf"""^.{{1,120}}?["']? *[=:] *(?P<value>{LITERAL}) *[,;]? *(?:[#/-].*)?$""", re.MULTILINE)

DENIED = re.compile(r"(?:\bnot|n['’]t) [£$€\d]", re.IGNORECASE)
ASKS_ADVICE = re.compile(r"^(?:what )?should we\b|\brecommend", re.IGNORECASE)
ADVICE_HEADING = re.compile(r"(?:^|[\d.] )(?:recommendations?|conclusions?|proposal|decision)$", re.IGNORECASE)
# Strength is the reader's margin over "no answer", in logits, helped by the reranker's view of the passage.
RELEVANCE_WEIGHT = 0.5
WORTH_SAYING = -5.0
FIRM = 5.0
OUTCLASSED_BY = 10.0
# Without the encoders, the share of the question's words that a sentence must have.
ENOUGH_SHARED = 0.55
SURE = 0.5
TERSE = 6  # Words.


@dataclass(frozen=True)
class Claim:
    source: Passage
    start: int
    end: int
    strength: float
    # For a closed question: "Yes", "No", or nothing where the sentence is on the point and cannot be judged.
    ruling: str | None = None

    @property
    def answer(self) -> str:
        if self.ruling is not None:
            return self.ruling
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

    @property
    def is_denied(self) -> bool:
        """In "not 8%", the figure is what the answer is not."""
        return bool(
            DENIED.search(self.source.text, max(0, self.start - 4), self.start + 1) or DENIED.match(self.answer)
        )

    def is_worth_saying(self, question: str) -> bool:
        """Asked how long something is, the reader offers any length of time. A doubtful span needs more than that."""
        is_on_topic = bool(set(terms(question)) & set(terms(f"{self.source.heading} {self.source.text}")))
        return self.strength >= (WORTH_SAYING if is_on_topic else FIRM)

    def is_to_the_point(self, question: str) -> bool:
        asked = set(terms(question))
        said = f"{self.source.heading} {self.sentence}" if self.source.is_spoken else self.sentence
        return len(asked & set(terms(said))) >= len(asked) / 2

    @property
    def citation(self) -> Evidence:
        return quoted(self.source, self.sentence)


def claims_of(party: Party, asked: Asked) -> list[Claim]:
    """Every reading of the document that could be an answer, strongest first, however weak."""
    if advice := list(_recommended(asked.text, party)):
        return advice[:1]
    found = found_in(party, asked)
    # Reading passes over rows of bare values, which Ask leaves to its tables.
    rows = [each for each in found[:CHUNKS_READ] if each.chunk.first.kind == "row"]
    statements = [*read(asked, found), *(Statement(row, *bounds) for row in rows for bounds in row.chunk.statements)]
    if is_closed(asked):
        rulings = [_whole(each, FIRM, ruling) for each in statements if (ruling := judged(asked, each)) is not None]
        return sorted(rulings, key=lambda claim: not claim.ruling)
    claims = [claim for each in statements for claim in (*_in_prose(asked, each), *_in_reply(asked, each))]
    for source in dict.fromkeys(passage for each in statements for passage in each.chunk.passages):
        claims += _look_up(asked, source) if source.kind == "row" else []
        claims += _settings(asked, source) if source.kind == "code" else []
    claims = [claim for claim in claims if is_plausible(asked, claim.answer) and not claim.is_denied]
    claims.sort(key=lambda claim: -claim.strength)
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


def _whole(statement: Statement, strength: float, ruling: str | None = None) -> Claim:
    return Claim(*statement.chunk.parts(statement.start, statement.end)[0], strength, ruling)


def _in_prose(asked: Asked, statement: Statement) -> Iterator[Claim]:
    if statement.passage.kind in ("row", "code"):
        return
    if meaning.is_absent():
        yield from _by_words(
            asked, statement, _strength_by_words(asked, f"{statement.passage.heading} {statement.text}")
        )
    for span in (statement.span, *statement.span.runners_up) if statement.span else ():
        for source, start, end in _placed(span, statement.chunk):
            strength = span.margin + RELEVANCE_WEIGHT * statement.source.relevance
            claim = Claim(source, *completed(asked, source.text, start, end), strength)
            # The reader is diffident about terse sentences, even one that has every word of the question.
            has_every_word = set(terms(asked.text)) <= set(terms(f"{source.heading} {claim.sentence}"))
            is_firm = span is statement.span and has_every_word and strength >= WORTH_SAYING
            # And it takes "there is no charge" to mean that there is no answer.
            if is_nothing(claim.answer):
                strength = max(strength, _strength_by_words(asked, claim.sentence))
            yield replace(claim, strength=max(strength, FIRM) if is_firm else strength)


def _placed(span: meaning.Span, chunk: Chunk) -> list[tuple[Passage, int, int]]:
    """The reader saw the chunk under its heading. A span in the heading itself is nobody's answer."""
    guess = span.start - len(chunk.first.heading[:300])
    starts = [match.start() for match in re.finditer(re.escape(span.text), chunk.text) if guess >= 0]
    start = min(starts, key=lambda start: abs(start - guess), default=None)
    return [] if start is None else chunk.parts(start, start + len(span.text))[:1]


def _by_words(asked: Asked, statement: Statement, strength: float) -> Iterator[Claim]:
    whole = _whole(statement, strength)
    if span := likeliest_span(asked, statement.text):
        start, end = completed(asked, whole.source.text, whole.start + span[0], whole.start + span[1])
        yield replace(whole, start=start, end=end)


def _in_reply(asked: Asked, statement: Statement) -> Iterator[Claim]:
    """A bare "5%" answers whatever its speaker was asked, and the reader seldom points at it."""
    reply = statement.passage
    if not reply.is_spoken:
        return
    # "One file has 4% and another 5%. Which is right?" is not worded like the question that it settles.
    offered = quantities(reply.heading) if asked.coverage(reply.heading) >= REPLY_COVERS else []
    picks = len(said := quantities(statement.text)) == 1 and any(map(said[0].same_as, offered))
    if not (statement.sureness >= SURE or (picks and not asked.lacks_specifics(reply.heading))):
        return
    if NEGATION.search(statement.text) and not is_nothing(statement.text):
        return  # "Not 4%" and "I don't know" give no answer.
    if claims := list(_by_words(asked, statement, FIRM)):
        yield from claims
    elif len(reply.text.split()) <= TERSE:
        whole = _whole(statement, FIRM)
        yield replace(whole, end=whole.start + len(statement.text.rstrip(".!")))


def _look_up(asked: Asked, source: Passage) -> Iterator[Claim]:
    """The reader knows only prose. In a table, the question's words pick the row and a label picks the field."""
    wanted, kinds, offset = set(terms(asked.text)), expected_kinds(asked), 0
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
            strengths = [_strength_by_words(asked, f"{source.heading} {line}")]
            if strengths[0] > -FIRM * 2:
                strengths += meaning.relevance(asked.text, [line])
            yield Claim(source, start, start + len(value), max(strengths))
        offset += len(line) + 1


def _settings(asked: Asked, source: Passage) -> Iterator[Claim]:
    """In code, a value is known by the name that it is given and the comment beside it."""
    for match in ASSIGNMENT.finditer(source.text):
        yield Claim(source, *match.span("value"), _strength_by_words(asked, match[0]))


def _strength_by_words(asked: Asked, text: str) -> float:
    """The share of the question's words that the text has, on the reader's scale."""
    return WORTH_SAYING + 30 * (asked.coverage(text) - ENOUGH_SHARED)


def is_outclassed(position: Position, rival: Position) -> bool:
    """An answer that is doubtful, off the point and far below another is a misreading rather than a rival."""
    return not position.to_the_point and position.strength < min(FIRM, rival.strength - OUTCLASSED_BY)
