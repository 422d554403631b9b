"""Reading the best chunks: which statement answers the question, and the signs of whether it really does."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PurePosixPath

from core.language.names import NAME_WORD
from core.language.quantities import quantities
from core.language.reasons import HINT_OF_A_REASON
from core.language.sentences import sentences
from core.language.terms import terms, words
from core.models import Passage
from core.readers.locators import parse_cells
from core.readers.rows import split_row
from core.search import meaning
from core.search.chunks import Chunk
from core.search.meaning import Span
from core.search.similarity import same_questions
from core.search.specifics import clash, specifics
from qa.ask.answering.asked import Asked
from qa.ask.answering.finding import Ranked
from qa.ask.answering.sureness import Signs, add_standing, sureness_of

CHUNKS_READ = 5
READ_CHARACTERS = 2800
LONGEST_READ = 1600
SHOWN = 340  # A statement is shown with its neighbours, up to this many characters.
REPLY_COVERS = 0.72
AT_HOME = (
    "always",
    "score",
    "margin",
    "relevance",
    "chunk_coverage",
    "weight_met",
    "own_relevance",
    "closeness",
    "relevance_ahead",
    "coverage",
)
_IDENTIFIER = re.compile(r"\b\w+(?:[_.]\w\w+)+\b")
FIRST_PERSON = {"i", "me", "my", "we", "us", "our"}
DOUBTFUL = 0.25
WORDY_CELL = 6
A_BARE_FACT, A_METHOD = 3, 8  # Telling words beyond the question's.
LOGITS = 4  # The models' scores are divided by this, so that every sign is of about one size.


@dataclass(eq=False)
class Statement:
    """A stretch of a chunk that may be the answer."""

    source: Ranked
    start: int
    end: int
    span: Span | None = None
    signs: Signs = field(default_factory=dict)
    sureness: float = 0.0

    @property
    def chunk(self) -> Chunk:
        return self.source.chunk

    @property
    def passage(self) -> Passage:
        return self.chunk.parts(self.start, self.end)[0][0]

    @property
    def text(self) -> str:
        return self.chunk.words(self.start, self.end)

    @property
    def is_a_cell(self) -> bool:
        """Whether the reader picked a bare value out of a sheet's row. Those are looked up by their column."""
        picked = self.span.text if self.span else ""
        return _is_of_a_sheet(self.passage) and not any(picked in each for each in _sentences_in_cells(self.passage))

    def own_words_beyond(self, asked: Asked) -> int:
        """As `adds_to`, without its neighbours."""
        return len(set(terms(self.text)) - asked.words.keys())

    def adds_to(self, asked: Asked) -> int:
        """How many telling words it has that the question has not."""
        return len(set(terms(self.chunk.words(*self.extent))) - asked.words.keys())

    @property
    def extent(self) -> tuple[int, int]:
        """With the statements after and before it, which so often hold its reason or its exception."""
        # A paragraph stands by itself, but one that ends in a colon does not, and nor does a line of a list.
        kind, is_finished = self.passage.kind, self.passage.text.endswith((".", "!"))
        runs_on = kind != "row" and (kind != "paragraph" or not is_finished)
        bounds = [each for each in self.chunk.statements if runs_on or self.chunk.parts(*each)[0][0] == self.passage]
        first = last = bounds.index((self.start, self.end))
        for step in (1, -1, 1, 1, -1, 1, 1):
            wider = max(first - (step < 0), 0), min(last + (step > 0), len(bounds) - 1)
            if bounds[wider[1]][1] - bounds[wider[0]][0] <= SHOWN:
                first, last = wider
        return bounds[first][0], bounds[last][1]


def read(asked: Asked, found: Sequence[Ranked]) -> list[Statement]:
    """The likeliest first."""
    statements = observed(asked, found)
    for statement, sureness in zip(statements, sureness_of("prose", [each.signs for each in statements]), strict=True):
        fitted = max(sureness, 0.6 + sureness / 3) if _is_the_question_filled_in(asked, statement) else sureness
        statement.sureness = (_as_a_reply if statement.passage.is_spoken else _as_written)(asked, statement, fitted)
    return sorted(statements, key=lambda statement: -statement.sureness)


def _is_the_question_filled_in(asked: Asked, statement: Statement) -> bool:
    """As in "The hall deposit is £200". What was fitted on real files has met few sentences so terse."""
    is_a_sentence = statement.passage.kind not in ("code", "output", "row") and statement.text.rstrip().endswith(".")
    is_terse = 0 < statement.own_words_beyond(asked) <= A_BARE_FACT
    has_a_figure = any(not any(map(each.same_as, quantities(asked.text))) for each in quantities(statement.text))
    fits = asked.wants("fact", "time", "place", *["amount", "smallest"] * has_a_figure) > 0.5
    return is_a_sentence and is_terse and fits and len(asked.words) > 1 and statement.signs["own_coverage"] > 0.95


def _as_written(asked: Asked, statement: Statement, sureness: float) -> float:
    signs, chunk = statement.signs, statement.chunk
    if signs["lacks_specifics"] and clash(asked.specifics, specifics(chunk.wording)):
        return min(sureness, DOUBTFUL)  # It is about another period or id.
    has_no_reason = asked.intent == "reason" and not signs["has_reason"] and statement.adds_to(asked) <= A_BARE_FACT
    if has_no_reason or (asked.intent == "steps" and not chunk.has_steps and statement.adds_to(asked) < A_METHOD):
        return min(sureness, DOUBTFUL)  # It states the fact or names the task, and no more.
    is_its_procedure = signs["titles_the_task"] > 0.6 and signs["has_steps"] > 0
    return max(sureness, 0.7 + sureness / 4) if is_its_procedure else sureness


def _as_a_reply(asked: Asked, statement: Statement, sureness: float) -> float:
    """A reply serves whoever asks what its speaker was asked, even a bare "Finance set it", and nobody else."""
    words, signs = statement.passage, statement.signs
    questions = list(dict.fromkeys([words.heading, *words.search_text.splitlines()]))
    is_covered = asked.coverage(f"{words.search_text} {words.text}") >= REPLY_COVERS
    if not is_covered or asked.lacks_specifics(f"{words.search_text} {words.text}"):
        return min(sureness, signs["own_coverage"], DOUBTFUL)
    if same_questions(asked.text, questions):
        return 0.9 + sureness / 10
    # Our own questions open with what a file shows, and ask last.
    then = Asked(sentences(words.heading)[-1] if words.heading else "")
    asks_alike = sum(min(share, then.intents[name]) for name, share in asked.intents.items()) > 0.4
    return (
        max(sureness, 0.55 + sureness / 3) if asks_alike and asked.coverage(words.heading) >= REPLY_COVERS else sureness
    )


def observed(asked: Asked, found: Sequence[Ranked]) -> list[Statement]:
    sources, room = list[Ranked](), READ_CHARACTERS
    for source in (each for each in found if each.chunk.statements and _is_worded(each.chunk)):
        if room > 0 and len(sources) < CHUNKS_READ:
            sources.append(source)
            room -= len(source.chunk.text[:LONGEST_READ])
    leads = [f"{source.chunk.first.heading[:300]}\n".lstrip() for source in sources]
    texts = [lead + source.chunk.text[:LONGEST_READ] for lead, source in zip(leads, sources, strict=True)]
    spans: Sequence[Span | None] = meaning.answers_in(asked.text, texts) or [None] * len(sources)
    statements = [each for reading in zip(sources, leads, spans, strict=True) for each in _of_chunk(asked, *reading)]
    for statement in statements:
        statement.signs = _of_the_words(asked, statement) | _of_the_kind(asked, statement)
    _add_the_models(asked, statements)
    add_standing(
        [each.signs for each in statements], ("coverage", "chunk_coverage", "relevance", "margin", "own_relevance")
    )
    for statement in statements:
        signs, others = statement.signs, [each for each in statements if each.source is not statement.source]
        for name in ("relevance", "score", "chunk_coverage"):  # One chunk that stands out is likelier than several.
            next_best = max((each.signs.get(name, 0) for each in others), default=signs.get(name, 0) - 0.5)
            signs[f"{name}_ahead"] = min(2, max(0, signs.get(name, 0) - next_best))
        # The reader learnt from full paragraphs and impersonal questions. Elsewhere its signs count differently.
        at_home = signs["is_a_full_paragraph"] * (not signs["is_personal"])
        signs |= {f"{name}_at_home": at_home * signs.get(name, name == "always") for name in AT_HOME}
    return statements


def _is_worded(chunk: Chunk) -> bool:
    """A sheet's row of figures and names is looked up by its columns, and not read as a sentence."""
    return not _is_of_a_sheet(chunk.first) or (not chunk.first.bulk and bool(_sentences_in_cells(chunk.first)))


def _is_of_a_sheet(passage: Passage) -> bool:
    return passage.kind == "row" and parse_cells(passage.locator) is not None and len(split_row(passage.text)) > 1


def _sentences_in_cells(row: Passage) -> list[str]:
    return [each.value for each in split_row(row.text) if len(each.value.split()) >= WORDY_CELL]


def _of_chunk(asked: Asked, source: Ranked, lead: str, best: Span | None) -> list[Statement]:
    """Where the reader points, and where most of the question's words are."""
    chunk = source.chunk
    statements = [Statement(source, *bounds) for bounds in chunk.statements]
    spans = [best, *best.runners_up] if best else []
    for statement in statements:
        inside = (span for span in spans if statement.start <= span.start - len(lead) < statement.end)
        statement.span = next(inside, None)
    pointed_at = sorted((each for each in statements if each.span), key=lambda each: spans.index(each.span or spans[0]))
    return list(dict.fromkeys([*pointed_at[:1], max(statements, key=lambda each: asked.coverage(each.text))]))


def _of_the_words(asked: Asked, statement: Statement) -> Signs:
    chunk = statement.chunk
    shown, met = chunk.words(*statement.extent), asked.met_in(chunk.wording)
    unmet = [weight for term, weight in asked.weights.items() if term not in met]
    return {
        "coverage": asked.coverage(f"{chunk.context} {statement.text}"),
        "own_coverage": asked.coverage(statement.text),
        "shown_coverage": asked.coverage(shown),
        "chunk_coverage": asked.coverage(chunk.wording),
        "heading_coverage": asked.coverage(chunk.context),
        "weight_met": math.sqrt(asked.weight_of(met)) / 2,
        "weight_unmet": math.sqrt(sum(unmet)) / 2,
        "rarest_unmet": max(unmet, default=0) / 4,
        "lacks_specifics": asked.lacks_specifics(f"{chunk.wording} {statement.passage.search_text}"),
        "lacks_names": bool(asked.names - met.keys()),
        "of_another_sort": bool(asked.qualified(asked.words.keys() - met.keys()) & met.keys()),
        "shares_a_figure": bool(asked.specifics) and not asked.lacks_specifics(shown),
        "shares_an_identifier": any(name in chunk.text for name in _IDENTIFIER.findall(asked.text)),
        "shares_a_phrase": min(3, len(set(pairwise(terms(asked.text))) & set(pairwise(terms(shown))))) / 2,
        "place": math.log1p(statement.source.place),
        "length": math.log(len(statement.text) + 1) / 2,
        "is_a_full_paragraph": min(len(statement.passage.text) / 500, 1),
        "is_a_row": statement.passage.kind == "row",
        "is_a_wide_row": statement.passage.kind == "row" and len(split_row(statement.passage.text)) > 3,
        "is_personal": not FIRST_PERSON.isdisjoint(words(asked.text)),
        "shown_length": math.log(len(shown) + 1) / 2,
        "is_code": statement.passage.kind in ("code", "output"),
        "is_a_question": statement.text.rstrip().endswith("?"),
    }


def _of_the_kind(asked: Asked, statement: Statement) -> Signs:
    """Whether it holds the kind of thing that is wanted: a figure for "how much", a new name for "who"."""
    chunk, answer = statement.chunk, statement.span.text if statement.span else statement.text
    shown, given = chunk.words(*statement.extent), quantities(asked.text)
    figures = [found for found in quantities(answer) if not any(map(found.same_as, given))]
    names = set(terms(" ".join(re.findall(NAME_WORD, answer)))) - asked.words.keys()
    titles = (chunk.first.heading, PurePosixPath(chunk.first.file).stem)
    holds = {
        ("amount", "count"): any(not found.when for found in figures),
        ("time",): bool(figures),
        ("person", "contact"): bool(names) or "@" in answer,
        ("reason",): bool(re.search(HINT_OF_A_REASON, shown, re.IGNORECASE)),
        ("steps",): chunk.has_steps,
        ("purpose",): chunk.first.ordinal < 3 and chunk.first.file.rpartition("/")[2].lower() in asked.text.lower(),
    }
    signs: Signs = {f"wants_{name}": asked.wants(name) for name in ("fact", "place", "yes_no", "what_if", "formula")}
    for intents, is_held in holds.items():
        signs[f"wants_{intents[0]}"] = asked.wants(*intents)
        signs[f"has_{intents[0]}"] = asked.wants(*intents) * is_held
    return signs | {
        "wants_more_than_a_row": (statement.passage.kind == "row") * asked.wants("reason", "count", "steps", "what_if"),
        "titles_the_task": asked.wants("steps")
        * max(asked.coverage(title) * asked.spells_out(title) for title in titles),
        "only_names_the_task": asked.wants("steps") * asked.spells_out(statement.text),
        "says_it_all": (asked.coverage(f"{chunk.context} {statement.text}") > 0.9)
        * sum(signs[f"has_{each[0]}"] for each in holds),
        "wants_a_sum": asked.wants("sum", "average", "largest", "smallest"),
        "echoes_the_question": set(terms(answer)) <= asked.words.keys(),
    }


def _add_the_models(asked: Asked, statements: list[Statement]) -> None:
    texts = [f"{each.chunk.context}: {each.text}"[:600] for each in statements]
    judged = zip(statements, meaning.relevance(asked.text, texts), meaning.likenesses(asked.text, texts), strict=False)
    is_open = asked.wants("steps", "yes_no", "purpose", "what_if")  # No short span answers these.
    for statement, relevance, likeness in judged:
        span = statement.span
        score, margin = (max(span.score, -8), max(span.margin, -16)) if span else (-8, -16)
        statement.signs |= {
            "relevance": statement.source.relevance / LOGITS,
            "own_relevance": relevance / LOGITS,
            "open_relevance": is_open * statement.source.relevance / LOGITS,
            "score": min(score, 15) / LOGITS,
            "margin": margin / LOGITS,
            "open_margin": is_open * margin / LOGITS,
        } | asked.closeness_signs(likeness, statement.chunk.wording)
